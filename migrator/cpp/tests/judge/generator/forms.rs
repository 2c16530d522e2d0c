//! The spellings that kernels are made of. `$0` is an operand, and `@` a number that makes names new.
//!
//! All arithmetic is unsigned, and a thread writes only its own cells, so no form races or overflows.

/// What the forms use. A file gets those that it names.
#[rustfmt::skip]
pub const LIBRARY: &[(&str, &str)] = &[
    ("OWN", "#define OWN (blockIdx.x * blockDim.x + threadIdx.x)"),
    ("THREAD", "#define THREAD threadIdx.x"),
    ("DECLARE", "#define DECLARE(name, value) unsigned name = (value)"),
    ("DECLARE_INDEX", "#define DECLARE_INDEX(name) unsigned name = threadIdx.x"),
    ("ASSIGN", "#define ASSIGN(name, value) name = (value)"),
    ("SYNC", "#define SYNC() __syncthreads()"),
    ("WAIT", "#define WAIT do { __syncthreads(); } while (0)"),
    ("ANY", "#define ANY(vote) __syncthreads_or(vote)"),
    ("RECORD_AND_SYNC", "#define RECORD_AND_SYNC(value) do { out[OWN] += (value); __syncthreads(); } while (0)"),
    ("COUNT_UP", "#define COUNT_UP(name, end) for (unsigned name = 0; name < (end); ++name)"),
    ("lane", "__device__ unsigned lane() { return threadIdx.x; }"),
    ("find_lane", "__device__ void find_lane(unsigned &to) { to = threadIdx.x; }"),
    ("next", "__device__ unsigned next(unsigned x) { return x + 1; }"),
    ("parity", "__device__ unsigned parity(unsigned x) {\nif (x % 2) return 1;\nreturn 0;\n}"),
    ("same", "template <class T> __device__ T same(T x) { return x; }"),
    ("copy_to", "__device__ void copy_to(unsigned &to, unsigned x) { to = x; }"),
    ("write_to", "__device__ void write_to(unsigned *to, unsigned x) { *to = x; }"),
    ("itself", "__device__ unsigned &itself(unsigned &x) { return x; }"),
    ("record", "__device__ void record(unsigned *out, unsigned x) { out[OWN] = out[OWN] * 5 + x; }"),
    ("ticket", "__device__ unsigned ticket(unsigned *out) { return atomicAdd(&out[OWN], 1u); }"),
    ("Pair", "struct Pair { unsigned first, second; };"),
    ("pair_of", "__device__ Pair pair_of(unsigned x) { return {x, 2u}; }"),
    ("Cell", "struct Cell {\nunsigned held = 0;\n__device__ void set(unsigned x) { held = x; }\n__device__ unsigned get() const { return held; }\n__device__ void operator+=(unsigned x) { held += x; }\n};"),
    ("Box", "struct Box {\nunsigned held;\n__device__ Box(unsigned x) : held(x) {}\n__device__ operator unsigned() const { return held; }\n};"),
    ("Alias", "struct Alias {\nunsigned &to;\n__device__ Alias(unsigned &x) : to(x) {}\n};"),
    ("Place", "struct Place {\nunsigned index;\n__device__ Place() : index(threadIdx.x) {}\n};"),
    ("Seat", "struct Seat { unsigned index = threadIdx.x; };"),
    ("Lane", "struct Lane {\n__device__ operator unsigned() const { return threadIdx.x; }\n};"),
    ("Finder", "struct Finder {\nunsigned index;\n__device__ void find() { index = threadIdx.x; }\n};"),
    ("Visit", "struct Visit {\n__device__ Visit(unsigned *out) { out[OWN] += 11; }\n};"),
    ("Share", "struct Share {\nunsigned held;\n__device__ Share(unsigned parts) : held(60 / parts) {}\n};"),
    ("half_of", "__device__ constexpr unsigned half_of(unsigned x) { return x / 2; }"),
    ("Farewell", "struct Farewell {\nunsigned *cells;\n__device__ ~Farewell() { cells[OWN] += 13; }\n};"),
    ("Upto", "struct Upto {\nunsigned size;\nstruct At {\nunsigned at;\n__device__ unsigned operator*() const { return at; }\n__device__ void operator++() { ++at; }\n__device__ bool operator!=(At end) const { return at < end.at; }\n};\n__device__ At begin() const { return {0}; }\n__device__ At end() const { return {size}; }\n};"),
    ("Slice", "struct Slice {\nconst unsigned *first, *last;\n__device__ const unsigned *begin() const { return first; }\n__device__ const unsigned *end() const { return last; }\n};"),
    ("after_wait", "__device__ unsigned after_wait(unsigned x) {\n__syncthreads();\nreturn x;\n}"),
    ("apply_twice", "template <class F> __device__ unsigned apply_twice(F f, unsigned *out, const unsigned *in, unsigned n, unsigned x) {\nunsigned sum = 0;\nJUDGE_LOOP for (unsigned i = x % 2; i < 2; ++i) JUDGE_TURN sum += f(out, in, n, x);\nreturn sum;\n}"),
    ("apply", "template <class F> __device__ unsigned apply(F f, unsigned *out, const unsigned *in, unsigned n, unsigned x) {\nreturn f(out, in, n, x);\n}"),
    ("Holder", "template <class F> struct Holder {\nF held;\n__device__ unsigned call(unsigned *out, const unsigned *in, unsigned n, unsigned x) const { return held(out, in, n, x); }\n};"),
    ("run_policy", "template <class Policy> __device__ unsigned run_policy(unsigned *out, const unsigned *in, unsigned n, unsigned x) {\nreturn Policy::run(out, in, n, x);\n}"),
];

