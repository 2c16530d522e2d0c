// What was cuSPARSE, on oneMKL. It is one unit because the headers take seconds to read.
#include "conversions.hpp"
#include "incomplete_lu.hpp"
#include "products.hpp"
#include "solvers.hpp"
