//! Work that a queue holds back, behind a step that only the host can take.
//!
//! SYCL's host tasks share one thread and cannot add work in their own place. So such a step runs on
//! a thread of its own, which then passes on all that was issued behind it, and ends.

use crate::error::{Error, Result};
use crate::lock::lock;
use crate::thread;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

type Step = Box<dyn FnOnce() -> Result + Send>;

pub struct Backlog<Direct> {
    /// The way to the device that passes the backlog by.
    direct: Arc<Direct>,
    steps: Arc<Steps>,
}

/// All that the thread owns. It may end while the process exits, too late to destroy a queue.
#[derive(Default)]
struct Steps {
    /// Changes only under the lock.
    is_active: AtomicBool,
    state: Mutex<State>,
    emptied: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Step>,
    /// The first since the program last asked.
    error: Option<Error>,
}

impl<Direct: Send + Sync + 'static> Backlog<Direct> {
    pub fn new(direct: Direct) -> Self {
        Self {
            direct: Arc::new(direct),
            steps: Arc::default(),
        }
    }

    pub fn is_active(&self) -> bool {
        self.steps.is_active.load(SeqCst)
    }

    pub fn push(&self, step: impl FnOnce(&Arc<Direct>) -> Result + Send + 'static) -> Result {
        let mut state = lock(&self.steps.state);
        if !self.is_active() {
            let steps = self.steps.clone();
            let builder = std::thread::Builder::new().name("graphshift".into());
            builder
                .spawn(move || steps.work())
                .map_err(|_| Error::OperatingSystem)?;
            self.steps.is_active.store(true, SeqCst);
        }
        let direct = self.direct.clone();
        state.waiting.push_back(Box::new(move || step(&direct)));
        Ok(())
    }

    /// Returns once the device has been given everything.
    pub fn wait(&self) {
        let Steps { emptied, state, .. } = &*self.steps;
        let state = emptied.wait_while(lock(state), |_| self.is_active());
        drop(state.unwrap_or_else(PoisonError::into_inner));
    }

    pub fn take_error(&self) -> Result {
        lock(&self.steps.state).error.take().map_or(Ok(()), Err)
    }
}

impl Steps {
    fn work(&self) {
        while let Some(step) = self.next() {
            let outcome = catch_unwind(AssertUnwindSafe(step));
            if let Err(error) = outcome.unwrap_or(Err(Error::Unknown)) {
                lock(&self.state).error.get_or_insert(error);
            }
            thread::run_deferred();
        }
    }

    fn next(&self) -> Option<Step> {
        let mut state = lock(&self.state);
        let next = state.waiting.pop_front();
        if next.is_none() {
            self.is_active.store(false, SeqCst);
            self.emptied.notify_all();
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thread_owns_no_queue_once_it_has_been_awaited() {
        for _ in 0..100 {
            let backlog = Backlog::new(());
            let queue = Arc::downgrade(&backlog.direct);
            backlog.push(|_| Ok(())).unwrap();
            backlog.wait();
            drop(backlog);
            assert_eq!(queue.strong_count(), 0);
        }
    }
}
