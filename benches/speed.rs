//! Whole-process time and peak memory beside `baseline.cpp` and `wc -l`. Needs Linux and g++.
//!
//! `cargo bench` runs 10^6, 10^7 and 10^8 heights. `cargo bench -- 7` runs only 10^7.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const REGRADE: &str = env!("CARGO_BIN_EXE_regrade");
/// A name, the problem, the shape and the range of heights.
const INPUTS: [(&str, &str, &str, &str); 6] = [
    ("build, 9 digits", "build", "uniform", "1..1000000000"),
    ("build, 4 digits", "build", "uniform", "0..10000"),
    ("level, signed", "level", "uniform", "-1000000000..1000000000"),
    ("drain, uniform", "drain", "uniform", "1..1000000000"),
    ("drain, walk", "drain", "walk", "1..10000000"),
    ("drain, sorted", "drain", "ascending", "1..1000000000"),
];

struct Measurement {
    milliseconds: f64,
    peak_mb: f64,
    output: String,
}

fn main() -> io::Result<()> {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let chosen = Vec::from_iter(std::env::args().filter_map(|arg| arg.parse::<u32>().ok()));
    let folder = tempfile::tempdir()?;
    let (baseline, input) = (folder.path().join("baseline"), folder.path().join("input"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.cpp");
    let compiled =
        Command::new("g++").args(["-O3", "-march=native", source, "-o"]).arg(&baseline).status()?;
    assert!(compiled.success(), "g++ could not compile the baseline");

    println!("| n | Input | Baseline | `wc -l` | 1 thread | 2 threads | Peak memory |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for power in if chosen.is_empty() { vec![6, 7, 8] } else { chosen } {
        for (name, problem, shape, values) in INPUTS {
            let n = 10u64.pow(power).to_string();
            let arguments = ["gen", "custom", "--shape", shape, "--n", &n, "--values", values];
            assert!(
                Command::new(REGRADE)
                    .args(arguments)
                    .stdout(File::create(&input)?)
                    .status()?
                    .success()
            );
            File::open(&input)?.sync_all()?;
            let row = compare(&baseline, problem, &input, if power < 8 { 9 } else { 3 })?;
            println!("| 10^{power} | {name} | {row} |");
        }
    }
    Ok(())
}

/// Runs the four programs in turn, `rounds` times. Ratios are taken within a round.
fn compare(baseline: &Path, problem: &str, input: &Path, rounds: usize) -> io::Result<String> {
    let mut results = Vec::new();
    for _ in 0..rounds {
        let ours =
            |threads| measure(Command::new(REGRADE).args([problem, "--threads", threads]), input);
        let round = [
            measure(Command::new(baseline).arg(problem), input)?,
            measure(Command::new("wc").arg("-l"), input)?,
            ours("1")?,
            ours("2")?,
        ];
        assert!(round[2..].iter().all(|run| run.output == round[0].output), "the answers differ");
        results.push(round);
    }
    let median = |value: &dyn Fn(&[Measurement; 4]) -> f64| {
        let mut values = Vec::from_iter(results.iter().map(value));
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    };
    let [base, wc, one, two] = [0, 1, 2, 3].map(|at| median(&|round| round[at].milliseconds));
    let [gain_one, gain_two] =
        [2, 3].map(|at| median(&|round| round[0].milliseconds / round[at].milliseconds));
    let peak = median(&|round| round[2].peak_mb.max(round[3].peak_mb));
    Ok(format!(
        "{base:.0} ms | {wc:.0} ms | {one:.0} ms, {gain_one:.1}× | {two:.0} ms, {gain_two:.1}× | {peak:.0} MB"
    ))
}

fn measure(command: &mut Command, input: &Path) -> io::Result<Measurement> {
    let (start, mut output) = (Instant::now(), String::new());
    let mut child = command.stdin(File::open(input)?).stdout(Stdio::piped()).spawn()?;
    child.stdout.take().map(|mut stdout| stdout.read_to_string(&mut output)).transpose()?;
    let peak_mb = wait_for_peak(child);
    Ok(Measurement { milliseconds: start.elapsed().as_secs_f64() * 1000.0, peak_mb, output })
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library does not report a child's memory")]
fn wait_for_peak(child: std::process::Child) -> f64 {
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut 0, 0, &mut usage);
        usage.ru_maxrss as f64 / 1024.0
    }
}

#[cfg(not(target_os = "linux"))]
fn wait_for_peak(mut child: std::process::Child) -> f64 {
    let _ = child.wait();
    f64::NAN
}
