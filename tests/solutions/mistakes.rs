//! A drain solution that makes the mistake named by its first argument.

use std::io::Write;
use std::time::{Duration, SystemTime};

fn cost(h: &[i64], peak: usize) -> i64 {
    let side = |walk: &mut dyn Iterator<Item = &i64>| -> i64 {
        let mut lowest = h[peak];
        let cut = |&height: &i64| {
            lowest = lowest.min(height);
            height - lowest
        };
        walk.map(cut).sum()
    };
    side(&mut h[..peak].iter().rev()) + side(&mut h[peak..].iter())
}

fn recurse(depth: usize) -> usize {
    let frame = std::hint::black_box([depth; 16_384]);
    if depth == 0 {
        0
    } else {
        recurse(depth - 1) + std::hint::black_box(&frame)[1]
    }
}

fn forever(mut step: impl FnMut()) -> ! {
    loop {
        step();
    }
}

#[allow(clippy::zombie_processes, reason = "leaving a child behind is the mistake")]
fn leave_child() {
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child.arg("sleeps").args(std::env::args().skip(2));
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut child, 0);
    child.spawn().unwrap();
}

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    let (mut stdout, mut stderr) = (std::io::stdout(), std::io::stderr());
    match &*mistake {
        "loops" => forever(|| ()),
        "sleeps" => forever(|| std::thread::sleep(Duration::from_secs(1))),
        "floods-stdout" => forever(|| stdout.write_all(&[b'1'; 4096]).unwrap()),
        "floods-stderr" => forever(|| stderr.write_all(&[b'x'; 4096]).unwrap()),
        "eats-memory" => forever(|| std::mem::forget(std::hint::black_box(vec![1u8; 1 << 22]))),
        "never-reads" => return println!("0"),
        "says-nothing" => return,
        "prints-bytes" => return stdout.write_all(b"\xff\xfe").unwrap(),
        "leaves-child" | "leaves-child-and-loops" => leave_child(),
        _ => {}
    }
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let h: Vec<i64> = text.split_whitespace().skip(1).map(|token| token.parse().unwrap()).collect();
    let n = h.len();
    let is_strict_top = |&at: &usize| at == 0 || at == n - 1 || h[at] > h[at - 1].max(h[at + 1]);
    let right = || (0..n).map(|peak| cost(&h, peak)).min().unwrap();
    let answer = match &*mistake {
        "tallest" => cost(&h, (0..n).max_by_key(|&at| h[at]).unwrap()),
        "strict-tops" => (0..n).filter(is_strict_top).map(|peak| cost(&h, peak)).min().unwrap(),
        "wraps" => i64::from(right() as i32),
        "rare-value" => right() + i64::from(n > 2 && h[n - 1] == 999_999_999),
        "needs-two" => right() + h[1] - h[1].abs(),
        "array-of-2000" => right() + [0; 2000][n.min(2000)],
        "recurses" => {
            // A thread's stack is small, so it is soon full.
            let depth = std::thread::spawn(move || recurse(n)).join().unwrap();
            right() + (depth > usize::MAX / 2) as i64
        }
        "erratic" => right() + SystemTime::UNIX_EPOCH.elapsed().unwrap().subsec_micros() as i64,
        "hangs-on-ties"
            if h.windows(3).any(|three| three[0] == three[2] && three[0] > three[1]) =>
        {
            forever(|| ())
        }
        "leaves-child-and-loops" => forever(|| ()),
        "leaves-child" => -1,
        _ => right(),
    };
    print!("\n  {answer} \r\n\n");
    eprintln!("debugging is no fault");
    assert!(mistake != "crashes-at-the-end");
}
