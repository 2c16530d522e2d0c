//! An in-order queue of the back end's, with what must live until its work is done.

mod backlog;
pub mod pace;
mod staging;

use crate::backend::{Command, RawQueue};
use crate::device::Target;
use crate::device::owned::{Block, Marker, NativeGraph, NativeQueue, Promise};
use crate::error::{Error, Result};
use crate::foreign::{Arguments, copy_on_host};
use crate::lock::lock;
use backlog::Backlog;
use pace::Pace;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

pub use staging::{MAX_STAGED_BYTES, ORDER_LIST_BYTES};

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
    grid_state: Option<Block>,
    order_list: Option<Block>,
}

pub struct Queue {
    pub target: &'static Target,
    pub role: Role,
    native: Arc<NativeQueue>,
    backlog: OnceLock<Backlog<Queue>>,
    /// Whether this is how a backlog's thread reaches the device.
    is_direct: bool,
    /// Shared with that way. The process ends, and the work behind a pending wait must not run.
    is_abandoned: Arc<AtomicBool>,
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
        Self::over(Arc::new(NativeQueue { target, raw }), role)
    }

    /// Another that gives its work to the same queue of the back end's, and holds back only its own.
    pub fn beside(&self, role: Role) -> Self {
        Self::over(self.native.clone(), role)
    }

    fn over(native: Arc<NativeQueue>, role: Role) -> Self {
        Self {
            target: native.target,
            role,
            native,
            backlog: OnceLock::new(),
            is_direct: false,
            is_abandoned: Arc::default(),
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

    fn is_held(&self) -> bool {
        self.backlog.get().is_some_and(|it| it.is_active())
    }

    /// Calls `step` on another thread once the device has been given all earlier work, and holds later
    /// work back until it returns. It must use only the queue that it gets. Its error is that of the
    /// next wait or query.
    pub fn hold(
        self: &Arc<Self>,
        step: impl FnOnce(&Arc<Self>) -> Result + Send + 'static,
    ) -> Result {
        if self.cannot_hold() {
            let outcome = step(self);
            self.count_submission();
            return outcome;
        }
        self.defer(move |direct| direct.unless_abandoned(|| step(direct)))?;
        self.count_submission();
        Ok(())
    }

    /// Calls `action` once the steps that are held have been taken.
    pub fn in_turn(self: &Arc<Self>, action: impl FnOnce() + Send + 'static) -> Result {
        if !self.is_held() {
            action();
            return Ok(());
        }
        self.hold(|_| {
            action();
            Ok(())
        })
    }

    /// What the program submits by itself would overtake a backlog.
    fn cannot_hold(&self) -> bool {
        self.is_direct || self.exposed.load(Relaxed)
    }

    fn defer(&self, step: impl FnOnce(&Arc<Self>) -> Result + Send + 'static) -> Result {
        let backlog = self.backlog.get_or_init(|| {
            let mut direct = self.beside(self.role);
            (direct.is_direct, direct.is_abandoned) = (true, self.is_abandoned.clone());
            Backlog::new(direct)
        });
        backlog.push(step)
    }

    /// Drops the work that is held back, but for its markers.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, SeqCst);
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(SeqCst)
    }

    fn unless_abandoned(&self, work: impl FnOnce() -> Result) -> Result {
        if self.is_abandoned() { Ok(()) } else { work() }
    }

    /// Returns once nothing is held back.
    pub fn release(&self) {
        if let Some(backlog) = self.backlog.get() {
            backlog.wait();
        }
    }

    fn held_error(&self) -> Result {
        self.backlog.get().map_or(Ok(()), |it| it.take_error())
    }

    /// Returns the address of the queue as the program sees it.
    pub fn expose(&self) -> usize {
        self.release();
        self.exposed.store(true, Relaxed);
        self.target.backend().expose_queue(self.native.raw)
    }

    pub fn wraps(&self, own_queue: usize) -> bool {
        self.target.backend().wraps(self.native.raw, own_queue)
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
        let limits = match self.target.backend().has_host_work(self.native.raw) {
            true => &pace::BEHIND_HOST,
            false => &pace::ON_DEVICE,
        };
        if unseen >= limits.stride() {
            self.last_paced.store(ticket, Relaxed);
            self.look_for_progress();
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
        if self.is_held() {
            return self.submit_later(*command, name());
        }
        let outcome = self.target.backend().submit(self.native.raw, command);
        self.count_submission();
        Ok(outcome.map_err(|mut fault| {
            if let Some(name) = name() {
                let device = self.target.info.name();
                fault.message = format!("{name} cannot run on {device}: {}", fault.message);
            }
            fault
        })?)
    }

    fn submit_later(&self, mut command: Command, name: Option<String>) -> Result {
        let mut arguments = None;
        if let Command::Kernel { launch, .. } = &mut command {
            let copy = arguments.insert(Arguments::zeroed(launch.argument_bytes));
            let copy = copy.bytes_mut().as_mut_ptr() as usize;
            copy_on_host(copy, launch.arguments, launch.argument_bytes);
            launch.arguments = copy;
        }
        self.defer(move |direct| {
            let _kept = arguments;
            direct.unless_abandoned(|| direct.submit_as(&command, || name))
        })?;
        self.count_submission();
        Ok(())
    }

    pub fn launch(&self, graph: &NativeGraph) -> Result {
        let raw = graph.raw;
        let launch = move |on: &Self| Ok(on.target.backend().launch_graph(on.native.raw, raw)?);
        match self.is_held() {
            true => self.defer(move |direct| direct.unless_abandoned(|| launch(direct)))?,
            false => launch(self)?,
        }
        self.count_submission();
        Ok(())
    }

    pub fn mark(&self, timed: bool) -> Result<Marker> {
        if !self.is_held() {
            let raw = self.target.backend().mark(self.native.raw, timed)?;
            return Ok(Marker::placed(self.target, raw));
        }
        let promise = Promise::default();
        let marker = Marker::promised(self.target, promise.clone());
        self.defer(move |direct| {
            // Streams that follow it must not go on either.
            let placed = match direct.is_abandoned() {
                true => Err(Error::ShuttingDown),
                false => direct.mark(timed),
            };
            let _ = promise.set(placed);
            Ok(())
        })?;
        Ok(marker)
    }

    pub fn follow(&self, marker: &Marker) -> Result {
        if self.is_held() || !(marker.is_placed() || self.cannot_hold()) {
            let marker = marker.share();
            self.next_ticket();
            return self.defer(move |direct| {
                if marker
                    .raw()
                    .is_err_and(|error| error == Error::ShuttingDown)
                {
                    direct.abandon();
                }
                direct.follow(&marker)
            });
        }
        Ok(self
            .target
            .backend()
            .follow(self.native.raw, marker.raw()?)?)
    }

    /// Makes later work wait for a queue that the program does not know, and takes on its errors.
    pub fn join(self: &Arc<Self>, lane: &Arc<Self>) -> Result {
        self.follow(&lane.mark(false)?)?;
        if !self.is_held() {
            return lane.held_error();
        }
        let lane = lane.clone();
        self.hold(move |_| lane.held_error())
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
        self.release();
        let outcome = self.target.backend().wait_queue(self.native.raw);
        self.note_finished(ticket);
        let held = self.held_error();
        outcome?;
        held
    }

    pub fn is_done(&self) -> Result<bool> {
        let ticket = self.ticket();
        let done = !self.is_held() && self.target.backend().queue_done(self.native.raw)?;
        if done {
            self.note_finished(ticket);
            self.held_error()?;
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

    /// Learns what has finished, and marks the rest so that a later look can tell.
    pub fn look_for_progress(&self) {
        self.retire(self.ticket(), ());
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
