#include <cstdio>

float sum_of_squares(int n);

int main() { std::printf("%g\n", sum_of_squares(4)); }
