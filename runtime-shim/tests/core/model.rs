//! Random sequences of calls, checked against a simple model: every node runs once in each launch,
//! after its dependencies, with the arguments of its snapshot. Destroyed handles stay in play.

use crate::support::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use std::collections::LinkedList;

#[derive(Clone)]
enum Work {
    Kernel(u32),
    Host(u32),
    Empty,
    /// Writes a word and waits for it, which holds back all later work.
    Batch,
    Child(Graph),
}

#[derive(Clone)]
struct Node {
    handle: gsGraphNode_t,
    work: Work,
    after: Vec<gsGraphNode_t>,
    enabled: bool,
}

#[derive(Clone, Default)]
struct Graph(Vec<Node>);

/// Values that a launch notes, each with those that must come before it.
type Run = Vec<(u32, Vec<u32>)>;

impl Graph {
    fn position(&self, handle: gsGraphNode_t) -> Option<usize> {
        self.0.iter().position(|node| node.handle == handle)
    }

    fn size(&self) -> usize {
        let size = |node: &Node| match &node.work {
            Work::Child(child) => 1 + child.size(),
            _ => 1,
        };
        self.0.iter().map(size).sum()
    }

    /// `None` if there is a cycle.
    fn run(&self, before_all: &[u32]) -> Option<Run> {
        let mut done: Vec<Option<Vec<u32>>> = vec![None; self.0.len()];
        let mut run = Run::new();
        for _ in 0..self.0.len() {
            let (index, earlier) = self.0.iter().enumerate().find_map(|(index, node)| {
                let earlier = node
                    .after
                    .iter()
                    .map(|&it| done[self.position(it)?].clone());
                let earlier = earlier.collect::<Option<Vec<_>>>();
                Some((index, earlier.filter(|_| done[index].is_none())?))
            })?;
            let mut before = [earlier.concat(), before_all.to_vec()].concat();
            before.sort();
            before.dedup();
            let own = match &self.0[index].work {
                &Work::Kernel(value) | &Work::Host(value) if self.0[index].enabled => {
                    vec![(value, before.clone())]
                }
                Work::Child(child) => child.run(&before)?,
                _ => vec![],
            };
            before.extend(own.iter().map(|it| it.0));
            done[index] = Some(before);
            run.extend(own);
        }
        Some(run)
    }

    fn same_shape(&self, other: &Self) -> bool {
        let after = |graph: &Self, node: &Node| -> Vec<_> {
            node.after.iter().map(|&it| graph.position(it)).collect()
        };
        self.0.len() == other.0.len()
            && self.0.iter().zip(&other.0).all(|(a, b)| {
                after(self, a) == after(other, b)
                    && match (&a.work, &b.work) {
                        (Work::Child(a), Work::Child(b)) => a.same_shape(b),
                        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
                    }
            })
    }
}

#[derive(Clone, Copy, Debug)]
enum Verb {
    Create,
    AddKernel,
    AddChain,
    AddHost,
    AddEmpty,
    AddBatch,
    AddChild,
    AddEdge,
    RemoveEdge,
    DestroyNode,
    Set,
    Clone,
    Destroy,
    Instantiate,
    ExecSet,
    Switch,
    Update,
    Launch,
    DestroyExec,
    Synchronize,
}

thread_local! {
    static LOG: Log = Log::default();
}

/// Any thread may run it.
extern "C" fn note_on_host(note: *mut c_void) {
    let (log, value) = unsafe { *note.cast::<(*const Log, u32)>() };
    unsafe { &*log }.push(value);
}

#[derive(Default)]
struct World {
    graphs: Vec<(gsGraph_t, Option<Graph>)>,
    /// With the graph that each was made from.
    execs: Vec<(gsGraphExec_t, Option<Graph>, usize)>,
    nodes: Vec<gsGraphNode_t>,
    /// The legacy stream and blocking ones, used by turns so that launches have one order.
    streams: Vec<gsStream_t>,
    launches: Vec<Run>,
    last_value: u32,
    word: usize,
    /// Whether kernel nodes are cooperative, and so on a CPU wait for their turn.
    is_cooperative: bool,
    host_notes: LinkedList<(*const Log, u32)>,
}

#[track_caller]
fn expect(status: u32, valid: bool) -> bool {
    assert_eq!(status, u32::from(!valid));
    valid
}

