//! `solve --certificate` and `verify`, run as a user runs them.

use crate::folder::Folder;

const SOLVE: &str = "solve --game connect4:6x4";

#[test]
fn verify_tells_how_much_of_each_kind_of_file_it_checked() {
    let folder = Folder::new();
    assert_eq!(folder.json(&format!("{SOLVE} --certificate proof --checkpoint journal --job-nodes 600"))["score"], -1);
    folder.run("book build book --game connect4:5x4 --keep-above 0 --plies 2");

    let said = folder.run("verify proof");
    assert!(said.contains("loses, with a score of exactly -1") && said.contains("whole proof was checked"), "{said}");
    let journal = folder.json("verify journal --sample 2");
    assert!(journal["lower"] == -1 && journal["upper"] == -1 && journal["resolved"] == 2, "{journal}");
    assert_eq!(journal["unchecked"].as_u64().unwrap() + 2, journal["jobs"]);
    assert_eq!(folder.json("verify book --sample 2"), folder.json("book verify book --sample 2"));

    let proof = folder.read("proof");
    folder.write("proof", &proof[..proof.len() - 1]);
    folder.assert_refused("verify proof", "not proven: it is cut short");
    folder.assert_refused("verify missing", "cannot read missing");
}

#[test]
fn a_certificate_replaces_only_one_that_proves_no_more() {
    let folder = Folder::new();
    folder.write("notes", "mine");
    for (flags, cause) in [
        ("--certificate notes", "is not a certificate"),
        ("--certificate new --checkpoint ./new", "a file each"),
        ("--certificate nowhere/new", "no such folder"),
        ("--certificate new 1 2", "one position"),
    ] {
        folder.assert_refused(&format!("{SOLVE} {flags}"), cause);
    }
    folder.assert_refused("solve --game popout --certificate new", "no certificates for popout");
    folder.assert_refused("solve --game connect4:9x7 --time 10ms --certificate new", "no certificate was written");
    folder.run(&format!("{SOLVE} --certificate notes --weak --force"));
    for flags in ["--weak", "", ""] {
        folder.run(format!("{SOLVE} --certificate notes {flags}").trim_end());
    }
    folder.assert_refused(&format!("{SOLVE} --certificate notes --weak"), "proves the score");
    for other in ["solve --game connect4:6x4 1", "solve --game connect4:4x4", "solve --game kalah:2x2"] {
        folder.assert_refused(&format!("{other} --certificate notes"), "another position or game");
    }
    assert!(folder.run("verify notes").contains("exactly -1"));

    let later = String::from_utf8_lossy(&folder.read("notes")).replace("certificate 3", "certificate 4");
    folder.write("later", later);
    folder.assert_refused(&format!("{SOLVE} --certificate later"), "is not a certificate that this release reads");
}

/// Runs a command that is refused for want of memory, and returns the `--memory` that follows `words` in the message.
fn advised_memory(folder: &Folder, arguments: &str, words: &str) -> String {
    let done = folder.command(arguments).output().unwrap();
    let message = String::from_utf8(done.stderr).unwrap();
    let advice = message.split_once(words).filter(|_| !done.status.success());
    let advice = advice.unwrap_or_else(|| panic!("{arguments}: {message}")).1;
    format!("--memory {}", advice[..advice.find('B').unwrap() + 1].replace(' ', ""))
}

#[test]
fn verify_keeps_to_its_limits_and_the_advised_memory_is_enough() {
    let folder = Folder::new();
    for (name, game) in [("kalah", "kalah:4x4"), ("stacks", "connect4:6x5")] {
        let solve = format!("solve --game {game} --threads 1 --certificate {name}");
        folder.run(&format!("{solve} {}", advised_memory(&folder, &format!("{solve} --memory 6MiB"), "--memory ")));

        let memory = advised_memory(&folder, &format!("verify {name} --memory 1MiB"), "give --memory ");
        assert!(folder.run(&format!("verify {name} {memory}")).contains("whole proof was checked"));
        folder.assert_refused(&format!("verify {name} --time 0s"), "not checked: stopped");
    }
}

#[test]
fn verify_says_that_a_journal_outgrows_its_limits() {
    let folder = Folder::new();
    folder.run("solve --game connect4:6x5 --checkpoint journal --job-nodes 2000");
    folder.assert_refused("verify journal --time 0s", "sampled jobs timed out");
    let done = folder.command("verify journal --time 0s --sample 20 --format json").output().unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
    let [stopped, resolved] = ["stopped", "resolved"].map(|field| summary[field].as_u64().unwrap());
    assert!(stopped > 0 && stopped + resolved == 20, "{summary}");

    let memory = advised_memory(&folder, "verify journal --memory 256KiB", "that needs ");
    assert_eq!(folder.json(&format!("verify journal --threads 1 {memory}"))["stopped"], 0);

    folder.write("journal", [folder.read("journal"), vec![b'4'; 1 << 20]].concat());
    assert_eq!(folder.json("verify journal --sample 0")["damaged"], 1);
}
