// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

use super::prelude::*;

mod driver_calls;
pub use driver_calls::*;
mod driver_device_attributes;
pub use driver_device_attributes::*;
mod driver_enums;
pub use driver_enums::*;
mod driver_errors;
pub use driver_errors::*;
mod driver_graph_calls;
pub use driver_graph_calls::*;
mod driver_graph_enums;
pub use driver_graph_enums::*;
mod driver_other_forms;
pub use driver_other_forms::*;
mod driver;
pub use driver::*;
mod driver_types;
pub use driver_types::*;
mod driver_graph_types;
pub use driver_graph_types::*;
mod runtime_calls;
pub use runtime_calls::*;
mod runtime_data_types;
pub use runtime_data_types::*;
mod runtime_device_attributes;
pub use runtime_device_attributes::*;
mod runtime_enums;
pub use runtime_enums::*;
mod runtime_errors;
pub use runtime_errors::*;
mod runtime_graph_calls;
pub use runtime_graph_calls::*;
mod runtime_graph_enums;
pub use runtime_graph_enums::*;
mod runtime_other_forms;
pub use runtime_other_forms::*;
mod runtime;
pub use runtime::*;
mod runtime_types;
pub use runtime_types::*;
mod runtime_graph_types;
pub use runtime_graph_types::*;

opaque! {
    GSctx_st
    GSevent_st
    GSexternalSemaphore_st
    GSfunc_st
    GSgraphExec_st
    GSgraphNode_st
    GSgraph_st
    GSkern_st
    GSmemPoolHandle_st
    GSmod_st
    GSstream_st
    GSuserObject_st
}
