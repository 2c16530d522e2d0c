// Uses the twins without knowing of CUDA or SYCL. Usage: PROGRAM local|global STEP...
// A step is a letter and the number of a library, such as o1 for opening the first.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>

static void *libraries[3];

static std::string path(char number) { return std::string("./libtwin") + number + ".so"; }

template <class Result = void, class... Arguments>
static Result call(const char *name, char number, Arguments... arguments) {
  void *function = dlsym(libraries[number - '0'], (name + std::string(1, number)).c_str());
  if (!function) puts(dlerror()), exit(1);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

int main(int count, char **arguments) {
  const int scope = arguments[1] == std::string("global") ? RTLD_GLOBAL : RTLD_LOCAL;
  void *stream = nullptr, *buffer = nullptr, *exec = nullptr;
  for (int at = 2; at < count; ++at) {
    const char number = arguments[at][1];
    switch (arguments[at][0]) {
    case 'o':
      libraries[number - '0'] = dlopen(path(number).c_str(), RTLD_NOW | scope);
      if (!libraries[number - '0']) return puts(dlerror()), 1;
      break;
    case 'c':
      dlclose(libraries[number - '0']);
      break;
    case 'a':
      stream = call<void *>("stream", number);
      buffer = call<void *>("buffer", number);
      break;
    case 'w':
      call("work", number, stream, buffer);
      break;
    case 's':
      exec = call<void *>("start", number, stream, buffer);
      break;
    case 'f':
      call("finish", number, stream, exec);
      break;
    case 'r':
      call("reset", number);
      break;
    }
  }
}
