// Lets the CPU's driver start in a program that has loaded an older C++ library than the
// compiler's, as one that g++ built does before it opens a migrated library.
//
// The driver needs oneTBB, and conda-forge's build of that needs one function of GCC 14, which it
// calls only to abort. The loader refuses it for that, and SYCL then finds no device. So a copy in
// which the need is weak is loaded first, under the same name.
#ifndef GRAPHSHIFT_BACKEND_TBB_HPP
#define GRAPHSHIFT_BACKEND_TBB_HPP

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iterator>
#include <string>

namespace gs::backend::tbb {

constexpr char library[] = "libtbb.so.12";
constexpr char new_function[] = "__cxa_call_terminate", new_version[] = "CXXABI_1.3.15";

template <class T> T *at(void *base, size_t offset) {
  return reinterpret_cast<T *>(static_cast<char *>(base) + offset);
}

inline void weaken_function(ElfW(Sym) * symbols, size_t count, const char *names) {
  for (ElfW(Sym) *symbol = symbols; symbol != symbols + count; ++symbol)
    if (std::strcmp(names + symbol->st_name, new_function) == 0)
      symbol->st_info = ELF64_ST_INFO(STB_WEAK, STT_FUNC);
}

/// Returns whether the version was needed. It becomes another that is needed of the same file,
/// since the loader complains of a weak one when a program starts.
inline bool replace_version(ElfW(Verneed) * file, size_t files, const char *names) {
  for (; files--; file = at<ElfW(Verneed)>(file, file->vn_next)) {
    ElfW(Vernaux) *need = at<ElfW(Vernaux)>(file, file->vn_aux), *too_new = nullptr,
                  *other = nullptr;
    for (size_t left = file->vn_cnt; left--; need = at<ElfW(Vernaux)>(need, need->vna_next))
      (std::strcmp(names + need->vna_name, new_version) == 0 ? too_new : other) = need;
    if (too_new && other) {
      too_new->vna_name = other->vna_name;
      too_new->vna_hash = other->vna_hash;
      return true;
    }
  }
  return false;
}

inline bool weaken_need(void *elf) {
  const auto *header = at<ElfW(Ehdr)>(elf, 0);
  const auto *sections = at<ElfW(Shdr)>(elf, header->e_shoff);
  bool was_needed = false;
  for (const auto *section = sections; section != sections + header->e_shnum; ++section) {
    const char *names = at<char>(elf, sections[section->sh_link].sh_offset);
    if (section->sh_type == SHT_DYNSYM)
      weaken_function(at<ElfW(Sym)>(elf, section->sh_offset),
                      section->sh_size / section->sh_entsize, names);
    else if (section->sh_type == SHT_GNU_verneed)
      was_needed =
          replace_version(at<ElfW(Verneed)>(elf, section->sh_offset), section->sh_info, names);
  }
  return was_needed;
}

/// Does nothing unless it must. If it fails, SYCL's own search for devices says what is missing.
inline void load_for_older_cxx_library() {
  Dl_info sycl;
  if (dlvsym(RTLD_DEFAULT, new_function, new_version) || dlopen(library, RTLD_LAZY | RTLD_NOLOAD) ||
      !dladdr(dlsym(RTLD_DEFAULT, "__sycl_register_lib"), &sycl))
    return;
  const std::string beside = sycl.dli_fname;
  std::ifstream file(beside.substr(0, beside.rfind('/') + 1) + library, std::ios::binary);
  std::string elf(std::istreambuf_iterator<char>(file), {});
  if (elf.compare(0, SELFMAG, ELFMAG) != 0 || !weaken_need(elf.data()))
    return;
  // It stays open, since the loader would take another file of the same path for this one.
  const int copy = memfd_create(library, MFD_CLOEXEC);
  if (write(copy, elf.data(), elf.size()) == static_cast<ssize_t>(elf.size()))
    dlopen(("/proc/self/fd/" + std::to_string(copy)).c_str(), RTLD_NOW);
}

} // namespace gs::backend::tbb

#endif
