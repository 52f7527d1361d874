//! `kepbot backup`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use crate::context::Context;
use crate::output;

pub(crate) async fn run(context: &Context, file: &Path) -> Result<ExitCode> {
    context.store().await?.back_up(file).await?;
    output::print(&format!("wrote {}", file.display()))?;
    Ok(ExitCode::SUCCESS)
}
