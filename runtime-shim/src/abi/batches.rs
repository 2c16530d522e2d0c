//! Waits for values and writes of them, in streams and as the record of a node.

use super::pointers::In;
use crate::error::{Result, require};
use crate::handle::StreamId;
use crate::op::Op;
use crate::op::batch::operation_type::{WAIT_32, WAIT_64, WRITE_32, WRITE_64};
use crate::op::batch::{Batch, MAX_OPERATIONS, Operation};
use crate::shim::Shim;

#[repr(C)]
pub struct BatchRecord {
    context: u64,
    count: u32,
    operations: In<Operation>,
    flags: u32,
}

layout! { BatchRecord = GS_BATCH_MEM_OP_NODE_PARAMS {
    context: ctx, count: count, operations: paramArray, flags: flags,
} }

impl BatchRecord {
    pub fn of(op: &Op) -> Option<Self> {
        let Op::Batch(batch) = op else { return None };
        Some(Self {
            context: batch.context,
            count: batch.operations.len() as u32,
            operations: In::pointing_at(&batch.operations),
            flags: 0,
        })
    }

    pub fn read(&self, shim: &'static Shim) -> Result<Op> {
        require(self.flags == 0 && self.count as usize <= MAX_OPERATIONS)?;
        let operations = self.operations.list(self.count as usize)?;
        for operation in operations {
            operation.check(|address, bytes| shim.check_range(address, bytes, true))?;
        }
        let batch = Batch {
            operations: operations.into(),
            context: self.context,
        };
        Ok(Op::Batch(batch.into()))
    }
}

fn issue(
    shim: &'static Shim,
    stream: StreamId,
    count: u32,
    operations: In<Operation>,
    flags: u32,
) -> Result {
    let context = shim
        .primary_context(shim.current_device()?.ordinal as i32)?
        .bits();
    shim.issue(
        stream,
        BatchRecord {
            context,
            count,
            operations,
            flags,
        }
        .read(shim)?,
    )
}

fn issue_one(shim: &'static Shim, stream: StreamId, operation: Operation) -> Result {
    issue(shim, stream, 1, In::pointing_at(&[operation]), 0)
}

calls! {
    fn gsDrvStreamWaitValue32(shim, stream: StreamId, address: usize, value: u32, flags: u32) {
        issue_one(shim, stream, Operation::new(WAIT_32, address, value.into(), flags))
    }

    fn gsDrvStreamWaitValue64(shim, stream: StreamId, address: usize, value: u64, flags: u32) {
        issue_one(shim, stream, Operation::new(WAIT_64, address, value, flags))
    }

    fn gsDrvStreamWriteValue32(shim, stream: StreamId, address: usize, value: u32, flags: u32) {
        issue_one(shim, stream, Operation::new(WRITE_32, address, value.into(), flags))
    }

    fn gsDrvStreamWriteValue64(shim, stream: StreamId, address: usize, value: u64, flags: u32) {
        issue_one(shim, stream, Operation::new(WRITE_64, address, value, flags))
    }

    fn gsDrvStreamBatchMemOp(shim, stream: StreamId, count: u32, list: In<Operation>, flags: u32) {
        issue(shim, stream, count, list, flags)
    }
}
