// Keeps the driver's programs of a library that is unloaded.
//
// DPC++ notes by a program's address that its device variables are set up, and the note outlives
// the program. A later one at the same address would run with null pointers for its variables.
#ifndef GRAPHSHIFT_BACKEND_UNLOADED_PROGRAMS_HPP
#define GRAPHSHIFT_BACKEND_UNLOADED_PROGRAMS_HPP

#include "imports.hpp"

namespace gs::backend {

class unloaded_programs {
public:
  static void watch() { redirect("urProgramRelease", release, original_); }

  template <class Unload> static void keep_during(Unload &&unload) {
    is_unloading_ = true;
    unload();
    is_unloading_ = false;
  }

private:
  static int release(void *program) { return is_unloading_ ? 0 : original_(program); }

  static inline int (*original_)(void *);
  static inline thread_local bool is_unloading_;
};

} // namespace gs::backend

#endif
