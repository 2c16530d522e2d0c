//! How the files of a project hang together. Its size is that of the includes, so an editor can make it
//! again at each change; the facts of a program are gathered when one of its files first asks.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use graphshift_core::{SourceKind, filled_in, other_name, source_kind};
use petgraph::unionfind::UnionFind;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::includes::IncludeGraph;
use super::linkage::links;
use super::program::{Members, Program, View, is_per_file};
use super::rivals::Rivals;
use super::summary::{File, FileId};
use super::traits::Traits;
use super::units::Units;
use crate::lex::Symbol;

#[derive(Debug)]
pub(super) struct Project {
    /// Sorted by path.
    pub files: Vec<Arc<File>>,
    pub is_for_nvcc: bool,
    pub graph: IncludeGraph,
    /// By the includes: where declarations are visible.
    pub units: Units,
    /// Also by calls across files, and by every guess: where effects may reach.
    pub effect_units: Units,
    /// Those that are `.cu` files, or were.
    pub cuda_files: RoaringBitmap,
    /// The translation units that need the device language.
    pub device_units: RoaringBitmap,
    /// For each file, its functions that are called across files.
    external: Vec<Vec<Symbol>>,
    /// For each file, one file that stands for its program.
    program_of: Vec<FileId>,
    /// For each such file, all of them.
    members: Vec<Vec<FileId>>,
    programs: Vec<OnceLock<Box<Program>>>,
    /// What the files of a class have found out together.
    views: Vec<OnceLock<Arc<View>>>,
    /// Each variable of each program, with its file and its place among that file's.
    variables: OnceLock<FxHashMap<Symbol, Vec<(FileId, usize)>>>,
    per_file: Mutex<FxHashMap<Symbol, bool>>,
    rivals: OnceLock<Rivals>,
}

impl Project {
    pub fn new(mut files: Vec<Arc<File>>, is_for_nvcc: bool) -> Project {
        files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        let numbers = || 0..files.len() as FileId;
        let of_kind = |kind| {
            numbers()
                .filter(|&file| source_kind(filled_in(&files[file as usize].path)) == Some(kind))
                .collect::<RoaringBitmap>()
        };
        let graph = IncludeGraph::new(&files);
        let is_root = |file| !graph.is_included(file);
        let units = Units::new(
            &graph.edges(is_root),
            numbers().filter(|&file| is_root(file)).collect(),
        );

        let with_device_code =
            numbers().filter(|&file| files[file as usize].summary.has_device_code);
        let with_device_code =
            graph.with_includers(with_device_code, |include| !include.is_for_cuda);
        let was_cuda = |&file: &FileId| {
            let File { path, summary, .. } = &*files[file as usize];
            summary.is_migrated && other_name(&path.to_string_lossy()).is_some()
        };
        let cuda_files =
            of_kind(SourceKind::Cuda) | RoaringBitmap::from_iter(numbers().filter(was_cuda));
        let device_units =
            &cuda_files | (of_kind(SourceKind::Cpp) & with_device_code & &units.roots);

        let mut edges = graph.edges(|_| true);
        let mut external = vec![Vec::new(); files.len()];
        for link in links(&files, &graph, &units, &device_units, is_for_nvcc) {
            edges[link.declaring as usize].push(link.defining);
            external[link.declaring as usize].push(link.key);
            external[link.defining as usize].push(link.key);
        }
        let mut connected = UnionFind::<u32>::new(edges.len());
        for (from, list) in (0..).zip(&edges) {
            for &to in list {
                connected.union(from, to);
            }
        }
        let program_of = connected.into_labeling();
        let mut members = vec![Vec::new(); edges.len()];
        for file in numbers() {
            members[program_of[file as usize] as usize].push(file);
        }
        Project {
            effect_units: Units::new(&edges, units.roots.clone()),
            programs: members.iter().map(|_| OnceLock::new()).collect(),
            views: (0..units.class_count()).map(|_| OnceLock::new()).collect(),
            variables: OnceLock::new(),
            per_file: Mutex::default(),
            rivals: OnceLock::new(),
            files,
            is_for_nvcc,
            graph,
            units,
            cuda_files,
            device_units,
            external,
            program_of,
            members,
        }
    }

    pub fn members(&self, file: FileId) -> Members<'_> {
        Members {
            numbers: &self.members[self.program_of[file as usize] as usize],
            files: &self.files,
            external: &self.external,
            units: &self.units,
            effect_units: &self.effect_units,
        }
    }

    pub fn program(&self, file: FileId) -> &Program {
        let program = &self.programs[self.program_of[file as usize] as usize];
        program.get_or_init(|| Box::new(Program::new(self.members(file))))
    }

    /// Whether several translation units define a device variable of this name, and none declares it `extern`.
    /// Files may be linked together without sharing a header, so all programs count.
    pub fn is_per_file(&self, name: Symbol) -> bool {
        let all = self.variables.get_or_init(|| {
            let mut all = FxHashMap::<_, Vec<_>>::default();
            for (number, file) in (0..).zip(&self.files) {
                for (at, variable) in file.summary.variables.iter().enumerate() {
                    all.entry(variable.name).or_default().push((number, at));
                }
            }
            all
        });
        let homes = all.get(&name).into_iter().flatten().map(|&(file, at)| {
            let variable = &self.files[file as usize].summary.variables[at];
            (
                file,
                self.program(file).possible_specifiers(&variable.specifiers),
            )
        });
        let on_device = |(_, specifiers): &(_, Traits)| {
            specifiers.intersects(Traits::VARIABLE_SPACES) && !specifiers.contains(Traits::SHARED)
        };
        let mut known = self.per_file.lock().unwrap_or_else(PoisonError::into_inner);
        *known
            .entry(name)
            .or_insert_with(|| is_per_file(&self.units, &Vec::from_iter(homes.filter(on_device))))
    }

    /// Of all programs, for the same reason.
    pub fn rivals(&self) -> &Rivals {
        let all = 0..self.files.len() as FileId;
        (self.rivals).get_or_init(|| Rivals::among(all, &self.files, &self.units))
    }

    /// A root is often alone in its class, so what it finds out is not kept.
    pub fn view(&self, file: FileId) -> Arc<View> {
        match self.units.roots.contains(file) {
            true => Arc::default(),
            false => self.views[self.units.class_of(file) as usize]
                .get_or_init(Arc::default)
                .clone(),
        }
    }
}
