//! Settings, from a TOML file and from variables, which win. `matrix.user` in the file is
//! `KEPBOT_MATRIX_USER` as a variable.

mod names;
mod platforms;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
pub(crate) use names::variable;

/// Values are kept under their variables' names. It is not `Debug`, since some are secrets.
#[derive(Clone, Default)]
pub(crate) struct Config {
    values: BTreeMap<String, String>,
    /// Variables that look like slips of ours, with what to say about each.
    slips: Vec<String>,
}

impl Config {
    pub(crate) fn load(file: Option<&Path>) -> Result<Self> {
        let mut config = Self::default();
        if let Some(file) = file {
            config
                .read_file(&crate::input::read_text(file)?)
                .with_context(|| format!("in the configuration {}", file.display()))?;
        }
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        // Compose and Helm pass a setting that was left out as an empty variable.
        let ours: Vec<_> = variables
            .filter(|(name, value)| name.starts_with("KEPBOT_") && !value.is_empty())
            .collect();
        for (name, _) in &ours {
            // A secret in a variable overrides the file's in either of its forms.
            config.values.remove(name.trim_end_matches("_FILE"));
            config.values.remove(&format!("{name}_FILE"));
            config.slips.extend(names::slip_in_variable(name));
        }
        config.values.extend(ours);
        Ok(config)
    }

    fn read_file(&mut self, text: &str) -> Result<()> {
        // The parser's own message quotes the line, which may hold a secret.
        let table = text.parse::<toml::Table>().map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow::anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        self.read_table("", table)
    }

    fn read_table(&mut self, prefix: &str, table: toml::Table) -> Result<()> {
        let plain =
            |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        for (name, value) in table {
            let key = format!("{prefix}{name}");
            let value = match value {
                toml::Value::Table(inner) => {
                    self.read_table(&format!("{key}."), inner)?;
                    continue;
                }
                toml::Value::Array(items) => {
                    items.into_iter().map(plain).collect::<Vec<_>>().join(",")
                }
                other => plain(other),
            };
            names::check_key(&key)?;
            self.values.extend((!value.is_empty()).then(|| (variable(&key), value)));
        }
        Ok(())
    }

    /// For the commands that act on most settings, where a slip would go unnoticed for long.
    pub(crate) fn refuse_slips(&self) -> Result<()> {
        if self.slips.is_empty() { Ok(()) } else { bail!("{}", self.slips.join("; ")) }
    }

    /// A setting's value. A secret's may come from the file that its `_FILE` twin names.
    pub(crate) fn text(&self, key: &str) -> Result<Option<String>> {
        let name = variable(key);
        match (self.values.get(&name), self.values.get(&format!("{name}_FILE"))) {
            (Some(_), Some(_)) => bail!("both {name} and {name}_FILE are set; keep one"),
            (None, Some(path)) => {
                let text = crate::input::read_text(path.as_ref())
                    .with_context(|| format!("{name}_FILE"))?;
                Ok(Some(text.trim().to_owned()))
            }
            (value, None) => Ok(value.cloned()),
        }
    }

    pub(crate) fn list(&self, key: &str) -> Result<Vec<String>> {
        let text = self.text(key)?.unwrap_or_default();
        Ok(text.split([',', ' ']).filter(|item| !item.is_empty()).map(str::to_owned).collect())
    }

    /// `expected` says what a valid value looks like. The bad one is not repeated: it may be a secret.
    pub(crate) fn parsed<T>(
        &self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let parsed = self.text(key)?.map(|text| parse(text.trim()));
        parsed
            .map(|value| {
                value.with_context(|| format!("{} ({key}) must be {expected}", variable(key)))
            })
            .transpose()
    }

    /// `None` for `off`.
    pub(crate) fn duration(&self, key: &str, default: Duration) -> Result<Option<Duration>> {
        let duration = |text: &str| {
            let with_unit = || {
                text.parse::<jiff::Span>()
                    .ok()?
                    .to_duration(jiff::SpanRelativeTo::days_are_24_hours())
                    .ok()?
                    .try_into()
                    .ok()
            };
            let duration = text
                .parse::<u32>()
                .ok()
                .map(|seconds| Duration::from_secs(seconds.into()))
                .or_else(with_unit);
            if text == "off" { Some(None) } else { duration.filter(|it| !it.is_zero()).map(Some) }
        };
        Ok(self
            .parsed(key, "off, or a time such as 30s, 6h or 1d", duration)?
            .unwrap_or(Some(default)))
    }
}
