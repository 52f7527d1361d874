//! Checking and copying the store while it is in use.

use std::path::Path;

use crate::error::During;
use crate::{Result, Store, StoreError, open_private_file};

impl Store {
    pub async fn check_integrity(&self) -> Result<()> {
        let query = sqlx::query_scalar("PRAGMA quick_check(1)");
        let finding: String =
            query.fetch_one(&self.pool).await.during("checking the store", &self.path)?;
        match finding.as_str() {
            "ok" => Ok(()),
            _ => Err(StoreError::Corrupt { path: self.path.to_path_buf(), source: finding.into() }),
        }
    }

    /// Writes a consistent copy to a new file, which only its owner can read.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        const STEP: &str = "writing a backup";
        let failed = |error: std::io::Error| StoreError::Failed {
            step: STEP,
            path: file.to_owned(),
            source: error.into(),
        };
        if file.exists() {
            return Err(failed(std::io::Error::other("the file exists, and was left as it is")));
        }
        // Under another name until it is whole, so that a cut-off copy is never taken for a backup.
        let draft = std::path::absolute(file).map_err(failed)?.with_added_extension("partial");
        open_private_file(&draft).and_then(|it| it.set_len(0)).map_err(failed)?;
        let copied =
            sqlx::query("VACUUM INTO ?").bind(draft.to_string_lossy()).execute(&self.pool).await;
        let outcome = copied.during(STEP, file).and_then(|_| {
            open_private_file(&draft)
                .and_then(|it| it.sync_all())
                .and_then(|()| std::fs::rename(&draft, file))
                .map_err(failed)
        });
        outcome.inspect_err(|_| drop(std::fs::remove_file(&draft)))
    }
}
