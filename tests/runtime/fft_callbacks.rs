//! cuFFT's load and store callbacks. The numbers are those of CUDA 13.0 on an H100.

use crate::support::{build, program, repository, run};

#[test]
fn callbacks_see_cufft_s_offsets_and_replay() {
    let built = build(repository("tests/runtime/fft_callbacks"), &[]);
    assert_eq!(
        run(&mut program(built)).exits(0).stdout,
        "set: 0 0\n\
         powers (0): 484 25.96 2 74.04 0 36 23.31 36 0.69 36\n\
         strided (0): 11 2 -8 -9 -9 0 -2 3 -1 2 51 3 -8 -4 -3 -1 -4 10 0 2\n\
         cleared: 0\n\
         plain (0): -1 2 -4 -5 -5 0 2 -1 -1 2 3 3 -4 0 1 -1 0 6 0 2\n\
         shared size: 0\n\
         two replays in place (0): 12 -8 12 -12 12 16 20 -4 8 16 40 -8 64 -8 40 0\n\
         padded rows (0): 5 0 -6 3 -1 0 28 0 -2 6 -4 0\n\
         back (0): -1 1 4 4.5 6.5 7.5 9.5 12.5\n\
        "
    );
}
