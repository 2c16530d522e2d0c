//! Turns inline PTX into C++, before anything else reads a file. So the index, the analyses and the
//! rules see ordinary CUDA: `bar.sync` as `__syncthreads()`, and the rest as calls of `gs::ptx`.

mod asm_statement;
mod forms;
mod grammar;
mod opcodes;
mod translation;

pub use translation::{CALL, translate, translations};