pub const UNIFORM_VALUES: &[&str] = &["n", "n", "blockIdx.x", "blockDim.x", "1u", "2u", "5u"];

pub const VARYING_VALUES: &[&str] = &["threadIdx.x", "threadIdx.x", "THREAD", "lane()", "OWN"];

pub const OPERATIONS: &[&str] = &[
    "($0 + $1)",
    "($0 ^ $1)",
    "($0 * 3 + $1)",
    "in[($0 + $1) % 16]",
    "($0 % 2 ? $1 : 4u)",
];

pub const COMPARISONS: &[&str] = &[
    "$0 % 8 >= n",
    "$0 % 8 < n",
    "$0 % 3 == 0",
    "$0 % 4 == 1",
    "$0 % 2 != 0",
];

/// Statements that take in `$0`, and an expression that then depends on it.
#[rustfmt::skip]
pub const PLAIN_CARRIERS: &[(&str, &str)] = &[
    ("const unsigned x_@ = $0;", "x_@"),
    ("unsigned w_@ = 1, x_@{$0 + w_@};", "x_@"),
    ("const unsigned *p_@ = in + $0 % 16;", "p_@[0]"),
    ("const float x_@ = static_cast<float>($0 % 64);", "(unsigned)x_@"),
    ("DECLARE(x_@, $0);", "x_@"),
    ("unsigned x_@ = 0;\nASSIGN(x_@, $0);", "x_@"),
    ("unsigned x_@ = next($0);", "x_@"),
    ("unsigned x_@ = parity($0);", "x_@"),
    ("unsigned x_@ = same($0);", "x_@"),
    // Control dependence.
    ("unsigned x_@ = 0;\nif ($0 % 2) x_@ = 1;", "x_@"),
    ("unsigned x_@;\nfor (x_@ = 0; x_@ < 7; ++x_@)\nif (x_@ == $0 % 8) break;", "x_@"),
    ("unsigned x_@ = 0;\nfor (unsigned j_@ = 0; j_@ < 7; ++j_@) {\nif (j_@ >= $0 % 8) continue;\n++x_@;\n}", "x_@"),
    ("unsigned x_@ = 0;\nwhile (x_@ < $0 % 8) ++x_@;", "x_@"),
    ("unsigned x_@ = 0;\n$0 % 2 ? x_@++ : 0;", "x_@"),
    ("unsigned x_@ = 0;\n(void)($0 % 2 && (x_@ = 1));", "x_@"),
    ("unsigned x_@ = 0;\nswitch ($0 % 3) {\ncase 0: x_@ = 1; break;\ncase 1: x_@ = 6;\n}", "x_@"),
    ("unsigned x_@ = 0, y_@ = 0;\nfor (unsigned j_@ = 0; j_@ < 2; ++j_@) {\nx_@ = y_@;\ny_@ = $0;\n}", "x_@"),
];

