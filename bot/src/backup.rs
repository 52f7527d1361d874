//! `kepbot backup`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use kepbot_storage::internal::{back_up_with, open_as_it_is};

use crate::config::MATRIX_FOLDER;
use crate::context::Context;
use crate::output;

pub(crate) async fn run(context: &Context, file: &Path, with_matrix: bool) -> Result<ExitCode> {
    let folder = context.used_data_dir()?;
    let store = open_as_it_is(&folder).await?;
    let others = if with_matrix { matrix_files(&folder)? } else { Vec::new() };
    back_up_with(&store, file, &others).await?;
    let remark = if with_matrix { ", with the Matrix login and keys; keep it secret" } else { "" };
    output::print(&format!("wrote {}{remark}", file.display()))?;
    Ok(ExitCode::SUCCESS)
}

/// Relative to the data folder.
fn matrix_files(data_dir: &Path) -> Result<Vec<PathBuf>> {
    ensure!(
        cfg!(feature = "matrix"),
        "--with-matrix needs a kepbot that was built with `--features matrix`"
    );
    let folder = data_dir.join(MATRIX_FOLDER);
    let files: Vec<PathBuf> = cfg_select! {
        feature = "matrix" => kepbot_adapters::matrix::files_to_back_up(&folder),
        _ => Vec::new(),
    };
    ensure!(
        !files.is_empty(),
        "there is no Matrix login in {}; nothing was written",
        folder.display()
    );
    Ok(files.iter().filter_map(|it| Some(it.strip_prefix(data_dir).ok()?.to_owned())).collect())
}