impl World {
    /// Mostly a node of `graph`, and sometimes any that has ever been.
    fn pick(&self, graph: &Option<Graph>, choice: Index) -> gsGraphNode_t {
        match graph {
            Some(graph) if !graph.0.is_empty() && !choice.index(100).is_multiple_of(10) => {
                choice.get(&graph.0).handle
            }
            _ => *choice.get(&self.nodes),
        }
    }

    fn live_node(&mut self, handle: gsGraphNode_t) -> Option<&mut Node> {
        let graphs = self.graphs.iter_mut().filter_map(|it| it.1.as_mut());
        graphs
            .flat_map(|it| &mut it.0)
            .find(|node| node.handle == handle)
    }

    fn add(&mut self, index: usize, after: Vec<gsGraphNode_t>, verb: Verb, child: usize) {
        self.last_value += 1;
        let (value, mut handle) = (self.last_value, null_mut());
        let (graph, list, count) = (self.graphs[index].0, after.as_ptr(), after.len());
        let (status, work) = match verb {
            Verb::AddEmpty => (
                status!(gsGraphAddEmptyNode(&mut handle, graph, list, count)),
                Some(Work::Empty),
            ),
            Verb::AddBatch => {
                use GSstreamBatchMemOpType::*;
                let kinds = [
                    GS_STREAM_MEM_OP_WRITE_VALUE_32,
                    GS_STREAM_MEM_OP_WAIT_VALUE_32,
                ];
                let mut operations = kinds.map(|kind| on_word(kind, self.word, value));
                let batch = batch_of(&mut operations);
                (
                    status!(gsDrvGraphAddBatchMemOpNode(
                        &mut handle,
                        graph,
                        list,
                        count,
                        &batch
                    )),
                    Some(Work::Batch),
                )
            }
            Verb::AddHost => {
                self.host_notes
                    .push_back((LOG.with(std::ptr::from_ref), value));
                let host = gsHostNodeParams {
                    fn_: Some(note_on_host),
                    userData: std::ptr::from_mut(self.host_notes.back_mut().unwrap()).cast(),
                };
                (
                    status!(gsGraphAddHostNode(&mut handle, graph, list, count, &host)),
                    Some(Work::Host(value)),
                )
            }
            Verb::AddChild => {
                let (child, model) = self.graphs[child].clone();
                (
                    status!(gsGraphAddChildGraphNode(
                        &mut handle,
                        graph,
                        list,
                        count,
                        child
                    )),
                    model.map(Work::Child),
                )
            }
            _ => with_note(value, |params| {
                (
                    status!(gsGraphAddKernelNode(
                        &mut handle,
                        graph,
                        list,
                        count,
                        params
                    )),
                    Some(Work::Kernel(value)),
                )
            }),
        };
        let distinct = after.len() < 2 || after[0] != after[1];
        let model = self.graphs[index].1.as_mut();
        let model =
            model.filter(|it| distinct && after.iter().all(|&node| it.position(node).is_some()));
        expect(status, model.is_some() && work.is_some());
        if let (Some(model), Some(work)) = (model, work) {
            if self.is_cooperative && matches!(work, Work::Kernel(_)) {
                let (cooperative, yes) =
                    (gsLaunchAttributeID::gsLaunchAttributeCooperative, [1u64; 8]);
                let set = status!(gsGraphKernelNodeSetAttribute(
                    handle,
                    cooperative,
                    yes.as_ptr().cast()
                ));
                assert_eq!(set, 0);
            }
            model.0.push(Node {
                handle,
                work,
                after,
                enabled: true,
            });
            self.nodes.push(handle);
        }
    }

