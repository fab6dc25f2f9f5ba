//! Runs a program once in a new process, within limits.

use std::time::Instant;

use super::interrupt::check_interrupt;
use super::job::{Excess, Job, Run};
use super::meter::{BETWEEN_SAMPLES, UsageMeter};
use super::program::Program;
use super::scratch::{Scratch, unusable};
use super::sys::{self, Process};
use super::work_folder::{STACK_BYTES, WorkFolder};
use crate::model::failure::{Failure, Result, quoted};

/// `None` if the run was no longer wanted.
pub fn run(
    scratch: &Scratch,
    program: &Program,
    job: &Job,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Option<Run>> {
    let mut folder = WorkFolder::new(scratch).map_err(unusable)?;
    folder.supply(job).map_err(unusable)?;
    let name = || quoted(&program.words[0].to_string_lossy());
    let start = Instant::now();
    let mut process = Process::spawn(&folder.launch(program, job.arguments)).map_err(|error| {
        Failure::new(
            format!("cannot start {}: {error}", name()),
            "check that it is installed and executable; a file in this folder needs ./ before it",
        )
    })?;

    let (mut meter, mut stopped_for) = (UsageMeter::default(), None);
    while stopped_for.is_none() && !process.exits_within(BETWEEN_SAMPLES) {
        check_interrupt()?;
        if !is_wanted() {
            return Ok(None);
        }
        meter.record(process.usage(), start.elapsed());
        stopped_for =
            meter.excess(job.allowance).or(folder.overflows(job).then_some(Excess::Output));
    }
    let elapsed = start.elapsed();
    let ending = process.end().map_err(|error| {
        Failure::new(format!("cannot learn how {} ended: {error}", name()), "run it again")
    })?;
    check_interrupt()?;
    if !is_wanted() {
        return Ok(None);
    }

    let time = ending.time.max(meter.time);
    let peak_bytes = ending.peak_bytes.max(meter.peak_bytes);
    // Endless recursion fills the stack, and the crash says more than the memory does.
    let may_be_recursion = sys::is_segmentation_fault(ending.status) && peak_bytes >= STACK_BYTES;
    let excess = match () {
        () if peak_bytes > job.allowance.memory_bytes && !may_be_recursion => Some(Excess::Memory),
        () if folder.overflows(job) => Some(Excess::Output),
        () if time > job.allowance.time => Some(Excess::Time),
        () => stopped_for,
    };
    let run = folder.collect(job, ending.status).map_err(unusable)?;
    Ok(Some(Run { excess, time, elapsed, peak_bytes, ..run }))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::run::job::Allowance;
    use crate::run::policy::Policy;

    const ALLOWANCE: Allowance =
        Allowance { time: Duration::from_millis(300), memory_bytes: 1 << 30, output_bytes: 1000 };

    fn confined() -> Policy {
        Policy::Confined(Default::default())
    }

    fn shell(policy: Policy, script: &str, job: &Job) -> Run {
        let words = ["sh", "-c", script].map(Into::into).to_vec();
        let program = Program { policy, ..Program::of_command(words) };
        run(&Scratch::new().unwrap(), &program, job, &|| true).unwrap().unwrap()
    }

    #[test]
    fn each_limit_is_told_apart() {
        for (script, excess) in [
            ("while :; do :; done", Some(Excess::Time)),
            ("while :; do :; done & wait", Some(Excess::Time)),
            ("while :; do env true; done", Some(Excess::Time)),
            ("sleep 0.6", None),
            ("sleep 1000", Some(Excess::Idle)),
            ("head -c 1000 /dev/zero", None),
            ("head -c 1001 /dev/zero", Some(Excess::Output)),
            ("yes >\"$OUTPUT_PATH\"", Some(Excess::Output)),
            ("echo >\"$OUTPUT_PATH\"; head -c 5000 /dev/zero", None),
        ] {
            let run = shell(confined(), script, &Job::new(b"", ALLOWANCE));
            assert_eq!(run.excess, excess, "{script}");
        }
    }

    #[test]
    fn the_time_of_a_process_that_left_its_group_is_counted() {
        let script = "(setsid sh -c 'while :; do :; done' &); sleep 1000";
        for policy in [Policy::Trusted, confined()] {
            assert_eq!(shell(policy, script, &Job::new(b"", ALLOWANCE)).excess, Some(Excess::Time));
        }
    }

    #[test]
    fn a_run_has_a_folder_of_its_own_with_the_named_files() {
        let job = Job {
            arguments: &["sh".into(), "an argument".into()],
            input_file: Some("a.in"),
            output_file: Some("a.out"),
            ..Job::new(b"input\n", ALLOWANCE)
        };
        for (script, output) in [
            ("ls -A; cat - a.in; echo \"$1\"", "a.in\ninput\ninput\nan argument\n"),
            ("echo chatter; echo named >a.out", "named\n"),
            ("echo chatter; echo named >\"$OUTPUT_PATH\"", "named\n"),
            ("echo printed; mkdir a.out", "printed\n"),
        ] {
            assert_eq!(shell(confined(), script, &job).stdout, output.as_bytes(), "{script}");
        }
    }

    #[test]
    fn both_ends_of_a_long_standard_error_are_kept() {
        let script = "exec >&2; echo first; head -c 90000000 /dev/zero; echo last";
        let allowance = Allowance { time: Duration::from_secs(60), ..ALLOWANCE };
        let run = shell(confined(), script, &Job::new(b"", allowance));
        assert!(run.stderr_start.starts_with("first\n") && run.stderr_start.len() < 1 << 16);
        assert!(run.stderr_end.ends_with("last\n") && run.stderr_end.len() < 1 << 16);
    }
}
