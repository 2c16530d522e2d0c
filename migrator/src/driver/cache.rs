//! The build cache, which any number of processes share.
//!
//! Each key has a folder and a lock. A folder holds the results of one build step, one for each state
//! of the files that the step read, with a record of those files and of the result's own hash. A
//! result whose record does not hold is built again.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::facts::user_folder;
use crate::digest::{self, Key};
use crate::present::output::write_with_folders;

/// Ends in the format version, so that no release reads another's entries.
const FOLDER: &str = "build-v1";
/// Beside it, for what built files need in order to run. Nothing is removed from there.
const KEPT_FOLDER: &str = "lib";
/// Also beside it, for the trees of `build`.
const TREES_FOLDER: &str = "trees";
/// Also beside it: what the runtime keeps of the CPU driver's work.
const KERNELS_FOLDER: &str = "kernels-v1";
const LOCK: &str = "lock";
const DEFAULT_MEGABYTES: u64 = 2048;
/// A program this fresh may be just about to start.
const GRACE: Duration = Duration::from_secs(60);

pub struct Cache {
    folder: PathBuf,
    /// Shared while the cache is in use, and exclusive while entries are removed.
    lock: File,
}

/// A file in the cache.
#[derive(Debug, Clone)]
pub struct Product {
    pub path: PathBuf,
    pub digest: String,
    /// What the step read.
    pub inputs: Vec<PathBuf>,
    pub was_cached: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    digest: String,
    inputs: Vec<(PathBuf, String)>,
}

/// A folder of the cache that one process has to itself.
pub struct Slot {
    pub path: PathBuf,
    _lock: File,
}

fn location() -> Result<PathBuf> {
    let given = env::var_os("GRAPHSHIFT_CACHE").filter(|value| !value.is_empty());
    let folder = given.map(PathBuf::from).or_else(user_folder);
    let folder = folder.context("no folder for the build cache: set GRAPHSHIFT_CACHE or HOME")?;
    Ok(std::path::absolute(folder)?.join(FOLDER))
}

/// A link to `folder` among the kept files, for tools that cut a path at a space.
pub(super) fn link_to(folder: &Path) -> Result<PathBuf> {
    let links = location()?.with_file_name(KEPT_FOLDER);
    let link = links.join(digest::of_bytes(folder.as_os_str().as_encoded_bytes()));
    match fs::create_dir_all(&links).and_then(|()| symlink(folder, &link)) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            Err(error).with_context(|| format!("cannot write {}", link.display()))
        }
        _ => Ok(link),
    }
}

fn open_lock(folder: &Path) -> Result<File> {
    let opened = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(LOCK)));
    opened.with_context(|| {
        format!(
            "cannot write to {}; GRAPHSHIFT_CACHE names another cache",
            folder.display()
        )
    })
}

impl Cache {
    pub fn open() -> Result<Cache> {
        Cache::at(location()?)
    }

    fn at(folder: PathBuf) -> Result<Cache> {
        let lock = open_lock(&folder)?;
        lock.lock_shared()?;
        Ok(Cache { folder, lock })
    }

    /// Waits for the folder of `key`, and marks it as used.
    pub fn slot(&self, key: Key) -> Result<Slot> {
        let path = self.folder.join(key.finish());
        let lock = open_lock(&path)?;
        lock.lock()?;
        lock.set_modified(SystemTime::now())?;
        Ok(Slot { path, _lock: lock })
    }

    /// The result of a step, which `make` writes unless the cache has it. `make` returns the files
    /// that it read; relative ones, below `base`, count by their contents alone.
    pub fn product(
        &self,
        key: Key,
        base: &Path,
        extension: &str,
        make: impl FnOnce(&Path) -> Result<Vec<PathBuf>>,
    ) -> Result<Product> {
        let slot = self.slot(key)?;
        let mut states = FxHashMap::default();
        let mut state = |input: &PathBuf| -> Option<String> {
            states
                .entry(input.clone())
                .or_insert_with(|| state_of(base, input).ok())
                .clone()
        };
        for file in fs::read_dir(&slot.path)? {
            let file = file?.path();
            let Some(record) = read_record(&file) else {
                continue;
            };
            let path = file.with_extension(extension);
            if record
                .inputs
                .iter()
                .all(|(input, then)| state(input).as_ref() == Some(then))
                && digest::of_file(&path).is_ok_and(|found| found == record.digest)
            {
                return Ok(record.into_product(path, true));
            }
        }

        let unfinished = slot.path.join("unfinished").with_extension(extension);
        let inputs = make(&unfinished)?
            .into_iter()
            .filter_map(|input| Some((input.clone(), state(&input)?)));
        let record = Record {
            inputs: inputs.collect(),
            digest: digest::of_file(&unfinished)?,
        };
        let text = serde_json::to_vec(&record)?;
        let file = slot
            .path
            .join(Key::default().with(&text).finish())
            .with_extension("json");
        let path = file.with_extension(extension);
        fs::rename(&unfinished, &path)?;
        fs::write(&file, text).with_context(|| format!("cannot write {}", file.display()))?;
        Ok(record.into_product(path, false))
    }