/// Carriers that only an analysis of types and aliases could prove uniform.
#[rustfmt::skip]
pub const OPAQUE_CARRIERS: &[(&str, &str)] = &[
    ("auto x_@ = $0;", "x_@"),
    // References and pointers.
    ("unsigned x_@ = 0;\nunsigned &r_@ = x_@;\nr_@ = $0;", "x_@"),
    ("unsigned x_@ = 0;\nconst unsigned &r_@ = x_@;\nx_@ = $0;", "r_@"),
    ("unsigned x_@ = 0;\nunsigned *p_@ = &x_@;\n*p_@ = $0;", "x_@"),
    ("unsigned x_@ = 0;\nconst unsigned *p_@ = &x_@;\nx_@ = $0;", "(*p_@)"),
    ("unsigned x_@ = 0, y_@ = 0;\nunsigned *p_@ = $0 % 2 ? &x_@ : &y_@;\n*p_@ = 1;", "x_@"),
    // Arrays and range-for.
    ("unsigned x_@[2] = {1, $0};", "x_@[1]"),
    ("unsigned x_@[2] = {};\nx_@[$0 % 2] = 1;", "x_@[0]"),
    ("unsigned x_@[2] = {};\nunsigned *p_@ = x_@;\np_@[1] = $0;", "x_@[1]"),
    ("unsigned x_@[2] = {};\nwrite_to(x_@, $0);", "x_@[0]"),
    ("unsigned x_@[2] = {$0, 1}, y_@ = 0;\nfor (unsigned e_@ : x_@) y_@ += e_@;", "y_@"),
    ("unsigned x_@[2] = {};\nfor (auto &e_@ : x_@) e_@ = $0;", "x_@[1]"),
    // Objects.
    ("Pair x_@ = {};\nx_@.second = $0;\nPair y_@ = x_@;", "y_@.second"),
    ("Cell x_@;\nx_@.set($0);", "x_@.get()"),
    ("Cell x_@;\nx_@ += $0;", "x_@.held"),
    ("Cell x_@;\nCell *p_@ = &x_@;\np_@->set($0);", "x_@.held"),
    ("Box x_@($0);", "x_@.held"),
    ("Box x_@ = $0;", "(unsigned(x_@))"),
    ("unsigned x_@ = 0;\nAlias r_@(x_@);\nr_@.to = $0;", "x_@"),
    // Structured bindings.
    ("auto [x_@, y_@] = pair_of($0);", "x_@"),
    ("Pair p_@ = {};\nauto &[x_@, y_@] = p_@;\ny_@ = $0;", "p_@.second"),
    // Lambdas.
    ("unsigned x_@ = 0;\nauto f_@ = [&](unsigned y_@) { x_@ = y_@; };\nf_@($0);", "x_@"),
    ("unsigned x_@ = 0;\nauto f_@ = [&] { return x_@; };\nx_@ = $0;", "f_@()"),
    ("auto f_@ = [y_@ = $0] { return y_@; };", "f_@()"),
    // Callees.
    ("unsigned x_@ = 0;\ncopy_to(x_@, $0);", "x_@"),
    ("unsigned x_@ = 0;\nwrite_to(&x_@, $0);", "x_@"),
    ("unsigned x_@ = 0;\nitself(x_@) = $0;", "x_@"),
];

/// Carriers that read the thread's index themselves.
#[rustfmt::skip]
pub const INDEX_CARRIERS: &[(&str, &str)] = &[
    ("const dim3 x_@ = threadIdx;", "x_@.x"),
    ("auto x_@ = threadIdx;", "x_@.x"),
    ("DECLARE_INDEX(x_@);", "x_@"),
    ("unsigned x_@ = 0;\nfind_lane(x_@);", "x_@"),
    ("Place x_@;", "x_@.index"),
    ("Seat x_@;", "x_@.index"),
    ("Lane l_@;\nunsigned x_@ = l_@;", "x_@"),
    ("Finder x_@ = {};\nx_@.find();", "x_@.index"),
    ("auto f_@ = [] { return threadIdx.x; };", "f_@()"),
    ("unsigned x_@ = ticket(out) + threadIdx.x;", "x_@"),
    ("const unsigned x_@ = out[OWN]++;", "x_@"),
];

/// What a thread that has left must not do. Cell 32 is a counter that no thread reads.
pub const EFFECTS: &[&str] = &[
    "out[OWN] = out[OWN] * 3 + $0;",
    "out[blockIdx.x * blockDim.x + threadIdx.x] += $0 + 1;",
    "atomicAdd(&out[32], $0 + 1);",
    "record(out, $0);",
];

pub const DECLARATIONS_WITH_EFFECTS: &[&str] = &["Visit o_@(out);", "Farewell o_@{out};"];

