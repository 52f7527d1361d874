//! What can go wrong with the store, in words that tell an operator what to do.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error(
        "cannot write to {path}; choose another data folder with --data-dir or KEPBOT_DATA_DIR"
    )]
    Unwritable { path: PathBuf, source: Cause },
    #[error(
        "the store {path} is corrupt or is not a kepbot store, and was left as it is; \
         restore a backup, or move the file away to start afresh"
    )]
    Corrupt { path: PathBuf, source: Cause },
    #[error(
        "the store {path} was written by a newer release of kepbot (format {found}, this one \
         knows {known}), and was left as it is; upgrade kepbot"
    )]
    Newer { path: PathBuf, found: i64, known: i64 },
    #[error("the disk that holds {path} is full")]
    Full { path: PathBuf },
    #[error(
        "the disk that holds {path} failed a read or a write; it may be full or over its quota"
    )]
    Disk { path: PathBuf },
    #[error("the store {path} is locked by another program")]
    Locked { path: PathBuf },
    #[error("{step} in {path}")]
    Failed { step: &'static str, path: PathBuf, source: Cause },
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Names the step that failed, and recognises the failures that an operator can mend.
pub(crate) trait During<T> {
    fn during(self, step: &'static str, path: &Path) -> crate::Result<T>;
}

impl<T> During<T> for Result<T, sqlx::Error> {
    fn during(self, step: &'static str, path: &Path) -> crate::Result<T> {
        // https://www.sqlite.org/rescode.html
        const BUSY: i32 = 5;
        const READONLY: i32 = 8;
        const IOERR: i32 = 10;
        const CORRUPT: i32 = 11;
        const FULL: i32 = 13;
        const CANTOPEN: i32 = 14;
        const NOTADB: i32 = 26;
        self.map_err(|error| {
            let path = path.to_owned();
            let database_error = error.as_database_error();
            let code = database_error.and_then(|it| it.code()?.parse::<i32>().ok());
            // sqlx repeats its cause in its own message, so only one of the two is kept.
            let source =
                database_error.map_or(error.to_string(), |it| it.message().to_owned()).into();
            match code.map(|extended| extended & 0xff) {
                Some(BUSY) => StoreError::Locked { path },
                Some(FULL) => StoreError::Full { path },
                Some(IOERR) => StoreError::Disk { path },
                Some(READONLY | CANTOPEN) => StoreError::Unwritable { path, source },
                Some(CORRUPT | NOTADB) => StoreError::Corrupt { path, source },
                _ => StoreError::Failed { step, path, source },
            }
        })
    }
}

impl<T> During<T> for Result<T, serde_json::Error> {
    fn during(self, step: &'static str, path: &Path) -> crate::Result<T> {
        self.map_err(|error| StoreError::Failed {
            step,
            path: path.to_owned(),
            source: error.into(),
        })
    }
}
