use super::*;
use crate::layout::measured::*;

/// `offset_of!` does not reach into an enum.
#[test]
fn commands_have_the_layout_of_the_back_ends() {
    extern "C" fn work(_: *mut std::ffi::c_void, _: *mut std::ffi::c_void) {}
    macro_rules! check {
        ($($variant:ident = $record:ident { $($field:tt: $member:ident = $value:expr),* })*) => {$(
            let whole = Command::$variant { $($field: $value),* };
            if let Command::$variant { $($field: $member),* } = &whole {
                let start = &raw const whole as usize + command::as_;
                $(assert_eq!(&raw const *$member as usize - start, $record::$member);)*
            }
        )*};
    }
    let shape = KernelLaunch {
        grid: [0; 3],
        block: [0; 3],
        shared_bytes: 0,
        arguments: 0,
        device_arguments: 0,
        argument_bytes: 0,
        context: KernelContext::default(),
        steering: Steering::default(),
    };
    let rows = Rows {
        address: 0,
        row_pitch: 0,
        slice_pitch: 0,
    };
    check! {
        Kernel = kernel_command { submit: submit = 0, launch: launch = shape }
        Copy = copy_command { to: to = 0, from: from = 0, bytes: bytes = 0 }
        CopyRows = copy_rows_command {
            to: to = rows, from: from = rows, extent: width = [0; 3], on_device: on_device = true
        }
        Fill = fill_command {
            address: address = 0, pitch: pitch = 0, width: width = 0, height: height = 0,
            value: value = 0, element_bytes: element_bytes = 0
        }
        Host = host_command { 0: function = Callback::once(|| ()) }
        Cleanup = host_command { 0: function = Callback::once(|| ()) }
        Latch = latch_command {
            condition: condition = 0, outer_gate: outer_gate = 0, outer_body: outer_body = 0,
            is_switch: is_switch = true
        }
        HandlerWork = work_command { run: run = work, data: data = 0 }
        QueueWork = work_command { run: run = work, data: data = 0 }
    }
}
