// Release 0.1.0 had this header.
#include "../blas.hpp"