    fn edit_graph(&mut self, verb: Verb, [first, second, third, fourth]: [Index; 4]) {
        let (index, other) = (
            first.index(self.graphs.len()),
            fourth.index(self.graphs.len()),
        );
        let (graph, model) = self.graphs[index].clone();
        let [a, b] = [second, third].map(|choice| self.pick(&model, choice));
        let size = |index: usize| self.graphs[index].1.as_ref().map_or(0, Graph::size);
        match verb {
            Verb::Create => self
                .graphs
                .push((made!(gsGraphCreate(0)), Some(Graph::default()))),
            Verb::AddChild | Verb::AddChain if size(index) + size(other) > 100 => {}
            // Long enough to span two windows.
            Verb::AddChain => (0..80).for_each(|_| {
                let last = self.graphs[index].1.as_ref().and_then(|it| it.0.last());
                self.add(
                    index,
                    last.map(|it| it.handle).into_iter().collect(),
                    verb,
                    other,
                );
            }),
            Verb::AddKernel | Verb::AddHost | Verb::AddEmpty | Verb::AddBatch | Verb::AddChild => {
                self.add(index, [a, b][..fourth.index(3)].to_vec(), verb, other);
            }
            Verb::AddEdge | Verb::RemoveEdge => {
                let own = model
                    .as_ref()
                    .and_then(|it| it.position(a).and(it.position(b)));
                let after = own.map(|to| &model.as_ref().unwrap().0[to].after);
                if let Verb::AddEdge = verb {
                    let valid = a != b && after.is_some_and(|it| !it.contains(&a));
                    if expect(
                        status!(gsGraphAddDependencies(graph, &a, &b, null(), 1)),
                        valid,
                    ) {
                        self.live_node(b).unwrap().after.push(a);
                    }
                } else {
                    let a = after.and_then(|it| it.first().copied()).unwrap_or(a);
                    let valid = after.is_some_and(|it| it.contains(&a));
                    if expect(
                        status!(gsGraphRemoveDependencies(graph, &a, &b, null(), 1)),
                        valid,
                    ) {
                        self.live_node(b).unwrap().after.retain(|&it| it != a);
                    }
                }
            }
            Verb::DestroyNode => {
                expect(status!(gsGraphDestroyNode(a)), self.live_node(a).is_some());
                for graph in self.graphs.iter_mut().filter_map(|it| it.1.as_mut()) {
                    graph.0.retain(|node| node.handle != a);
                    graph
                        .0
                        .iter_mut()
                        .for_each(|node| node.after.retain(|&it| it != a));
                }
            }
            Verb::Set => {
                self.last_value += 1;
                let value = self.last_value;
                let status = with_note(value, |params| {
                    status!(gsGraphKernelNodeSetParams(a, params))
                });
                let node = self
                    .live_node(a)
                    .filter(|it| matches!(it.work, Work::Kernel(_)));
                if expect(status, node.is_some()) {
                    node.unwrap().work = Work::Kernel(value);
                }
            }
            Verb::Clone => {
                let mut clone = null_mut();
                if expect(status!(gsGraphClone(&mut clone, graph)), model.is_some()) {
                    let mut model = model.unwrap();
                    for node in &mut model.0 {
                        for handle in node.after.iter_mut().chain([&mut node.handle]) {
                            *handle = made!(gsGraphNodeFindInClone(*handle, clone));
                        }
                        self.nodes.push(node.handle);
                    }
                    self.graphs.push((clone, Some(model)));
                }
            }
            Verb::Destroy => {
                _ = expect(
                    status!(gsGraphDestroy(graph)),
                    self.graphs[index].1.take().is_some(),
                )
            }
            _ => {
                let (mut exec, model) = (null_mut(), model.filter(|it| it.run(&[]).is_some()));
                if expect(
                    status!(gsGraphInstantiate(&mut exec, graph, 0)),
                    model.is_some(),
                ) {
                    self.execs.push((exec, model, index));
                }
            }
        }
    }

    fn use_exec(&mut self, verb: Verb, [first, second, third, _]: [Index; 4]) {
        let index = first.index(self.execs.len());
        let (exec, mut model, source) = self.execs[index].clone();
        let handle = self.pick(&model, second);
        let is_live = self.live_node(handle).is_some();
        let mut nodes = model.iter_mut().flat_map(|it| &mut it.0);
        let node =
            nodes.find(|it| is_live && it.handle == handle && matches!(it.work, Work::Kernel(_)));
        match verb {
            Verb::ExecSet => {
                self.last_value += 1;
                let status = with_note(self.last_value, |params| {
                    status!(gsGraphExecKernelNodeSetParams(exec, handle, params))
                });
                if expect(status, node.is_some()) {
                    node.unwrap().work = Work::Kernel(self.last_value);
                }
            }
            Verb::Switch => {
                let enabled = third.index(2) == 1;
                if expect(
                    status!(gsGraphNodeSetEnabled(exec, handle, enabled.into())),
                    node.is_some(),
                ) {
                    node.unwrap().enabled = enabled;
                }
            }
            Verb::Update => {
                let source = [source, second.index(self.graphs.len())][third.index(2)];
                let (graph, new) = self.graphs[source].clone();
                let update = || status!(gsGraphExecUpdate(exec, graph, &mut Default::default()));
                match (&mut model, new.filter(|it| it.run(&[]).is_some())) {
                    (Some(old), Some(new)) if old.same_shape(&new) => {
                        assert_eq!(update(), 0);
                        old.0
                            .iter_mut()
                            .zip(new.0)
                            .for_each(|(old, new)| old.work = new.work);
                    }
                    (Some(old), Some(new)) if old.size() != new.size() => assert_eq!(update(), 910),
                    // The graphs may pair up in an order that the model does not know.
                    (Some(_), Some(_)) => {}
                    _ => assert_eq!(update(), 1),
                }
            }
            Verb::Launch => {
                let turn = self.launches.len() % 2 == 1;
                let stream = if turn {
                    *second.get(&self.streams)
                } else {
                    null_mut()
                };
                expect(status!(gsGraphLaunch(exec, stream)), model.is_some());
                self.launches
                    .extend(model.as_ref().and_then(|it| it.run(&[])));
            }
            _ => _ = expect(status!(gsGraphExecDestroy(exec)), model.take().is_some()),
        }
        self.execs[index].1 = model;
    }

