// The back end, for a static library. It registers itself and nothing refers to it, so the linker
// is told to look for this symbol.
#include "../backend/backend.cpp"

extern "C" const char gsBackEndAnchor = 0;
