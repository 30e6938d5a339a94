//! The game as it is, and as `--compare` or `--sweep` would have it.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use mokepon_core::{Game, Loader, Setup, UnknownName, text};

use crate::data::{self, DataArgs};
use crate::options::TermArgs;
use crate::output;

const MOST_VALUES: usize = 50;

#[derive(Args)]
#[command(next_help_heading = "What a change does")]
pub struct VersionArgs {
    /// Play again with this change, on the same dice: a file, a house rule or KEY=VALUE; repeatable
    #[arg(long, value_name = "PATCH")]
    compare: Vec<String>,

    /// Do so for each value of one key: KEY=3..7, KEY=100..200:25 or KEY=25%,50%,75%
    #[arg(long, value_name = "KEY=VALUES", value_parser = Sweep::parse, conflicts_with = "compare")]
    sweep: Option<Sweep>,
}

#[derive(Clone)]
struct Sweep {
    key: String,
    values: Vec<String>,
}

pub struct Version {
    /// The patch, or the `KEY=VALUE`, unless it is the game as it is.
    pub change: Option<String>,
    pub game: Game,
    pub terms: Setup,
}

impl VersionArgs {
    pub fn swept_key(&self) -> Option<&str> {
        self.sweep.as_ref().map(|sweep| &*sweep.key)
    }

    /// The game as it is, then each changed one.
    pub fn load(&self, data: &DataArgs, terms: &TermArgs) -> Result<Vec<Version>> {
        let loader = data.loader(None)?;
        let mut told = Vec::new();
        let mut load = |change: Option<&str>, loader: Loader| {
            let loaded = loader.load().inspect_err(|_| {
                if let Some(change) = change {
                    output::note(format_args!(
                        "the game does not load with {}",
                        text::quote(change)
                    ));
                }
            })?;
            for warning in loaded.warnings.iter().map(output::render) {
                if !told.contains(&warning) {
                    output::tell(&warning);
                    told.push(warning);
                }
            }
            let (change, terms) = (change.map(text::printable), terms.resolve(&loaded.game)?);
            anyhow::Ok(Version { change, game: loaded.game, terms })
        };
        let mut versions = vec![load(None, loader.clone())?];
        for change in &self.compare {
            let changed = if change.contains('=') && !Path::new(change).exists() {
                loader.clone().set(change)
            } else {
                loader.clone().patch(data::patch(Path::new(change)).context("--compare")?)
            };
            versions.push(load(Some(change), changed)?);
        }
        if let Some(Sweep { key, values }) = &self.sweep {
            for change in values.iter().map(|value| format!("{key}={value}")) {
                versions.push(load(Some(&change), loader.clone().set(&change))?);
            }
        }
        Ok(versions)
    }
}

/// The name of a creature as the first version that has it spells it.
pub fn creature<'g>(versions: &'g [Version], name: &str) -> Result<&'g str, UnknownName> {
    let find = |version: &'g Version| Ok(&*version.game[version.game.creature(name)?].name);
    versions.iter().find_map(|version| find(version).ok()).map_or_else(|| find(&versions[0]), Ok)
}

impl Sweep {
    fn parse(text: &str) -> Result<Self, String> {
        const FORM: &str = "write KEY=FROM..TO, KEY=FROM..TO:STEP or KEY=A,B,C";
        let (key, values) = text.split_once('=').ok_or(FORM)?;
        let values: Vec<String> = if values.contains("..") && !values.contains(',') {
            range(values).ok_or(format!("{FORM}, with whole numbers and a step above 0"))?
        } else {
            values.split(',').map(|value| value.trim().to_owned()).collect()
        };
        if values.iter().any(String::is_empty) {
            return Err(FORM.to_owned());
        }
        if values.len() > MOST_VALUES {
            return Err(format!(
                "that is over {MOST_VALUES} values; add a step, as in 100..200:10"
            ));
        }
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

/// The values of `3..7` or `75%..25%:25`, both ends included, or just too many of them.
fn range(text: &str) -> Option<Vec<String>> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..=").or(ends.split_once(".."))?;
    let unit = if ends.contains('%') { "%" } else { "" };
    let number = |text: &str| text.trim().trim_end_matches('%').parse::<i32>().ok().map(i64::from);
    let (from, to, step) = (number(from)?, number(to)?, number(step).filter(|&step| step > 0)?);
    let values = (0..=(to - from).abs() / step).map(|at| from + at * step * (to - from).signum());
    Some(values.take(MOST_VALUES + 1).map(|value| format!("{value}{unit}")).collect())
}
