//! How a command ends.

use crate::present::report::{FileReport, FileStatus};

/// How a command ended. One that could not do its job returns an error instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done,
    NeedsPerson,
}

impl Status {
    pub fn of(reports: &[FileReport]) -> Status {
        let is_left = reports
            .iter()
            .any(|report| report.status() == FileStatus::NeedsPerson);
        if is_left {
            Status::NeedsPerson
        } else {
            Status::Done
        }
    }
}
