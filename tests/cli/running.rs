//! How the judge runs programs: their limits, their folders, and whose processes it ends.

use std::fs;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use walkdir::WalkDir;

use crate::{Desk, REGRADE, Ran, has};

/// Few enough tests to be quick.
const TINY: &str = "build --n 1..1 --values 0..3 --json";
const RIGHT: &str = include_str!("../solutions/rises.rs");

/// Judges a right solution to build that first does `prelude`.
fn judged_after(prelude: &str, flags: &str) -> Value {
    let program = RIGHT.replace("fn main() {", &format!("fn main() {{ {prelude};"));
    Desk::with("a.rs", program).run(&format!("judge {TINY} a.rs {flags}")).json()
}

/// Runs a bash script in which `$0` is the command.
fn in_bash(desk: &Desk, script: &str) -> Ran {
    Ran::of(Command::new("bash").args(["-c", script, REGRADE]).current_dir(desk.path("")), b"")
}

fn is_alive(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", id.trim())).is_ok_and(|stat| !stat.contains(") Z "))
}

fn wait_until(holds: impl Fn() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn every_threads_time_is_counted() {
    let two_threads = r#"
        let ticks = || std::fs::read_to_string("/proc/thread-self/stat").unwrap()
            .split(' ').skip(13).take(2).map(|field| field.parse::<u32>().unwrap()).sum::<u32>();
        std::thread::scope(|scope| for _ in 0..2 { scope.spawn(|| while ticks() < 15 {}); })"#;
    assert_eq!(judged_after(two_threads, "--time-limit 0.2")["verdict"], "TLE");
}

#[test]
fn the_stack_is_deep_and_overflowing_it_is_a_crash() {
    let recursion = |frames: &str| {
        let depth = "fn depth(n: u64) -> u64 { let frame = std::hint::black_box([n; 512]);
            if n == 0 { 0 } else { depth(n - 1) + std::hint::black_box(&frame)[1] } }";
        judged_after(&format!("{depth} std::hint::black_box(depth({frames}))"), "--time-limit 60")
    };
    assert_eq!(recursion("5_000")["verdict"], "AC");
    assert_eq!(recursion("u64::MAX")["verdict"], "RE");
}

#[test]
fn no_run_sees_another_runs_files() {
    let claim = r#"std::fs::File::create_new("scratch").unwrap()"#;
    assert_eq!(judged_after(claim, "")["verdict"], "AC");
}

#[test]
fn an_ignored_child_signal_hides_no_failure() {
    if has("bash") {
        let solution = "read n; read height; echo $height; exit 3";
        let script = format!("trap '' CHLD; exec \"$0\" judge {TINY} -- sh -c '{solution}'");
        assert_eq!(in_bash(&Desk::new(), &script).json()["verdict"], "RE");
    }
}

#[test]
fn only_the_solutions_processes_are_ended() {
    if !has("bash") {
        return;
    }
    let desk = Desk::new();
    // The orphan is made while the judge runs, so it becomes the judge's child.
    let script = "mkfifo started orphaned; exec 3>&1 >/dev/null 2>&1
        sleep 600 3>&- & echo $! >child
        (exec 3>&-; cat started; (setsid sleep 600 & echo $! >orphan); echo >orphaned) &
        exec \"$0\" judge level --json -- sh solution.sh > >(cat >&3)";
    desk.write(
        "solution.sh",
        "if mkdir first; then echo >started; cat orphaned; fi
        setsid env -i sleep 600 & echo $! >>strays; echo -1",
    );
    let report = in_bash(&desk, script).json();
    let bystanders = [desk.read("child"), desk.read("orphan")];
    let living = Vec::from_iter(bystanders.iter().filter(|id| is_alive(id)));
    for id in &living {
        in_bash(&desk, &format!("kill {id}"));
    }
    assert_eq!((&report["verdict"], living.len()), (&"WA".into(), 2));
    assert!(!desk.read("strays").lines().any(is_alive));
}

#[test]
fn a_failure_that_only_a_host_causes_is_not_reported() {
    if has("python3") {
        // A fresh process leads its group, and a warm run is in its host's.
        let source = "import os\ninput()\nheight = int(input())
print(height + (os.getpid() != os.getpgid(0) and height > 20))";
        let ran = Desk::with("a.py", source).run("judge build a.py --n 1 --values 0..40 --json");
        assert_eq!(ran.json()["verdict"], "AC");
    }
}

#[test]
fn a_warm_run_dies_with_a_judge_that_is_killed() {
    if !has("python3") {
        return;
    }
    let stops = "import os, signal
input()
heights = [0, *map(int, input().split())]
if len(heights) == 3 and os.getpid() != os.getpgid(0):
    print(os.getpid(), os.getppid(), file=open('ids', 'w'), flush=True)
    signal.pause()
print(sum(max(0, b - a) for a, b in zip(heights, heights[1:])))";
    let desk = Desk::with("a.py", stops);
    let mut judge = desk.command("judge build a.py").env("TMPDIR", desk.path("")).spawn().unwrap();
    let ids = loop {
        let files = WalkDir::new(desk.path("")).into_iter().flatten();
        let mut written = files.filter(|file| file.file_name() == "ids");
        let ids = written.next().and_then(|file| fs::read_to_string(file.path()).ok());
        if let Some(ids) = ids.filter(|ids| ids.ends_with('\n')) {
            break ids;
        }
        assert!(judge.try_wait().unwrap().is_none(), "no run was warm");
        std::thread::sleep(Duration::from_millis(20));
    };
    judge.kill().and_then(|()| judge.wait()).unwrap();
    wait_until(|| !ids.split_whitespace().any(is_alive));
}

#[test]
fn a_hang_up_ends_the_judge_tidily_unless_it_was_ignored() {
    if !has("bash") {
        return;
    }
    for (hang_up, code) in [("default", 130), ("ignore", 0)] {
        let desk = Desk::with("a.sh", "kill -HUP $PPID; sleep 0.2; read n; read h; echo $h");
        let script = format!("env --{hang_up}-signal=HUP TMPDIR=. \"$0\" judge {TINY} -- sh a.sh");
        assert_eq!(in_bash(&desk, &script).code, Some(code), "{hang_up}");
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
    }
}
