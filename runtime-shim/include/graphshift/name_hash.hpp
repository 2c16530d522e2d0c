// Turns a name into a template argument.
#ifndef GRAPHSHIFT_NAME_HASH_HPP
#define GRAPHSHIFT_NAME_HASH_HPP

namespace gs::detail {

constexpr unsigned long long hash(const char *text) {
  unsigned long long value = 0xcbf29ce484222325;
  for (; *text; ++text)
    value = (value ^ static_cast<unsigned char>(*text)) * 0x100000001b3;
  return value;
}

} // namespace gs::detail

#endif
