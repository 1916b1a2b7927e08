//! Work that is stopped by a signal or by a full disk loses nothing.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::folder::Folder;

const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];

/// The command, started by a shell that first runs `setup`.
fn after(setup: &str, folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_claimeven")]);
    command.current_dir(folder.0.path());
    command
}

/// A running command whose input stays open.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    fn new(mut command: Command) -> Self {
        // Under `nohup` the command would inherit an ignored SIGHUP, but it does not inherit a handler.
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Sends `input`, and waits for a line of output with `words`.
    fn until(&mut self, input: &str, words: &str) {
        self.child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(self.output.by_ref().lines().any(|line| line.unwrap().contains(words)), "no {words:?}");
    }

    fn signal(&self, name: &str) {
        let sent = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).status();
        assert!(sent.unwrap().success());
    }

    /// The rest of the output after a signal, on which the command must end as interrupted.
    fn stop(mut self, name: &str) -> String {
        self.signal(name);
        let mut rest = String::new();
        self.output.read_to_string(&mut rest).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(130), "{name}");
        rest
    }
}

#[test]
fn a_learner_is_saved_on_any_signal() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let mut run = Running::new(
            folder.command("learn --memory-file memory --game nim:3-4-5 --games 100000000000 --every 300"),
        );
        run.until("", " 300 ");
        run.stop(signal);
        let again = folder.json("learn --memory-file memory --game nim:3-4-5 --games 0");
        assert!(again["lessons"].as_u64().unwrap() > 0, "{signal}: {again}");
    }
}

#[test]
fn a_book_build_ends_in_order_on_any_signal() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let run = Running::new(folder.command("book build book --game connect4:9x7 --plies 1 --threads 1"));
        while !folder.0.path().join("book.partial").exists() {
            std::thread::yield_now();
        }
        run.stop(signal);
        assert_eq!(folder.names(), ["book.partial"]);
    }
}

#[test]
fn trees_are_kept_when_a_wait_for_input_is_stopped() {
    for signal in SIGNALS {
        let folder = Folder::new();
        folder.run("search 11 --depth 2 --tree trees.json");
        let mut run = Running::new(folder.command("search --input - --depth 2 --tree trees.json --format json"));
        run.until("44\n45\n", r#""position":"45""#);
        run.stop(signal);
        let trees = String::from_utf8(folder.read("trees.json")).unwrap();
        assert!(trees.lines().count() == 2 && folder.names() == ["trees.json"], "{signal}: {trees}");
    }
}

#[test]
fn an_estimate_that_waits_for_input_can_be_stopped() {
    let folder = Folder::new();
    let mut run = Running::new(folder.command("solve --game connect4:4x4 --estimate-cost --input -"));
    run.until("1\n", "nodes");
    assert_eq!(run.stop("TERM"), "");
}

#[test]
fn work_under_nohup_outlasts_the_connection() {
    let folder = Folder::new();
    let mut run = Running::new(after("trap '' HUP", &folder, "solve --input - --format json"));
    run.until("414141\n", "win");
    run.signal("HUP");
    run.until("4151\n", "win");
    drop(run.child.stdin.take());
    assert_eq!(run.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_full_disk_leaves_every_earlier_output_whole() {
    for (first, second) in [
        ("search 44 --depth 1 --tree trees.json", "search 44 45 46 47 --depth 3 --tree trees.json"),
        ("search 44 --depth 1 --tree trees.dot", "search 44 --depth 4 --tree trees.dot --force"),
        ("grade random -g connect4:5x4 -n 3 --failed failed", "grade random -g connect4:5x4 -n 200 --failed failed"),
        ("lab depth --quick --output . --depths 1-2", "lab depth --quick --output . --depths 1-3 --force"),
        ("solve -g connect4:4x4 --certificate proof", "solve -g connect4:6x5 --certificate proof --force"),
    ] {
        let folder = Folder::new();
        folder.run(first);
        let before = folder.files();
        // A write fails once its file has 1 KiB.
        let done = after("trap '' XFSZ; ulimit -f 2", &folder, second).output().unwrap();
        let message = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(1) && message.contains("cannot write"), "{second}: {message}");
        assert!(folder.files() == before && before.iter().all(|(_, bytes)| !bytes.is_empty()), "{second}");
    }
}
