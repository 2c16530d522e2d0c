//! What the repository stores is what the generators give, and no layout goes unproven.

#[test]
fn the_generated_files_are_up_to_date() {
    let stale = xtask::stale_files().unwrap();
    let paths = Vec::from_iter(stale.into_iter().map(|(path, _)| path));
    assert!(
        paths.is_empty(),
        "{paths:?} are out of date: run `cargo xtask`"
    );
}
