//! The API as a WebAssembly module. `site/js/worker.js` in `claimeven-web` is its other half.
//!
//! Everything passes through one buffer. The host calls [`reserve`], writes a name, a line feed and some contents there,
//! and calls [`answer`] or [`supply`]. The module imports nothing but a clock.
#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "exports need their own names")]

#[cfg(not(target_feature = "simd128"))]
compile_error!(
    "the flags in .cargo/config.toml are missing. RUSTFLAGS replaces them, so unset it or use `cargo xtask site`"
);

mod routes;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use claimeven_api::Service;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static LIMITS: Cell<(u64, Duration)> = const { Cell::new((0, Duration::ZERO)) };
    static SERVICE: RefCell<Option<Service>> = const { RefCell::new(None) };
}

/// Sets the memory of all searches together, and the longest search that a request may ask for. It is the first thing to call.
#[unsafe(no_mangle)]
pub extern "C" fn limit(mebibytes: u32, seconds: u32) {
    LIMITS.set((u64::from(mebibytes) << 20, Duration::from_secs(seconds.into())));
}

/// Makes the buffer `length` bytes long, and returns its address. The bytes up to there are kept.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Takes the name and the contents out of the buffer.
fn message() -> (String, Vec<u8>) {
    let mut contents = BUFFER.take();
    let end = contents.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    (contents.drain(..end).map(char::from).filter(|&character| character != '\n').collect(), contents)
}

/// Takes in a book or a file of weights. The engines are made anew, so that they use it.
#[unsafe(no_mangle)]
pub extern "C" fn supply() {
    let (name, contents) = message();
    claimeven::supply(&name, contents);
    SERVICE.set(None);
}

/// Answers the request whose path and JSON are in the buffer. Leaves `{"status":200,"answer":...}` there, with the
/// status that HTTP would have, and returns its length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let (path, body) = message();
    let service = || {
        let mut service = Service::default();
        (service.threads, (service.memory, service.time)) = (1, LIMITS.get());
        service
    };
    BUFFER.set(SERVICE.with_borrow_mut(|kept| routes::reply(kept.get_or_insert_with(service), &path, &body)));
    BUFFER.with_borrow(Vec::len)
}