pub const BARRIERS: &[&str] = &[
    "__syncthreads();",
    "__syncthreads();",
    "__syncthreads();",
    "__syncthreads();",
    "SYNC();",
    "WAIT;",
];

pub const VOTES: &[&str] = &[
    "__syncthreads_or($0)",
    "__syncthreads_and($0)",
    "__syncthreads_count($0)",
];

/// The exit `$1` under the condition `$0`.
pub const EXITS: &[&str] = &[
    "if ($0) $1;",
    "if ($0) $1;",
    "if ($0) $1;",
    "if ($0) {\n$1;\n}",
    "if ($0) {\nout[OWN] += 17;\n$1;\n}",
    "if ($0) [[unlikely]] $1;",
    "if ($0) out[OWN] += 19;\nelse $1;",
];

/// A macro around the exit `$0`, and its use with the condition `$0`.
pub const EXIT_MACROS: &[(&str, &str)] = &[
    ("#define LEAVE_@(when) if (when) $0", "LEAVE_@($0);"),
    ("#define LEAVE_@ $0", "if ($0) LEAVE_@;"),
];

/// Statements that are safe only in a thread that did not take the exit `$1`. They give `v_@`.
pub const HAZARDS: &[&str] = &[
    "const unsigned d_@ = $0 % 4;\nif (d_@ == 0) $1;\n$2\nunsigned v_@ = 60 / d_@;",
    "const unsigned *p_@ = $0 % 4 ? in : nullptr;\nif (!p_@) $1;\n$2\nunsigned v_@ = *p_@;",
    "const unsigned *p_@ = $0 % 4 ? in : nullptr;\nif (!p_@) $1;\nconst unsigned &r_@ = in[*p_@ % 16];\n$2\nunsigned v_@ = r_@;",
    "const unsigned *p_@ = $0 % 4 ? in : nullptr;\nif (!p_@) $1;\nconst unsigned &r_@ = *p_@;\nunsigned v_@ = r_@ + 1;\n$2",
    "const unsigned d_@ = $0 % 4;\nif (d_@ == 0) $1;\nconst Share a_@(d_@), b_@{d_@}, c_@ = d_@;\n$2\nunsigned v_@ = a_@.held + b_@.held + c_@.held;",
    "if ($0 % 4 == 0) $1;\nconst unsigned c_@ = half_of(8);\nconst std::integral_constant<unsigned, c_@> k_@;\n$2\nunsigned v_@ = k_@.value;",
    "#define DIVISOR_@(name, value) const unsigned name = (value) % 4; if (name == 0) $1\nDIVISOR_@(d_@, $0);\n$2\nunsigned v_@ = 60 / d_@;",
];

/// The body `$1` under the condition `$0`.
pub const BRANCHES: &[&str] = &[
    "if ($0) {\n$1\n}",
    "if ($0) {\n$1\n}",
    "if (const bool c_@ = $0) {\n$1\n}",
    "if (const bool c_@ = $0; c_@) {\n$1\n}",
    "if (out[OWN] += 23; $0) {\n$1\n}",
];

/// At most four turns of the body `$1`, as `$0` says. Each counts in `i_@`.
#[rustfmt::skip]
pub const LOOPS: &[&str] = &[
    "JUDGE_LOOP for (unsigned i_@ = 0; i_@ < $0 % 4 + 1; ++i_@) JUDGE_TURN {\n$1\n}",
    "JUDGE_LOOP for (unsigned i_@ = 0; i_@ <= $0 % 4; i_@++) JUDGE_TURN {\n$1\n}",
    "{\nunsigned i_@ = 0;\nJUDGE_LOOP while (i_@++ < $0 % 4) JUDGE_TURN {\n$1\n}\n}",
    "{\nunsigned i_@ = 0;\nJUDGE_LOOP do JUDGE_TURN {\n$1\n} while (++i_@ < $0 % 4);\n}",
    "{\nunsigned i_@ = 0;\nJUDGE_LOOP while (true) JUDGE_TURN {\nif (i_@++ > $0 % 3) break;\n$1\n}\n}",
    "JUDGE_LOOP for (unsigned i_@ = 0, j_@ = 0; j_@ <= $0 % 4; i_@++, j_@ += 1) JUDGE_TURN {\n$1\n}",
    "JUDGE_LOOP COUNT_UP(i_@, $0 % 4 + 1) JUDGE_TURN {\n$1\n}",
];