    fn check_launches(&mut self) {
        let mut log = &LOG.with(Log::take_when_done)[..];
        for run in self.launches.drain(..) {
            let noted = log.split_off(..run.len()).expect("every node to run");
            let (mut values, mut expected) =
                (noted.to_vec(), Vec::from_iter(run.iter().map(|it| it.0)));
            values.sort();
            expected.sort();
            assert_eq!(values, expected);
            // A graph that is embedded twice notes its values twice.
            for (value, before) in &run {
                let last = noted.iter().rposition(|it| it == value).unwrap();
                assert!(
                    before.iter().all(|it| noted[..last].contains(it)),
                    "{value} in {noted:?}"
                );
            }
        }
        assert_eq!(log, []);
    }
}

fn with_note<T>(value: u32, action: impl FnOnce(&mut gsKernelNodeParams) -> T) -> T {
    LOG.with(|log| NOTE.with(log, value, action))
}

fn verbs() -> impl Strategy<Value = Verb> {
    use Verb::*;
    let weights = [
        (1, Create),
        (10, AddKernel),
        (1, AddChain),
        (2, AddHost),
        (3, AddEmpty),
        (2, AddBatch),
        (2, AddChild),
        (3, AddEdge),
        (2, RemoveEdge),
        (1, DestroyNode),
        (5, Set),
        (1, Clone),
        (1, Destroy),
        (4, Instantiate),
        (8, ExecSet),
        (4, Switch),
        (5, Update),
        (14, Launch),
        (1, DestroyExec),
        (1, Synchronize),
    ];
    prop::sample::select(Vec::from_iter(
        weights.iter().flat_map(|&(n, verb)| vec![verb; n]),
    ))
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2803),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_calls_agree_with_the_model(
        replay in prop::sample::select(&[Replay::Auto, Replay::Native, Replay::Eager][..]),
        max_argument_bytes in prop::option::weighted(0.25, Just(8usize)),
        single_queue in prop::bool::weighted(0.25),
        is_cpu in prop::bool::weighted(0.25),
        optimizes in prop::bool::weighted(0.7),
        is_cooperative in prop::bool::weighted(0.2),
        steps in prop::collection::vec((verbs(), any::<[Index; 4]>()), 1..150),
    ) {
        let settings = Settings { replay, max_argument_bytes, single_queue, ..Settings::default() };
        let start = if optimizes { Recording::start_optimizing } else { Recording::start };
        start(Machine { is_cpu, ..machine(settings) }).stop_listing_calls();
        let mut world = World {
            graphs: vec![(made!(gsGraphCreate(0)), Some(Graph::default()))],
            nodes: vec![null_mut()],
            word: made!(gsMalloc(4)) as usize,
            streams: vec![null_mut(), made!(gsStreamCreate()), made!(gsStreamCreate())],
            is_cooperative,
            ..World::default()
        };
        for (verb, choices) in steps {
            match verb {
                Verb::Synchronize => world.check_launches(),
                Verb::ExecSet | Verb::Switch | Verb::Update | Verb::Launch | Verb::DestroyExec => {
                    if !world.execs.is_empty() {
                        world.use_exec(verb, choices);
                    }
                }
                _ => world.edit_graph(verb, choices),
            }
        }
        world.check_launches();
        for (exec, ..) in world.execs.iter().filter(|it| it.1.is_some()) {
            ok!(gsGraphExecDestroy(*exec));
        }
    }
}
