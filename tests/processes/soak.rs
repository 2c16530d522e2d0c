//! Resident memory stays flat.

use crate::support::{self, Ran};
use crate::{input, start};

const ROUNDS: &str = "12000";
/// Over the last three quarters of the rounds, so a loss of 700 bytes in each shows. What may be
/// queued at one time takes up to 5 MB.
const MAX_GROWTH_KILOBYTES: u64 = 6 << 10;

/// Checks the sizes that a program printed, in units of `kilobytes`. The first that counts is `warm`.
fn check_flat(ran: &Ran, kilobytes: u64, warm: usize) {
    let sizes = ran.stdout.split_whitespace().flat_map(str::parse::<u64>);
    let sizes: Vec<u64> = sizes.skip(warm).map(|size| size * kilobytes).collect();
    assert!(sizes.len() >= 4, "{ran}");
    let most = sizes.iter().max().unwrap();
    assert!(most - sizes[0] <= MAX_GROWTH_KILOBYTES, "{ran}");
}

#[test]
fn a_graph_replays_in_the_same_memory() {
    let program = support::build(input("replay-leak"), &[]);
    for replay in ["auto", "eager"] {
        let ran = start(&program, "200 400", &[("GRAPHSHIFT_REPLAY", replay)]);
        check_flat(&ran.exits(0), 1024, 1);
    }
}

#[test]
fn streams_that_are_awaited_through_an_event_are_freed() {
    let program = support::build(input("stream-event-leak"), &[]);
    check_flat(&start(&program, "", &[]).exits(0), 1024, 1);
}

#[test]
fn no_loop_of_launches_updates_or_handles_grows() {
    let program = support::build(input("soak"), &[]);
    let loops = start(&program, "", &[]).exits(0).stdout;
    assert!(loops.lines().count() >= 20, "{loops}");
    for name in loops.lines() {
        check_flat(
            &start(&program, &format!("{name} {ROUNDS}"), &[]).exits(0),
            1,
            0,
        );
    }
}
