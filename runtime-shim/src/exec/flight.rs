//! The launches of an executable graph that may still be running.

use crate::queue::{Queue, Ticket};
use std::sync::Arc;

/// The latest launch. Launches of one graph run in order, so it ends after all others.
#[derive(Default)]
pub struct Flight(pub Option<(Arc<Queue>, Ticket)>);

impl Flight {
    pub fn unfinished(&self) -> Option<&(Arc<Queue>, Ticket)> {
        self.0.as_ref().filter(|it| !it.0.has_finished(it.1))
    }

    /// Drops `resource` once no launch can be using it.
    pub fn retire(&self, resource: impl Send + 'static) {
        if let Some((queue, ticket)) = self.unfinished() {
            queue.retire(*ticket, resource);
        }
    }
}
