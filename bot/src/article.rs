//! `kepbot article`.

use std::process::ExitCode;

use anyhow::{Result, bail};
use kepbot_engine::Article;

use crate::cli::{ArticleCommand, ArticleFile};
use crate::context::Context;
use crate::{input, output};

fn read(source: &ArticleFile) -> Result<Article> {
    Ok(Article::parse(&input::read_text(&source.file)?, source.release))
}

pub(crate) async fn run(context: &Context, command: ArticleCommand) -> Result<ExitCode> {
    let engine = context.engine().await?;
    let request = |lang| context.request("", lang);
    let (reply, style) = match command {
        ArticleCommand::Check { source, style } => {
            (engine.check_article(&read(&source)?, &request(style.lang)).await?, style)
        }
        ArticleCommand::Import { source, url, style } => {
            let name = source.file.file_stem().unwrap_or_default().to_string_lossy();
            (
                engine
                    .import_article(&read(&source)?, &name, url.as_deref(), &request(style.lang))
                    .await?,
                style,
            )
        }
        ArticleCommand::List { style } => {
            (engine.list_articles(&request(style.lang)).await?, style)
        }
        ArticleCommand::Remove { id, style } => {
            (engine.remove_article(id, &request(style.lang)).await?, style)
        }
        ArticleCommand::Draft { version, lang } => match engine
            .draft_article(version, &request(lang))
            .await?
        {
            Ok(markdown) => return output::print(markdown.trim_end()).map(|()| ExitCode::SUCCESS),
            // Standard output is usually on its way into a file.
            Err(refusal) => bail!("{}", refusal.headline),
        },
    };
    output::show(&reply, style.format)
}
