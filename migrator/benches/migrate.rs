//! The migrator's speed, as ratios within one run: `cargo bench --bench migrate -- FOLDER...`.
//!
//! The `.cu` and `.cuh` files below the folders are copied to a temporary tree. Times are CPU
//! seconds of whole processes, but for the second core's, which needs an idle machine.
//! `ast-grep` must be on the PATH, and GNU `time` in /usr/bin.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const GRAPHSHIFT: &str = env!("CARGO_BIN_EXE_graphshift");
const RUNS: usize = 3;
const SMALL_RUNS: usize = 100;

const HEADERS: usize = 2_000;

type WriteTree = fn(&Path, usize) -> std::io::Result<()>;
const HEADER_TREES: [(&str, WriteTree); 2] = [
    ("headers in a chain", write_chain),
    ("sources and headers behind one header", write_umbrella),
];

/// Sixteen lines, in which NAME is made unique.
const CUDA: &str = "\
__constant__ float factor_NAME;

__global__ void scale_NAME(float *values, int count) {
  __shared__ float tile[128];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i < count ? values[i] : 0;
  __syncthreads();
  if (i < count) values[i] = factor_NAME * tile[127 - threadIdx.x];
}

void record_NAME(cudaStream_t stream, cudaGraph_t *graph, float *values) {
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  scale_NAME<<<8, 128, 0, stream>>>(values, 1000);
  CHECK(cudaStreamEndCapture(stream, graph));
  cudaFree(values);
}
";

fn main() -> Result<()> {
    let folders: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .collect();
    ensure!(
        !folders.is_empty(),
        "name the folders of CUDA sources to migrate"
    );
    let scratch = tempfile::tempdir()?;
    let top = scratch.path();
    fs::write(
        top.join("sgconfig.yml"),
        "ruleDirs: []\nlanguageGlobs:\n  cpp: ['*.cu', '*.cuh']\n",
    )?;
    let bytes = copy_sources(&folders, &top.join("corpus"))?;
    for copy in 0..10 {
        copy_sources(&folders, &top.join(format!("tenfold/{copy}")))?;
    }
    for (name, repeats) in [("small.cu", 25), ("large.cu", 2_000), ("larger.cu", 20_000)] {
        let text: String = (0..repeats)
            .map(|number| CUDA.replace("NAME", &number.to_string()))
            .collect();
        write_with_folders(&top.join(name).join(name), text.as_bytes())?;
    }

    let ours = |path: &str, jobs: &str| command(top, GRAPHSHIFT, &["diff", path, "--jobs", jobs]);
    let peer = |path: &str| {
        let rule = [
            "--pattern",
            "cudaFree",
            "--rewrite",
            "gsFree",
            "--lang",
            "cpp",
        ];
        command(
            top,
            "ast-grep",
            &[&["run", "--threads", "1", path][..], &rule].concat(),
        )
    };
    let megabytes = bytes as f64 / 1e6;
    let (one, theirs) = (
        cpu_seconds(RUNS, ours("corpus", "1"))?,
        cpu_seconds(RUNS, peer("corpus"))?,
    );
    println!(
        "{megabytes:.1} MB, one core: {:.1} MB/s, ast-grep {:.1} MB/s, {:.2}x",
        megabytes / one,
        megabytes / theirs,
        theirs / one
    );
    let diff = |jobs| ours("corpus", jobs).output().map(|output| output.stdout);
    ensure!(
        diff("1")? == diff("2")?,
        "two cores give another diff than one"
    );
    let gain = wall_seconds(ours("corpus", "1"))? / wall_seconds(ours("corpus", "2"))?;
    println!("a second core: {gain:.2}x, with the same diff");

    let small = cpu_seconds(SMALL_RUNS, ours("small.cu/small.cu", "1"))?;
    let theirs = cpu_seconds(SMALL_RUNS, peer("small.cu/small.cu"))?;
    println!(
        "400 lines: {:.1} ms, ast-grep {:.1} ms, {:.2}x its time",
        1e3 * small,
        1e3 * theirs,
        small / theirs
    );
    let tenfold = cpu_seconds(1, ours("tenfold", "1"))?;
    println!("ten times the files: {:.1}x the time", tenfold / one);
    let large = cpu_seconds(10, ours("large.cu/large.cu", "1"))?;
    let larger = cpu_seconds(2, ours("larger.cu/larger.cu", "1"))?;
    println!(
        "one file ten times as long: {:.1}x the time",
        larger / large
    );
    for (shape, write) in HEADER_TREES {
        let mut seconds = [0.0; 2];
        for (time, count) in seconds.iter_mut().zip([HEADERS, 10 * HEADERS]) {
            let name = format!("{shape} {count}");
            write(&top.join(&name), count)?;
            *time = cpu_seconds(
                RUNS,
                command(top, GRAPHSHIFT, &["check", &name, "--jobs", "1"]),
            )?;
        }
        println!(
            "{shape}: {:.2} s for {HEADERS}, and {:.1}x the time for ten times as many",
            seconds[0],
            seconds[1] / seconds[0]
        );
    }
    for folder in &folders {
        println!(
            "peak memory to migrate {folder}: {} MB",
            peak_megabytes(folder, &top.join("out"))?
        );
    }
    Ok(())
}

