//! Files and lines that users hand us.

use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use kepbot_data::text;

const LIMIT_MB: u64 = 5;

/// The text of a file, or for `-` of standard input, in whatever encoding it was saved.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(std::fs::File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(LIMIT_MB * 1_000_000 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= LIMIT_MB * 1_000_000, "it is over {LIMIT_MB} MB");
        Ok(text::decode(&bytes)?)
    };
    read().with_context(|| {
        format!(
            "cannot read {}",
            if path == "-" { "standard input".into() } else { path.to_string_lossy() }
        )
    })
}

/// The lines of standard input. One in a strange encoding still gets its reply.
pub(crate) fn lines() -> impl Iterator<Item = std::io::Result<String>> {
    let decode = |line: Vec<u8>| {
        text::decode(&line).unwrap_or_else(|_| String::from_utf8_lossy(&line).into_owned())
    };
    std::io::stdin().lock().split(b'\n').map(move |line| line.map(decode))
}
