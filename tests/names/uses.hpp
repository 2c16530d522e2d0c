// Ways to use a name without knowing its signature.
#include <type_traits>

namespace uses {

inline const void *volatile kept;

struct keeper {
  template <class T> void keep(T &entity) { kept = (const void *)&entity; }
};

template <class Keep> void keep_if_single(Keep keep) {
  if constexpr (std::is_invocable_v<Keep, keeper>)
    keep(keeper{});
}

template <class... T> struct list {};

struct reader {
  template <class R, class... A> list<std::decay_t<A>...> parameters(R (*)(A...));
};

/// Arguments and results are in memory, so that the optimiser keeps the call.
template <class Call, class... A> void call_with(void *memory, Call call, list<A...>) {
  using result = std::invoke_result_t<Call, A &...>;
  if constexpr (std::is_void_v<result>)
    call(*static_cast<A *>(memory)...);
  else
    *static_cast<std::decay_t<result> *>(memory) = call(*static_cast<A *>(memory)...);
}

template <class Call, class... A, class... Rest>
void call_first(void *memory, Call call, list<list<A...>, Rest...>) {
  if constexpr (std::is_invocable_v<Call, A &...>)
    call_with(memory, call, list<A...>{});
  else if constexpr (sizeof...(Rest) > 0)
    call_first(memory, call, list<Rest...>{});
  else
    static_assert(sizeof(Call) == 0, "none of the usual arguments fit");
}

/// What device functions that are templates or have overloads take.
using usual = list<list<>, list<int>, list<int, int>, list<int, int, int>, list<int *>,
                   list<int *, int>, list<int *, int, int>, list<int *, int, int, int>,
                   list<int *, int *, int, bool, int, int, int>, list<int, int, int *>>;

template <class Parameters, class Call> void call(void *memory, Parameters, Call call) {
  if constexpr (std::is_invocable_v<Parameters, reader>)
    call_with(memory, call, std::invoke_result_t<Parameters, reader>{});
  else
    call_first(memory, call, usual{});
}

} // namespace uses

/// Has the linker find a function or an object. A template or an overloaded name has no one address.
#define KEEP(name) uses::keep_if_single([](auto k) -> decltype(k.keep(name)) { k.keep(name); });

#define CALL(name)                                                                                 \
  uses::call(                                                                                      \
      memory, [](auto r) -> decltype(r.parameters(name)) {},                                       \
      [](auto &...a) -> decltype(name(a...)) { return name(a...); });
