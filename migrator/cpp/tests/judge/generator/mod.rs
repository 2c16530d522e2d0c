//! Makes a kernel from a seed. It has no race and no undefined behaviour, provided that its live
//! threads always wait at one barrier. Most do, and a run of the original finds the others.

mod calls;
mod compound;
mod forms;
mod scope;
mod simple;
mod values;

use crate::kernel::Kernel;
use crate::syntax::{Node, words};
use scope::Scope;
use values::Generator;

pub fn generate(seed: u64) -> Kernel {
    let mut generator = Generator::new(seed);
    let mut scope = Scope {
        allows_barriers: true,
        ..Scope::default()
    };
    scope.add_exit("return", true);
    let body = generator.block(&mut scope);
    let tile = if words(&body.render()).any(|word| word == "tile") {
        "__shared__ unsigned tile[8];\ntile[threadIdx.x] = 0;\n__syncthreads();\n"
    } else {
        ""
    };
    let (head, name) = match generator.kernel_argument {
        Some(functor) => ("template <class Op> ", format!("kernel<{functor}>")),
        None => ("", "kernel".to_owned()),
    };
    let kernel = format!(
        "{head}__global__ void kernel(unsigned *out, const unsigned *in, unsigned n) {{\n{tile}$0\n}}\n\
         const auto entry = &{name};"
    );
    let mut definitions = generator.definitions;
    definitions.push(("entry".to_owned(), Node::fixed(&kernel, [body])));
    Kernel {
        seed,
        uniformity: generator.uniformity,
        definitions,
    }
}
