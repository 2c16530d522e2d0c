//! What a name does, as the `effects` column of its rule says.

use std::str::FromStr;

macro_rules! effects {
    ($($flag:ident = $bit:literal, $word:literal, $meaning:literal;)*) => {
        bitflags::bitflags! {
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
            pub struct Effects: u32 { $(#[doc = $meaning] const $flag = 1 << $bit;)* }
        }

        impl Effects {
            /// Each effect, with its word in the tables and its meaning.
            pub const WORDS: &[(Effects, &str, &str)] = &[$((Effects::$flag, $word, $meaning)),*];
        }
    };
}

effects! {
    BARRIER = 0, "barrier", "Every thread of the block must reach it.";
    WARP = 1, "warp", "It needs CUDA's layout of threads in warps.";
    PER_THREAD = 2, "per-thread", "Its value may differ between the threads of a block.";
    DYNAMIC_SHARED = 3, "dynamic-shared", "It may declare dynamic shared memory.";
    VOTE_ANY = 4, "vote-any", "It gives the whole block one answer, which a false argument does not change.";
    VOTE_ALL = 5, "vote-all", "It gives the whole block one answer, which a true argument does not change.";
    WARP_BARRIER = 6, "warp-barrier", "It orders memory between the threads of a warp.";
    GROUP_BARRIER = 7, "group-barrier", "It makes the threads of its group wait.";
    BLOCK_GROUP = 8, "block-group", "It is, or returns, the group of the whole block.";
    GRID_GROUP = 9, "grid-group", "It is, or returns, the group of the whole grid.";
    THREAD_INDEX = 10, "thread-index", "It is the thread's index in its block.";
    PURE = 11, "pure", "A call reads no memory, changes nothing and cannot trap.";
    NONZERO = 12, "nonzero", "It is never zero, so dividing by it cannot trap.";
    HOST_FIELD = 13, "host-field", "In host code it is a field of a record, and keeps its name.";
    TAKES_SYMBOL = 14, "takes-symbol", "It takes a device variable by its name.";
    HOST_ONLY = 15, "host-only", "Migrated device code cannot call it.";
    HEAP = 16, "heap", "It allocates or frees memory.";
    WARP_GROUP = 17, "warp-group", "It is, or returns, a group within one warp.";
    SCALAR = 18, "scalar", "It is a type that holds only numbers.";
    BY_VALUE = 19, "by-value", "It takes its arguments by value, and its result depends on nothing else.";
    FOR_GROUP = 20, "for-group", "Its result waits for the group that is its first argument, or for no other thread.";
    LAUNCHES = 30, "launches", "In device code it leaves work for the runtime, or asks about that.";
    LAUNCHES_GRAPHS = 31, "launches-graphs", "In device code it launches a graph.";
}

impl FromStr for Effects {
    type Err = String;

    /// Words with spaces between them.
    fn from_str(words: &str) -> Result<Effects, String> {
        let effect = |word: &str| {
            let found = Effects::WORDS.iter().find(|known| known.1 == word);
            found
                .map(|known| known.0)
                .ok_or_else(|| format!("unknown effect `{word}`"))
        };
        words.split_whitespace().map(effect).collect()
    }
}
