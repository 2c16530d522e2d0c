#pragma once
#define CHECK(call) if (call) printf("failed\n")
