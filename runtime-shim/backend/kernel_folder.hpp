// Compiled kernels on disk, shared by any number of processes. A file holds a key, its value and a
// hash of the value. Whatever goes wrong here only means that a kernel is compiled again.
#ifndef GRAPHSHIFT_BACKEND_KERNEL_FOLDER_HPP
#define GRAPHSHIFT_BACKEND_KERNEL_FOLDER_HPP

#include "failures.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

namespace gs::backend {

class kernel_folder {
public:
  /// Null if the user wants none, or has no place for one. It is never destroyed.
  static kernel_folder *open() {
    const uint64_t bound = uint64_t(wanted_megabytes()) << 20;
    const path parent = users_cache();
    if (bound == 0 || parent.empty())
      return nullptr;
    // `graphshift clean` knows this name too.
    std::error_code ignored;
    const path folder = std::filesystem::absolute(parent / "kernels-v1", ignored);
    return new kernel_folder(folder, bound);
  }

  std::optional<std::string> find(std::string_view key) const {
    if (!is_private())
      return std::nullopt;
    const path file = folder_ / hash(key);
    std::ostringstream read;
    read << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string entry = read.str();
    if (entry.size() < key.size() + hash_bytes || entry.compare(0, key.size(), key) != 0)
      return std::nullopt;
    std::string value = entry.substr(key.size() + hash_bytes);
    if (entry.compare(key.size(), hash_bytes, hash(value)) != 0)
      return std::nullopt;
    utimensat(AT_FDCWD, file.c_str(), nullptr, 0);
    return value;
  }

  void store(std::string_view key, std::string_view value) {
    std::error_code ignored;
    std::filesystem::create_directories(folder_.parent_path(), ignored);
    mkdir(folder_.c_str(), S_IRWXU);
    if (!is_private())
      return;
    const path file = folder_ / hash(key);
    const path unfinished = file.string() + "." + std::to_string(getpid());
    std::ofstream(unfinished, std::ios::binary) << key << hash(value) << value;
    std::filesystem::rename(unfinished, file, ignored);
    if ((unlisted_bytes_ += key.size() + value.size()) >= bound_ / 8) {
      unlisted_bytes_ = 0;
      trim();
    }
  }

private:
  using path = std::filesystem::path;
  static constexpr size_t hash_bytes = 16;

  /// The first store trims, since a process may make no more.
  kernel_folder(path folder, uint64_t bound)
      : folder_(std::move(folder)), bound_(bound), unlisted_bytes_(bound) {}

  static std::string_view variable(const char *name) {
    const char *const value = secure_getenv(name);
    return value ? value : "";
  }

  static uint32_t wanted_megabytes() {
    const std::string_view text = variable("GRAPHSHIFT_KERNEL_CACHE_MB");
    uint32_t megabytes = 1024;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), megabytes);
    if (!text.empty() && (error != std::errc() || end != text.end()))
      throw failure{gsErrorInitializationError,
                    "GRAPHSHIFT_KERNEL_CACHE_MB is `" + std::string(text) + "`, not a number"};
    return megabytes;
  }

  static path users_cache() {
    if (const path given = variable("GRAPHSHIFT_CACHE"); !given.empty())
      return given;
    if (const path caches = variable("XDG_CACHE_HOME"); !caches.empty())
      return caches / "graphshift";
    const path home = variable("HOME");
    return home.empty() ? home : home / ".cache/graphshift";
  }

  static std::string hash(std::string_view bytes) {
    char digits[hash_bytes + 1];
    std::snprintf(digits, sizeof digits, "%016zx", std::hash<std::string_view>()(bytes));
    return digits;
  }

  /// The files hold code that will run, so nobody else may have written them.
  bool is_private() const {
    struct stat found;
    return stat(folder_.c_str(), &found) == 0 && found.st_uid == geteuid() &&
           !(found.st_mode & (S_IWGRP | S_IWOTH));
  }

  /// Removes the files that were used longest ago, until the rest fit the bound.
  void trim() const {
    std::vector<std::tuple<time_t, uint64_t, path>> files;
    uint64_t total = 0;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder_, error), end; at != end;
         at.increment(error)) {
      if (struct stat found; stat(at->path().c_str(), &found) == 0) {
        files.emplace_back(found.st_mtime, found.st_size, at->path());
        total += found.st_size;
      }
    }
    std::sort(files.begin(), files.end());
    for (const auto &[used, bytes, file] : files) {
      if (total <= bound_)
        break;
      unlink(file.c_str());
      total -= bytes;
    }
  }

  const path folder_;
  const uint64_t bound_;
  std::atomic<uint64_t> unlisted_bytes_;
};

} // namespace gs::backend

#endif