    /// Copies a product out of the reach of trimming and cleaning, and returns the folder in which it
    /// has that `name`.
    pub fn keep(&self, product: &Product, name: &str) -> Result<PathBuf> {
        let folder = self
            .folder
            .with_file_name(KEPT_FOLDER)
            .join(&product.digest);
        let path = folder.join(name);
        let _turn = self.slot(Key::default().with(KEPT_FOLDER))?;
        if digest::of_file(&path).ok().as_ref() != Some(&product.digest) {
            write_with_folders(&path, &fs::read(&product.path)?)?;
        }
        Ok(folder)
    }

    /// Where `build` keeps the tree of a project, unless the user names a place.
    pub(crate) fn tree_for(&self, root: &Path) -> PathBuf {
        let hash = digest::of_bytes(root.as_os_str().as_encoded_bytes());
        let name = root.file_name().unwrap_or_default().to_string_lossy();
        // Makefiles rarely quote their paths.
        let name = name.replace(|found: char| !found.is_ascii_alphanumeric(), "-");
        let trees = self.folder.with_file_name(TREES_FOLDER);
        trees.join(format!("{name}-{}", &hash[..8]))
    }

    /// Drops the entries that were used longest ago until the cache fits its bound, unless another
    /// process is using it.
    pub fn trim(self) -> Result<()> {
        let megabytes = match env::var("GRAPHSHIFT_CACHE_MB") {
            Ok(text) => text
                .parse()
                .with_context(|| format!("GRAPHSHIFT_CACHE_MB is `{text}`, not a number"))?,
            Err(_) => DEFAULT_MEGABYTES,
        };
        self.lock.unlock()?;
        if self.lock.try_lock().is_ok() {
            self.shrink(megabytes.saturating_mul(1 << 20), SystemTime::now() - GRACE)?;
        }
        Ok(())
    }

    /// Waits for running builds, empties the cache, and returns its folder and the bytes freed.
    pub fn clean(self) -> Result<(PathBuf, u64)> {
        self.lock.unlock()?;
        self.lock.lock()?;
        let freed = self.shrink(0, SystemTime::now() + GRACE)?;
        let kernels = self.folder.with_file_name(KERNELS_FOLDER);
        let kernel_bytes = bytes_below(&kernels);
        if kernels.exists() {
            remove_folder(&kernels)?;
        }
        Ok((self.folder, freed + kernel_bytes))
    }

    fn shrink(&self, bound: u64, used_before: SystemTime) -> Result<u64> {
        let mut slots = Vec::new();
        for slot in fs::read_dir(&self.folder)? {
            let slot = slot?.path();
            if slot.is_dir() {
                let used = fs::metadata(slot.join(LOCK)).and_then(|lock| lock.modified());
                let bytes = bytes_below(&slot);
                slots.push((used.unwrap_or(SystemTime::UNIX_EPOCH), bytes, slot));
            }
        }
        slots.sort();
        let total: u64 = slots.iter().map(|slot| slot.1).sum();
        let mut freed = 0;
        for (used, bytes, slot) in slots {
            if total - freed <= bound || used >= used_before {
                break;
            }
            remove_folder(&slot)?;
            freed += bytes;
        }
        Ok(freed)
    }
}

fn bytes_below(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten();
    files
        .filter_map(|file| Some(file.metadata().ok()?.len()))
        .sum()
}

fn remove_folder(folder: &Path) -> Result<()> {
    fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))
}

