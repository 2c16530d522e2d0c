// Redirects the calls that SYCL's library makes to other libraries.
#ifndef GRAPHSHIFT_BACKEND_IMPORTS_HPP
#define GRAPHSHIFT_BACKEND_IMPORTS_HPP

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>

namespace gs::backend {

/// Where `library` keeps the address of the function, or null.
inline void **import_of(const link_map &library, const char *function) {
  ElfW(Addr) entries[DT_NUM] = {};
  for (const ElfW(Dyn) *entry = library.l_ld; entry->d_tag != DT_NULL; ++entry)
    if (entry->d_tag < DT_NUM)
      entries[entry->d_tag] = entry->d_un.d_ptr;
  const auto *symbols = reinterpret_cast<const ElfW(Sym) *>(entries[DT_SYMTAB]);
  const auto *names = reinterpret_cast<const char *>(entries[DT_STRTAB]);
  const auto *imports = reinterpret_cast<const ElfW(Rela) *>(entries[DT_JMPREL]);
  for (size_t index = 0; index < entries[DT_PLTRELSZ] / sizeof *imports; ++index)
    if (std::strcmp(names + symbols[ELF64_R_SYM(imports[index].r_info)].st_name, function) == 0)
      return reinterpret_cast<void **>(library.l_addr + imports[index].r_offset);
  return nullptr;
}

/// Sends SYCL's calls of `function` to `replacement`.
template <class Function>
void redirect(const char *function, Function *replacement, Function *&original) {
  Dl_info unused;
  void *sycl = nullptr;
  original = reinterpret_cast<Function *>(dlsym(RTLD_DEFAULT, function));
  if (!original ||
      !dladdr1(dlsym(RTLD_DEFAULT, "__sycl_register_lib"), &unused, &sycl, RTLD_DL_LINKMAP))
    return;
  void **const import = import_of(*static_cast<link_map *>(sycl), function);
  const size_t page_bytes = sysconf(_SC_PAGESIZE);
  void *const page = reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(import) & -page_bytes);
  // The page stays writable, as it may have been before.
  if (import && mprotect(page, page_bytes, PROT_READ | PROT_WRITE) == 0)
    *import = reinterpret_cast<void *>(replacement);
}

} // namespace gs::backend

#endif
