//! A graph in Graphviz's language.

use super::Graphs;
use crate::error::Result;
use crate::handle::{GraphId, NodeId};
use crate::op::Op;
use crate::op::attributes::Attributes;
use crate::op::transfer::Place;

/// The bits of `gsGraphDebugDotFlags`.
mod show {
    pub const EVERYTHING: u32 = 1;
    pub const KERNELS: u32 = 1 << 2;
    pub const COPIES: u32 = 1 << 3;
    pub const FILLS: u32 = 1 << 4;
    pub const HOST_FUNCTIONS: u32 = 1 << 5;
    pub const EVENTS: u32 = 1 << 6;
    pub const KERNEL_ATTRIBUTES: u32 = 1 << 9;
    pub const HANDLES: u32 = 1 << 10;
    pub const ALLOCATIONS: u32 = 1 << 11;
    pub const FREES: u32 = 1 << 12;
    pub const BATCHES: u32 = 1 << 13;
    pub const CONDITIONALS: u32 = 1 << 15;
}

fn place(place: Place) -> String {
    match place {
        Place::Address(address) => format!("{address:#x}"),
        Place::Variable(symbol, offset) => format!("{} + {offset}", symbol.name.to_string_lossy()),
    }
}

/// A node's title, its details, and the flag that asks for them.
fn describe(op: &Op) -> (String, String, u32) {
    let (title, details, flag) = match op {
        Op::Kernel(call) => {
            let (grid, block, shared) =
                (call.shape.grid, call.shape.block, call.shape.shared_bytes);
            let details = format!("grid {grid:?}\nblock {block:?}\n{shared} shared bytes");
            return (call.name().into(), details, show::KERNELS);
        }
        Op::Work(work) => return (work.name.clone(), String::new(), 0),
        Op::Copy(copy) => {
            let (from, to) = (place(copy.from.place), place(copy.to.place));
            let details = format!("from {from}\nto {to}\nextent {:?}", copy.extent);
            ("MEMCPY", details, show::COPIES)
        }
        Op::Fill(fill) => {
            let details = format!(
                "{:#x} at {:#x}\n{} x {} elements of {} bytes",
                fill.value, fill.address, fill.width, fill.height, fill.element_bytes
            );
            ("MEMSET", details, show::FILLS)
        }
        Op::Host(callback) => {
            let (function, data) = callback.parts();
            let details = format!("function {function:p}\ndata {data:#x}");
            ("HOST", details, show::HOST_FUNCTIONS)
        }
        Op::Child(_) => ("GRAPH", String::new(), 0),
        Op::Empty => ("EMPTY", String::new(), 0),
        Op::Wait(event) => {
            let details = format!("event {:#x}", event.handle.bits());
            ("EVENT_WAIT", details, show::EVENTS)
        }
        Op::Record(event) => {
            let details = format!("event {:#x}", event.handle.bits());
            ("EVENT_RECORD", details, show::EVENTS)
        }
        Op::Allocate { block, asked } => {
            let details = format!("{} bytes at {:#x}", asked.bytes, block.address);
            ("MEM_ALLOC", details, show::ALLOCATIONS)
        }
        Op::Free(block) => ("MEM_FREE", format!("{:#x}", block.address), show::FREES),
        Op::Batch(batch) => {
            let details = format!("{} operations", batch.operations.len());
            ("BATCH_MEM_OP", details, show::BATCHES)
        }
        Op::Conditional(it) => {
            let details = format!("{:?} on {:#x}", it.branching, it.condition.address());
            ("CONDITIONAL", details, show::CONDITIONALS)
        }
    };
    (title.into(), details, flag)
}

fn label(id: NodeId, op: &Op, flags: u32) -> String {
    let wanted = |flag: u32| flags & (flag | show::EVERYTHING) != 0;
    let (mut text, details, flag) = describe(op);
    if wanted(flag) && !details.is_empty() {
        text += &format!("\n{details}");
    }
    if let (Op::Kernel(call), true) = (op, wanted(show::KERNEL_ATTRIBUTES)) {
        let priority = call.attributes.word(Attributes::PRIORITY);
        let cooperative = call.attributes.word(Attributes::COOPERATIVE);
        text += &format!("\npriority {priority}, cooperative {cooperative}");
    }
    if wanted(show::HANDLES) {
        text += &format!("\nnode {:#x}", id.bits());
    }
    // Names are the program's text, and must not become Graphviz's syntax or entities.
    let text = text.replace('\\', "\\\\").replace('"', "\\\"");
    text.replace('&', "&amp;").replace('\n', "\\n")
}

/// Each graph is a cluster. A dashed edge leads from a node to the roots of a graph that it owns.
pub fn draw(graphs: &Graphs, top: GraphId, flags: u32) -> Result<String> {
    let edge = |from: NodeId, to: NodeId, style: &str| {
        format!("  n{:x} -> n{:x}{style};\n", from.bits(), to.bits())
    };
    let (mut text, mut edges) = (String::from("digraph dot {\n"), String::new());
    let mut pending = vec![(top, None)];
    let mut number = 0;
    while let Some(&(graph, owner)) = pending.get(number) {
        number += 1;
        text += &format!("  subgraph cluster_{number} {{\n    label=\"graph_{number}\";\n");
        for (id, node) in graphs.members(graph)? {
            let label = label(id, &node.op, flags);
            text += &format!("    n{:x} [shape=box, label=\"{label}\"];\n", id.bits());
            edges.extend(node.dependencies.iter().map(|&from| edge(from, id, "")));
            if let (Some(owner), []) = (owner, &*node.dependencies) {
                edges += &edge(owner, id, " [style=dashed]");
            }
            pending.extend(node.op.graphs().iter().map(|&owned| (owned, Some(id))));
        }
        text += "  }\n";
    }
    Ok(text + &edges + "}\n")
}
