//! `--compare` and `--sweep`.

use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use mokepon_core::analysis::{BalanceQuestion, Sweep};
use mokepon_core::{Diagnostic, Loader};

use crate::data::{self, DataArgs};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "What a change does")]
pub struct VersionArgs {
    /// Play again with this change, on the same dice: a file, a house rule or KEY=VALUE; repeatable
    #[arg(long, value_name = "PATCH", value_hint = ValueHint::FilePath)]
    compare: Vec<String>,

    /// Do so for each value of one key, or of a number in its steps: KEY=3..7, KEY=100..200:25 or KEY=25%,50%,75%
    #[arg(long, value_name = "KEY=VALUES", conflicts_with = "compare")]
    sweep: Option<Sweep>,
}

impl VersionArgs {
    /// Loads every version, with the warnings on standard error.
    pub fn load(&self, data: &DataArgs) -> Result<BalanceQuestion> {
        let loader = data.recipe()?.loader();
        let changes =
            self.compare.iter().map(|it| change(&loader, it)).collect::<Result<Vec<_>>>()?;
        let loaded = match &self.sweep {
            Some(sweep) => BalanceQuestion::sweep(&loader, sweep),
            None => BalanceQuestion::compare(&loader, changes),
        };
        let question = loaded.map_err(|error| {
            if error.change.is_some() {
                output::note(&error);
            }
            let mut cause = error.cause;
            cause.diagnostics = Diagnostic::grouped(&cause.diagnostics);
            cause
        })?;
        data::tell(&question.warnings);
        Ok(question)
    }
}

fn change(loader: &Loader, argument: &str) -> Result<(String, Loader)> {
    let (name, path) = (argument.to_owned(), Path::new(argument));
    if argument.contains('=') && !path.exists() {
        return Ok((name, loader.clone().set(argument)));
    }
    Ok((name, loader.clone().patch(data::patch(path).context("--compare")?)))
}
