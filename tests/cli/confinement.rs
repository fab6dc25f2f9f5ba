//! A source file reaches nothing but its own files and its input, and a right one is still accepted.
//!
//! Each reaching program is right only if it gets what it asks for, as it does with `--trusted`.
//! The unit tests in `run/confinement/` go through the kinds of reach one by one.

use std::net::TcpListener;

use crate::{Desk, Ran, can_confine, has};

/// With one column, the answer is its height.
const ONE_COLUMN: &str = "judge build --n 1 --time-limit 30 --json";

fn verdict(desk: &Desk, arguments: &str) -> String {
    let mut command = desk.command(&format!("{ONE_COLUMN} {arguments}"));
    let ran = Ran::of(command.env("COURSE_FACTOR", "1"), b"");
    ran.json()["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn a_source_file_is_confined_and_a_command_is_not() {
    if !can_confine() || !has("python3") {
        return;
    }
    let (course, listener) = (Desk::with("notes", "1"), TcpListener::bind("127.0.0.1:0").unwrap());
    let (notes, port) = (course.path("notes"), listener.local_addr().unwrap().port());
    for reach in [
        format!("int(open({notes:?}).read())"),
        format!("open({notes:?}, 'a').write(' ')"),
        "int(os.environ['COURSE_FACTOR'])".to_owned(),
        format!("bool(socket.create_connection(('127.0.0.1', {port})))"),
        format!("(os.kill({}, 0) is None)", std::process::id()),
    ] {
        let source = format!("import os, socket\ninput()\nprint(int(input()) * {reach})");
        let desk = Desk::with("a.py", source);
        course.write("notes", "1");
        assert_eq!(
            (&*verdict(&desk, "a.py --values 1"), &*course.read("notes")),
            ("RE", "1"),
            "{reach}"
        );
        assert_eq!(verdict(&desk, "--values 1 -- python3 a.py"), "AC", "{reach}");
    }
}

#[test]
fn a_warm_host_is_confined_as_a_fresh_process_is() {
    if !can_confine() || !has("python3") {
        return;
    }
    let course = Desk::new();
    let source = format!(
        "import os
input()
print(input())
if os.getpid() != os.getpgid(0):
    try:
        open({:?}, 'w')
    except OSError:
        pass",
        course.path("written-when-warm")
    );
    let desk = Desk::with("a.py", source);
    for (flags, is_written) in [("", false), ("--trusted", true)] {
        // There are enough tests for a warm host to be used.
        assert_eq!(verdict(&desk, &format!("a.py --values 0..7 {flags}")), "AC");
        assert_eq!(course.path("written-when-warm").exists(), is_written);
    }
}

#[test]
fn threads_children_and_named_streams_work_in_each_runtime() {
    for (tool, name, source) in [
        (
            "g++",
            "a.cpp",
            r#"#include <cstdio>
            #include <cstdlib>
            #include <thread>
            int main() {
                if (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout)) return 1;
                int n, height;
                std::thread([&] { scanf("%d %d", &n, &height); }).join();
                printf("%d\n", height + system("true"));
            }"#,
        ),
        (
            "javac",
            "Main.java",
            r#"public class Main { public static void main(String[] words) throws Exception {
                var in = new java.util.Scanner(java.nio.file.Path.of("/dev/stdin"));
                java.io.File.createTempFile("mine", null);
                in.nextInt();
                System.out.println(in.nextInt() + new ProcessBuilder("true").start().waitFor());
            } }"#,
        ),
        (
            "node",
            "a.js",
            "const [, height] = require('fs').readFileSync('/dev/stdin', 'utf8').split(/\\s+/);
            process.memoryUsage();
            console.log(require('child_process').execSync('echo ' + height).toString());",
        ),
        (
            "python3",
            "a.py",
            "import multiprocessing
if __name__ == '__main__':
    with multiprocessing.Pool(1) as pool:
        print(pool.map(int, open('/dev/stdin').read().split())[1])",
        ),
        ("pypy3", "a.py", "import __pypy__\nprint(open('/dev/stdin').read().split()[1])"),
        (
            "go",
            "a.go",
            r#"package main
            import ("fmt"; "os"; "os/exec")
            func main() {
                in, _ := os.Open("/dev/stdin")
                var n, height int
                fmt.Fscan(in, &n, &height)
                if exec.Command("true").Run() == nil { fmt.Println(height) }
            }"#,
        ),
    ] {
        if has(tool) {
            let arguments = format!("{name} --values 0..2");
            assert_eq!(verdict(&Desk::with(name, source), &arguments), "AC", "{source}");
        }
    }
}
