//! The copies that name an array's bytes by row and column.

use crate::error::{Error, Result, require, require_or};
use crate::handle::{ArrayId, StreamId};
use crate::op::transfer::Direction::{DeviceToDevice, DeviceToHost, HostToDevice};
use crate::op::transfer::{Direction, Place, Side, Transfer};
use crate::shim::Shim;

pub fn array_side(shim: &Shim, handle: ArrayId, position: [usize; 3]) -> Result<Side> {
    Ok(Side::in_array(handle, &shim.array(handle)?, position))
}

fn pointer_side(address: usize, pitch: usize) -> Side {
    Side::pitched(Place::Address(address), pitch)
}

fn copy_rows(
    shim: &'static Shim,
    [to, from]: [Side; 2],
    [width, height]: [usize; 2],
    kind: u32,
    stream: Option<StreamId>,
) -> Result {
    let direction = Direction::from_code(kind)?;
    let holds_row = |side: &Side| side.array.is_some() || width <= side.pitch;
    require_or(
        height <= 1 || (holds_row(&to) && holds_row(&from)),
        Error::InvalidPitch,
    )?;
    let [to, from] = [to, from].map(|side| match holds_row(&side) {
        true => side,
        false => Side {
            pitch: width,
            ..side
        },
    });
    let extent = [width, height, 1];
    shim.copy(
        Transfer {
            to,
            from,
            extent,
            direction,
        },
        stream,
    )
}

/// Copies bytes that run on from the end of an array's row to the start of the next.
fn copy_run(
    shim: &'static Shim,
    mut sides: [Side; 2],
    mut bytes: usize,
    kind: u32,
    stream: Option<StreamId>,
) -> Result {
    for side in &sides {
        if let (Some(array), [x, y, _]) = (side.array, side.position) {
            let [row, rows, _] = array.size;
            require(x < row && y < rows && bytes <= (rows - y) * row - x)?;
        }
    }
    while bytes != 0 {
        let rows = || {
            sides
                .iter()
                .filter_map(|side| Some((side.array?.size[0], side.position[0])))
        };
        let width = rows().map(|(row, x)| row - x).fold(bytes, usize::min);
        let height = if rows().all(|(row, _)| row == width) {
            bytes / width
        } else {
            1
        };
        for side in sides.iter_mut().filter(|side| side.array.is_none()) {
            side.pitch = width;
        }
        copy_rows(shim, sides, [width, height], kind, stream)?;
        let done = width * height;
        bytes -= done;
        for side in &mut sides {
            match (side.array, &mut side.place) {
                (Some(array), _) => {
                    let ([x, y, _], row) = (side.position, array.size[0]);
                    side.position = [(x + done) % row, y + (x + done) / row, 0];
                }
                (None, Place::Address(address)) => *address += done,
                (None, Place::Variable(_, offset)) => *offset += done,
            }
        }
    }
    Ok(())
}

/// A place in an array's first row, which the driver's linear copies do not leave.
fn in_first_row(shim: &Shim, handle: ArrayId, offset: usize) -> Result<Side> {
    require(handle != ArrayId::NULL)?;
    array_side(shim, handle, [offset, 0, 0])
}

blocking_and_queued! {
    fn gsDrvMemcpyHtoA, gsDrvMemcpyHtoAAsync(to: ArrayId, x: usize, from: usize, bytes: usize)
    |shim, stream| {
        let sides = [in_first_row(shim, to, x)?, pointer_side(from, bytes)];
        copy_rows(shim, sides, [bytes, 1], HostToDevice as u32, stream)
    }

    fn gsDrvMemcpyAtoH, gsDrvMemcpyAtoHAsync(to: usize, from: ArrayId, x: usize, bytes: usize)
    |shim, stream| {
        let sides = [pointer_side(to, bytes), in_first_row(shim, from, x)?];
        copy_rows(shim, sides, [bytes, 1], DeviceToHost as u32, stream)
    }

    fn gsMemcpy2DToArray, gsMemcpy2DToArrayAsync(
        to: ArrayId, x: usize, y: usize, from: usize, pitch: usize, width: usize, height: usize,
        kind: u32,
    ) |shim, stream| {
        let sides = [array_side(shim, to, [x, y, 0])?, pointer_side(from, pitch)];
        copy_rows(shim, sides, [width, height], kind, stream)
    }

    fn gsMemcpy2DFromArray, gsMemcpy2DFromArrayAsync(
        to: usize, pitch: usize, from: ArrayId, x: usize, y: usize, width: usize, height: usize,
        kind: u32,
    ) |shim, stream| {
        let sides = [pointer_side(to, pitch), array_side(shim, from, [x, y, 0])?];
        copy_rows(shim, sides, [width, height], kind, stream)
    }

    fn gsMemcpyToArray, gsMemcpyToArrayAsync(
        to: ArrayId, x: usize, y: usize, from: usize, bytes: usize, kind: u32,
    ) |shim, stream| {
        let sides = [array_side(shim, to, [x, y, 0])?, pointer_side(from, 0)];
        copy_run(shim, sides, bytes, kind, stream)
    }

    fn gsMemcpyFromArray, gsMemcpyFromArrayAsync(
        to: usize, from: ArrayId, x: usize, y: usize, bytes: usize, kind: u32,
    ) |shim, stream| {
        let sides = [pointer_side(to, 0), array_side(shim, from, [x, y, 0])?];
        copy_run(shim, sides, bytes, kind, stream)
    }
}

calls! {
    fn gsDrvMemcpyDtoA(shim, to: ArrayId, x: usize, from: usize, bytes: usize) {
        let sides = [in_first_row(shim, to, x)?, pointer_side(from, bytes)];
        copy_rows(shim, sides, [bytes, 1], DeviceToDevice as u32, None)
    }

    fn gsDrvMemcpyAtoD(shim, to: usize, from: ArrayId, x: usize, bytes: usize) {
        let sides = [pointer_side(to, bytes), in_first_row(shim, from, x)?];
        copy_rows(shim, sides, [bytes, 1], DeviceToDevice as u32, None)
    }

    fn gsDrvMemcpyAtoA(shim, to: ArrayId, to_x: usize, from: ArrayId, x: usize, bytes: usize) {
        let sides = [in_first_row(shim, to, to_x)?, in_first_row(shim, from, x)?];
        copy_rows(shim, sides, [bytes, 1], DeviceToDevice as u32, None)
    }

    fn gsMemcpy2DArrayToArray(
        shim, to: ArrayId, to_x: usize, to_y: usize, from: ArrayId, x: usize, y: usize,
        width: usize, height: usize, kind: u32,
    ) {
        let sides = [array_side(shim, to, [to_x, to_y, 0])?, array_side(shim, from, [x, y, 0])?];
        copy_rows(shim, sides, [width, height], kind, None)
    }

    fn gsMemcpyArrayToArray(
        shim, to: ArrayId, to_x: usize, to_y: usize, from: ArrayId, x: usize, y: usize,
        bytes: usize, kind: u32,
    ) {
        let sides = [array_side(shim, to, [to_x, to_y, 0])?, array_side(shim, from, [x, y, 0])?];
        copy_run(shim, sides, bytes, kind, None)
    }
}