fn write_with_folders(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// Writes `hN.cuh`, whose function calls that of the header before it. The first has a barrier.
fn write_header(folder: &Path, number: usize, includes: &str) -> std::io::Result<()> {
    let call = number
        .checked_sub(1)
        .map_or("__syncthreads()".to_owned(), |before| {
            format!("step{before}(v)")
        });
    let text = format!(
        "#pragma once\n{includes}#define SIZE{number} 4\n__device__ inline void step{number}(int *v) {{ v[0] += SIZE{number}; {call}; }}\n"
    );
    write_with_folders(&folder.join(format!("h{number}.cuh")), text.as_bytes())
}

fn write_source(folder: &Path, number: usize, header: &str) -> std::io::Result<()> {
    let text = format!(
        "#include \"{header}\"\n__global__ void kernel{number}(int *v) {{ step{number}(v); }}\n"
    );
    fs::write(folder.join(format!("s{number}.cu")), text)
}

fn write_chain(folder: &Path, count: usize) -> std::io::Result<()> {
    write_header(folder, 0, "")?;
    for number in 1..=count {
        write_header(
            folder,
            number,
            &format!("#include \"h{}.cuh\"\n", number - 1),
        )?;
    }
    write_source(folder, count, &format!("h{count}.cuh"))
}

fn write_umbrella(folder: &Path, count: usize) -> std::io::Result<()> {
    for number in 0..count {
        write_header(folder, number, "")?;
        write_source(folder, number, "all.cuh")?;
    }
    let includes: String = (0..count)
        .map(|number| format!("#include \"h{number}.cuh\"\n"))
        .collect();
    fs::write(folder.join("all.cuh"), includes)
}

/// Returns how many bytes were copied.
fn copy_sources(folders: &[String], to: &Path) -> Result<usize> {
    let mut total = 0;
    for (number, folder) in folders.iter().enumerate() {
        for entry in walkdir::WalkDir::new(folder) {
            let path: PathBuf = entry?.into_path();
            if path.is_file()
                && path
                    .extension()
                    .is_some_and(|extension| extension == "cu" || extension == "cuh")
            {
                let bytes = fs::read(&path)?;
                write_with_folders(
                    &to.join(number.to_string()).join(path.strip_prefix(folder)?),
                    &bytes,
                )?;
                total += bytes.len();
            }
        }
    }
    Ok(total)
}

fn command(folder: &Path, program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::null())
        .stderr(Stdio::null());
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command
        .stdout(Stdio::null())
        .status()
        .with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        matches!(status.code(), Some(0 | 1)),
        "{command:?} ended with {status}"
    );
    Ok(())
}

/// The user and system time of the finished children, which Linux counts in hundredths of a second.
fn children_seconds() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    fields
        .skip(13)
        .take(2)
        .map(|ticks| Ok(ticks.parse::<f64>()? / 100.0))
        .sum()
}

/// The mean over the runs.
fn cpu_seconds(runs: usize, mut command: Command) -> Result<f64> {
    let start = children_seconds()?;
    (0..runs).try_for_each(|_| run(&mut command))?;
    Ok((children_seconds()? - start) / runs as f64)
}

/// The least of the runs.
fn wall_seconds(mut command: Command) -> Result<f64> {
    (0..RUNS).try_fold(f64::INFINITY, |least, _| {
        let start = Instant::now();
        run(&mut command)?;
        Ok(least.min(start.elapsed().as_secs_f64()))
    })
}

fn peak_megabytes(folder: &str, out: &Path) -> Result<u64> {
    let mut time = Command::new("/usr/bin/time");
    let output = time
        .args(["--format", "%M", GRAPHSHIFT, "migrate", folder, "--out"])
        .arg(out)
        .output()?;
    fs::remove_dir_all(out)?;
    let report = String::from_utf8_lossy(&output.stderr);
    let kibibytes: u64 = report.lines().last().unwrap_or_default().parse()?;
    Ok(kibibytes * 1024 / 1_000_000)
}
