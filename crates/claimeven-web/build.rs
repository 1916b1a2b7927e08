//! The compiler notices a changed asset by itself, but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