impl Record {
    fn into_product(self, path: PathBuf, was_cached: bool) -> Product {
        Product {
            path,
            digest: self.digest,
            inputs: self.inputs.into_iter().map(|(input, _)| input).collect(),
            was_cached,
        }
    }
}

/// A record is named by its own hash, so a damaged one is told from a whole one.
fn read_record(file: &Path) -> Option<Record> {
    file.extension().filter(|&extension| extension == "json")?;
    let text = fs::read(file).ok()?;
    file.file_stem()
        .filter(|&stem| *stem == *Key::default().with(&text).finish())?;
    serde_json::from_slice(&text).ok()
}

/// Installed headers are many and rarely change, so their size and time stand for their contents.
pub fn state_of(base: &Path, input: &Path) -> io::Result<String> {
    if input.is_relative() {
        return digest::of_file(&base.join(input));
    }
    let file = fs::metadata(input)?;
    Ok(format!(
        "{} {}.{}",
        file.len(),
        file.mtime(),
        file.mtime_nsec()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Builds a copy of `input`, and returns the product with its contents.
    fn copy(cache: &Cache, base: &Path) -> (Product, String) {
        let make = |output: &Path| {
            fs::copy(base.join("input"), output)?;
            Ok(vec!["input".into()])
        };
        let product = cache
            .product(Key::default().with("copy"), base, "o", make)
            .unwrap();
        let contents = fs::read_to_string(&product.path).unwrap();
        (product, contents)
    }

    fn scratch() -> (tempfile::TempDir, Cache) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("input"), "one").unwrap();
        let cache = Cache::at(folder.path().join(FOLDER)).unwrap();
        (folder, cache)
    }

    #[test]
    fn each_state_of_the_inputs_is_built_once() {
        let (folder, cache) = scratch();
        for (text, was_cached) in [("one", false), ("one", true), ("two", false), ("one", true)] {
            fs::write(folder.path().join("input"), text).unwrap();
            let (product, contents) = copy(&cache, folder.path());
            assert_eq!((contents.as_str(), product.was_cached), (text, was_cached));
        }
    }

    #[test]
    fn a_damaged_product_or_record_is_built_again() {
        let (folder, cache) = scratch();
        for (extension, damage) in [
            ("o", "two"),
            ("json", "{"),
            ("json", r#"{"digest":"","inputs":[]}"#),
        ] {
            let (product, _) = copy(&cache, folder.path());
            fs::write(product.path.with_extension(extension), damage).unwrap();
            let (product, contents) = copy(&cache, folder.path());
            assert_eq!((contents.as_str(), product.was_cached), ("one", false));
        }
    }

    #[test]
    fn a_failed_step_leaves_no_entry() {
        let (folder, cache) = scratch();
        let fail = |output: &Path| {
            fs::write(output, "half")?;
            anyhow::bail!("failed")
        };
        assert!(
            cache
                .product(Key::default().with("copy"), folder.path(), "o", fail)
                .is_err()
        );
        assert_eq!(copy(&cache, folder.path()).1, "one");
    }

    #[test]
    fn concurrent_users_build_once() {
        let (folder, _cache) = scratch();
        let build = || {
            copy(
                &Cache::at(folder.path().join(FOLDER)).unwrap(),
                folder.path(),
            )
            .0
        };
        let built = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..8).map(|_| scope.spawn(build)).collect();
            let products = threads.into_iter().map(|thread| thread.join().unwrap());
            products.filter(|product| !product.was_cached).count()
        });
        assert_eq!(built, 1);
    }

    #[test]
    fn shrinking_drops_the_least_recently_used_and_spares_the_fresh() {
        let (_folder, cache) = scratch();
        let now = SystemTime::now();
        let slots = [300, 100, 200, 0].map(|age| {
            let slot = cache.slot(Key::default().with(format!("{age}"))).unwrap();
            fs::write(slot.path.join("data"), vec![0; 1 << 20]).unwrap();
            slot._lock
                .set_modified(now - Duration::from_secs(age))
                .unwrap();
            slot.path
        });
        let left = || slots.each_ref().map(|slot| slot.exists());
        cache.shrink(5 << 19, now - GRACE).unwrap();
        assert_eq!(left(), [false, true, false, true]);
        cache.shrink(0, now - GRACE).unwrap();
        assert_eq!(left(), [false, false, false, true]);
    }
}
