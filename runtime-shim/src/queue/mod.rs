//! An in-order queue of the back end's, with what must live until its work is done.

pub mod pace;
mod staging;

use crate::backend::{Command, RawQueue};
use crate::device::Target;
use crate::device::owned::{Block, Marker, NativeGraph};
use crate::error::Result;
use crate::lock::lock;
use pace::Pace;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};

pub use staging::MAX_STAGED_BYTES;

/// How a queue is ordered with its device's legacy stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Legacy,
    Blocking,
    NonBlocking,
}

/// Counts a queue's submissions, so that finished work is known without asking the device.
pub type Ticket = u64;

struct Retired {
    ticket: Ticket,
    marker: Marker,
    _resource: Box<dyn Send>,
}

/// See `staging.rs`.
#[derive(Default)]
struct Staging {
    filling: Option<Block>,
    used: usize,
    last_use: Ticket,
    full: VecDeque<(Block, Marker)>,
    argument_buffer: Option<Block>,
}

pub struct Queue {
    pub target: &'static Target,
    pub role: Role,
    raw: RawQueue,
    submitted: AtomicU64,
    completed: AtomicU64,
    /// The program can submit to it without the runtime knowing, so the counts prove nothing.
    exposed: AtomicBool,
    /// The last of the legacy queue's work that this one follows, and the reverse.
    pub legacy_followed: AtomicU64,
    pub followed_by_legacy: AtomicU64,
    staging: Mutex<Staging>,
    retired: Mutex<VecDeque<Retired>>,
    pace: Pace,
    last_paced: AtomicU64,
}

impl Queue {
    pub fn new(target: &'static Target, raw: RawQueue, role: Role) -> Self {
        Self {
            target,
            role,
            raw,
            submitted: AtomicU64::new(0),
            completed: AtomicU64::new(0),
            exposed: AtomicBool::new(false),
            legacy_followed: AtomicU64::new(0),
            followed_by_legacy: AtomicU64::new(0),
            staging: Mutex::default(),
            retired: Mutex::default(),
            pace: Pace::default(),
            last_paced: AtomicU64::new(0),
        }
    }

    /// Returns the address of the queue as the program sees it.
    pub fn expose(&self) -> usize {
        self.exposed.store(true, Relaxed);
        self.target.backend().expose_queue(self.raw)
    }

    pub fn wraps(&self, own_queue: usize) -> bool {
        self.target.backend().wraps(self.raw, own_queue)
    }

    pub fn ticket(&self) -> Ticket {
        self.submitted.load(SeqCst)
    }

    fn finished(&self) -> Ticket {
        self.completed.load(SeqCst)
    }

    pub fn has_finished(&self, ticket: Ticket) -> bool {
        self.finished() >= ticket
    }

    pub fn may_be_busy(&self) -> bool {
        self.exposed.load(Relaxed) || !self.has_finished(self.ticket())
    }

    /// Counts work that has just been submitted, and may wait for the device to catch up.
    pub fn count_submission(&self) -> Ticket {
        let ticket = self.next_ticket();
        let unseen = ticket.saturating_sub(self.last_paced.load(Relaxed).max(self.finished()));
        if unseen >= pace::BEHIND_HOST.stride() {
            self.keep_pace(ticket, unseen);
        }
        ticket
    }

    fn keep_pace(&self, ticket: Ticket, unseen: u64) {
        let limits = match self.target.backend().has_host_work(self.raw) {
            true => &pace::BEHIND_HOST,
            false => &pace::ON_DEVICE,
        };
        if unseen >= limits.stride() {
            self.last_paced.store(ticket, Relaxed);
            self.retire(ticket, ());
            self.pace.keep(limits, || {
                self.drop_what_is_due();
                ticket.saturating_sub(self.finished())
            });
        }
    }

    fn next_ticket(&self) -> Ticket {
        self.submitted.fetch_add(1, SeqCst) + 1
    }

    pub fn submit(&self, command: &Command) -> Result {
        self.submit_as(command, || None)
    }

    /// `name` says what failed, if it does.
    pub fn submit_as(&self, command: &Command, name: impl FnOnce() -> Option<String>) -> Result {
        let outcome = self.target.backend().submit(self.raw, command);
        self.count_submission();
        Ok(outcome.map_err(|mut fault| {
            if let Some(name) = name() {
                let device = self.target.info.name();
                fault.message = format!("{name} cannot run on {device}: {}", fault.message);
            }
            fault
        })?)
    }

    pub fn launch(&self, graph: &NativeGraph) -> Result {
        self.target.backend().launch_graph(self.raw, graph.raw)?;
        self.count_submission();
        Ok(())
    }

    pub fn mark(&self, timed: bool) -> Result<Marker> {
        Ok(Marker {
            target: self.target,
            raw: self.target.backend().mark(self.raw, timed)?,
        })
    }

    pub fn follow(&self, marker: &Marker) -> Result {
        Ok(self.target.backend().follow(self.raw, marker.raw)?)
    }

    /// Makes later work wait for what `other` holds now, unless that is no newer than `followed`.
    pub fn catch_up_with(&self, other: &Self, followed: &AtomicU64) -> Result {
        let ticket = other.ticket();
        let is_new = ticket > followed.load(Relaxed) || other.exposed.load(Relaxed);
        if is_new && other.may_be_busy() && !std::ptr::eq(self, other) {
            self.follow(&other.mark(false)?)?;
            followed.store(ticket, Relaxed);
        }
        Ok(())
    }

    pub fn wait(&self) -> Result {
        let ticket = self.ticket();
        let outcome = self.target.backend().wait_queue(self.raw);
        self.note_finished(ticket);
        Ok(outcome?)
    }

    pub fn is_done(&self) -> Result<bool> {
        let ticket = self.ticket();
        let done = self.target.backend().queue_done(self.raw)?;
        if done {
            self.note_finished(ticket);
        }
        Ok(done)
    }

    pub fn note_finished(&self, ticket: Ticket) {
        self.completed.fetch_max(ticket, SeqCst);
        let mut retired = lock(&self.retired);
        while retired.front().is_some_and(|first| first.ticket <= ticket) {
            retired.pop_front();
        }
    }

    /// Drops `resource` once the work up to `ticket` is done.
    pub fn retire(&self, ticket: Ticket, resource: impl Send + 'static) {
        if self.has_finished(ticket) && !self.exposed.load(Relaxed) {
            return;
        }
        // Taken first, so that it covers nothing that another thread submits behind the marker.
        let ticket = self.next_ticket();
        // Work that cannot be marked has failed, and uses nothing any more.
        let Ok(marker) = self.mark(false) else { return };
        // Polling keeps the list short in a program that never waits for this queue.
        self.drop_what_is_due();
        lock(&self.retired).push_back(Retired {
            ticket,
            marker,
            _resource: Box::new(resource),
        });
    }

    fn drop_what_is_due(&self) {
        while let Some(ticket) = self.oldest_retirement_due() {
            self.note_finished(ticket);
        }
    }

    fn oldest_retirement_due(&self) -> Option<Ticket> {
        let retired = lock(&self.retired);
        let oldest = retired.front()?;
        (oldest.marker.is_done() != Ok(false)).then_some(oldest.ticket)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.target.backend().destroy_queue(self.raw);
    }
}
