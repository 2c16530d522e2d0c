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

type Step<Direct> = Box<dyn FnOnce(&Direct) -> Result + Send>;

pub struct Backlog<Direct> {
    /// The way to the device that passes the backlog by.
    direct: Direct,
    /// Changes only under the lock.
    is_active: AtomicBool,
    state: Mutex<State<Direct>>,
    emptied: Condvar,
}

struct State<Direct> {
    steps: VecDeque<Step<Direct>>,
    /// The first since the program last asked.
    error: Option<Error>,
}

impl<Direct: Send + Sync + 'static> Backlog<Direct> {
    pub fn new(direct: Direct) -> Self {
        Self {
            direct,
            is_active: AtomicBool::new(false),
            state: Mutex::new(State {
                steps: VecDeque::new(),
                error: None,
            }),
            emptied: Condvar::new(),
        }
    }

    pub fn is_active(&self) -> bool {
        self.is_active.load(SeqCst)
    }

    pub fn push(self: &Arc<Self>, step: Step<Direct>) -> Result {
        let mut state = lock(&self.state);
        if !self.is_active() {
            let backlog = self.clone();
            let builder = std::thread::Builder::new().name("graphshift".into());
            builder
                .spawn(move || backlog.work())
                .map_err(|_| Error::OperatingSystem)?;
            self.is_active.store(true, SeqCst);
        }
        state.steps.push_back(step);
        Ok(())
    }

    fn work(&self) {
        while let Some(step) = self.next() {
            let outcome = catch_unwind(AssertUnwindSafe(|| step(&self.direct)));
            if let Err(error) = outcome.unwrap_or(Err(Error::Unknown)) {
                lock(&self.state).error.get_or_insert(error);
            }
            thread::run_deferred();
        }
    }

    fn next(&self) -> Option<Step<Direct>> {
        let mut state = lock(&self.state);
        let next = state.steps.pop_front();
        if next.is_none() {
            self.is_active.store(false, SeqCst);
            self.emptied.notify_all();
        }
        next
    }

    /// Returns once the device has been given everything.
    pub fn wait(&self) {
        let state = self
            .emptied
            .wait_while(lock(&self.state), |_| self.is_active());
        drop(state.unwrap_or_else(PoisonError::into_inner));
    }

    pub fn take_error(&self) -> Result {
        lock(&self.state).error.take().map_or(Ok(()), Err)
    }
}
