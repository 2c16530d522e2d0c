#pragma once
#include "portable.h"
CONSTANT float weights[3];
BOTH float weigh(int i) { return weights[i]; }
