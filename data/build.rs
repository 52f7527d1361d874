//! Fingerprints the bundled catalog and the rules that reconcile it, so that a store
//! filled by another build is refilled.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in ["catalog", "corrections.toml", "src", "words"] {
        println!("cargo::rerun-if-changed={input}");
        for entry in walkdir::WalkDir::new(input).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                std::fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=KEPBOT_DATA_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}
