//! The journal of a resumable solve. Its header and checksums are made right, so that the fuzzer gets past them.
#![no_main]

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use claimeven::proof::Proof;
use claimeven::{Engine, ErrorKind, Limits, Options, Precision};
use claimeven_fuzz::{file, split};

/// An engine takes far longer to make than a journal to read.
static ENGINES: LazyLock<Mutex<HashMap<String, Engine>>> = LazyLock::new(Mutex::default);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (rules, _, bytes) = split(data);
    let mut engines = ENGINES.lock().unwrap();
    let options = Options::default().threads(1).no_book().no_network();
    let engine = engines.entry(rules.to_string()).or_insert_with(|| Engine::new(rules, options).unwrap());

    // The length chooses the version, so that both are read.
    let header = format!("claimeven journal {}\t{rules}\t-", 1 + bytes.len() % 2);
    let text = String::from_utf8_lossy(bytes);
    let seal = |line: &str| format!("{line}\t{:08x}\n", crc32fast::hash(line.as_bytes()));
    let journal: String = [&*header].into_iter().chain(text.lines()).map(seal).collect();
    if let Ok(mut proof) = Proof::open(engine, &rules.start(), Precision::Exact, file(journal.as_bytes())) {
        assert_eq!(proof.next_job(engine, None).is_none(), proof.is_done());
        proof.longest_chain(engine);
        // Linking more of the graph may bring a contradiction to light.
        if let Err(error) = engine.solve_resumably(&mut proof, &Limits::none().nodes(0)) {
            assert_eq!(error.kind(), ErrorKind::Contradiction, "{error}");
        }
    }
});