/// Like `LOOPS`, with a header that calls functions.
#[rustfmt::skip]
pub const OPAQUE_LOOPS: &[&str] = &[
    "JUDGE_LOOP for (unsigned i_@ : Upto{$0 % 4 + 1}) JUDGE_TURN {\n$1\n}",
    "JUDGE_LOOP for (const auto &i_@ : Slice{in, in + $0 % 4 + 1}) JUDGE_TURN {\n$1\n}",
];

pub const WAITING_LOOP: &str = "JUDGE_LOOP for (unsigned i_@ = after_wait(0); i_@ < $0 % 4 + 1; i_@ = after_wait(i_@ + 1)) JUDGE_TURN {\n$1\n}";

pub const RANGE_LOOP: &str = "{\nconst unsigned r_@[2] = {$0, 3};\nJUDGE_LOOP for (unsigned i_@ : r_@) JUDGE_TURN {\n$1\n}\n}";

pub const VOTING_LOOP: &str =
    "JUDGE_LOOP for (unsigned i_@ = 0; __syncthreads_or(i_@ < $0 % 4); ++i_@) JUDGE_TURN {\n$1\n}";

/// The definition of `Callee_@` with the parameters `$0` and the body `$1`, and a call with the arguments `$0`.
#[rustfmt::skip]
pub const FUNCTIONS: &[(&str, &str)] = &[
    ("__device__ unsigned Callee_@($0) {\n$1\n}", "Callee_@($0)"),
    ("static __device__ __forceinline__ unsigned Callee_@($0) {\n$1\n}", "Callee_@($0)"),
    ("template <int Size> __device__ unsigned Callee_@($0) {\n$1\n}", "Callee_@<4>($0)"),
    ("struct Callee_@ {\n__device__ unsigned step_@($0) const {\n$1\n}\n};", "Callee_@().step_@($0)"),
];

/// Like `FUNCTIONS`, but several may have one name, so that only types tell them apart.
#[rustfmt::skip]
pub const OPAQUE_FUNCTIONS: &[(&str, &str)] = &[
    (FUNCTOR, "Callee_@()($0)"),
    (FUNCTOR, "apply(Callee_@(), $0)"),
    (FUNCTOR, "Holder<Callee_@>().call($0)"),
    ("struct Callee_@ {\nconst unsigned &first;\n__device__ Callee_@(const unsigned *in) : first(*in) {}\n__device__ unsigned step_@($0) const {\n$1\n}\n};", "Callee_@(in).step_@($0)"),
    ("__device__ unsigned Callee_@($0, unsigned = 7) {\n$1\n}", "Callee_@($0)"),
    ("__device__ unsigned Callee_@(unsigned *out) {\natomicAdd(&out[32], 1u);\nreturn 1;\n}\n__device__ unsigned Callee_@($0) {\n$1\n}", "(Callee_@($0) + Callee_@(out))"),
    ("struct Callee_@ {\n__device__ unsigned step($0) const {\n$1\n}\n};", "Callee_@().step($0)"),
    ("struct Callee_@ {\nstatic __device__ unsigned run($0) {\n$1\n}\n};", "run_policy<Callee_@>($0)"),
];

/// Work around the call `$0`, which gives `v_@`.
pub const USES_OF_A_RESULT: &[&str] = &[
    "unsigned v_@ = 1000 / ($0 % 7 + 1);",
    "unsigned v_@ = in[$0 % 16] + 1;",
    "unsigned v_@ = 0;\nv_@ += in[n % 16] / (in[$0 % 16] + 1);",
    "unsigned v_@ = n;\natomicAdd(&out[32], $0);",
    "unsigned v_@ = $0 % 2 ? in[1] : next(n);",
];

pub const FUNCTOR: &str =
    "struct Callee_@ {\n__device__ unsigned operator()($0) const {\n$1\n}\n};";

/// Like `FUNCTIONS`, with no result.
#[rustfmt::skip]
pub const PROCEDURES: &[(&str, &str)] = &[
    ("__device__ void Callee_@($0) {\n$1\n}", "Callee_@($0);"),
    ("static __device__ void Callee_@($0) {\n$1\n}", "Callee_@($0);"),
];

pub const CONSTRUCTOR: (&str, &str) = (
    "struct Callee_@ {\n__device__ Callee_@($0) {\n$1\n}\n};",
    "Callee_@ o_@($0);",
);
