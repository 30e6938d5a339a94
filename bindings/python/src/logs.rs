//! `replay` and `diagnose`.

use std::io::ErrorKind;
use std::path::Path;

use mokepon_core::analysis::Runner;
use mokepon_core::diagnose::{self, Logs};
use mokepon_core::limits;
use mokepon_core::record::Record;
use mokepon_core::replay::{Checker, LogReader};
use pyo3::prelude::*;
use serde_json::value::{RawValue, to_raw_value};

use crate::argument::Argument;
use crate::errors::{self, Error, LogError, blame, refuse, told};
use crate::keywords::Keywords;
use crate::rules::Rules;
use crate::runner::run;
use crate::sources::{File, LogSource};
use crate::values::{self, Value};

/// What the command calls a log that is no file.
const UNNAMED: &str = "-";
/// Logs are read this many bytes at a time, so that a signal is soon seen.
const PIECE: usize = 64 << 10;

#[derive(Default)]
struct Verdicts {
    found: Vec<Box<RawValue>>,
    unusable: Vec<String>,
    note: Option<String>,
}

pub fn replay<'py>(rules: &Rules, log: &Argument, mut keywords: Keywords<'py>) -> Value<'py> {
    let (py, game, explain) = (keywords.py, &rules.game, keywords.flag("explain")?);
    let states = keywords.read("max_states", |it| it.whole(0..=u32::MAX))?;
    let terrain = |it: &Argument| game.terrain(&it.text("a name")?).map_err(blame(it.name));
    let terrain = keywords.read("terrain", terrain)?;
    keywords.finish()?;
    let file = File::read(log, limits::RECORD_BYTES)?;
    let name = file.path.as_deref().unwrap_or(UNNAMED);
    if file.bytes.len() > limits::RECORD_BYTES {
        let most = limits::RECORD_BYTES >> 20;
        return Err(Error::new_err(format!("{name}: one call reads at most {most} MiB; split it")));
    }
    let start = file.bytes.chunks(PIECE).next().unwrap_or_default();
    let checker = || {
        let checker = Checker::new(game);
        let checker = states.into_iter().fold(checker, |it, most| it.max_states(most as usize));
        terrain.into_iter().fold(checker, Checker::terrain)
    };
    let verdicts = run(py, 1, |runner| match Record::is_recognised(start) {
        true => of_record(rules, name, &file.bytes, explain),
        false => of_log(rules, &checker(), (name, &file.bytes), explain, runner),
    })?;
    verdicts.note.map_or(Ok(()), |note| errors::note(py, note))?;
    if verdicts.unusable.is_empty() {
        return values::to_python(py, &verdicts.found);
    }
    let lines: Vec<_> = verdicts.unusable.iter().map(|why| format!("{name}: {why}")).collect();
    let error = LogError::new_err(lines.join("\n") + path_advice(&file));
    Err(errors::with_attribute(error, "results", &verdicts.found))
}

fn path_advice(file: &File) -> &'static str {
    match file.path.is_none() && !file.bytes.contains(&b'\n') {
        true => "; a str is the log itself, so give a file as a pathlib.Path",
        false => "",
    }
}

fn of_log(
    rules: &Rules,
    checker: &Checker,
    (name, bytes): (&str, &[u8]),
    explain: bool,
    runner: &dyn Runner,
) -> PyResult<Verdicts> {
    let (mut verdicts, mut battles) = (Verdicts::default(), Vec::new());
    let mut reader = LogReader::new(&rules.game);
    for piece in bytes.chunks(PIECE).chain([&[][..]]) {
        let fed = reader.feed(piece, piece.is_empty(), &mut battles);
        for battle in battles.drain(..).take_while(|_| !runner.is_cancelled()) {
            match battle.map(|battle| checker.check(&battle)) {
                Ok(report) => verdicts.add(&report.summary(&rules.game, name, explain))?,
                Err(why) => verdicts.unusable.push(why.to_string()),
            }
        }
        if fed.map_err(|why| verdicts.unusable.push(told(&why))).is_err() || runner.is_cancelled() {
            break;
        }
    }
    Ok(Verdicts { note: reader.guess().map(|guess| guess.note(name)), ..verdicts })
}

/// A record brings its own game, over which this one's data, patches and keys lie.
fn of_record(rules: &Rules, name: &str, bytes: &[u8], explain: bool) -> PyResult<Verdicts> {
    let unusable =
        |why: &dyn std::error::Error| Verdicts { unusable: vec![told(why)], ..Verdicts::default() };
    let record = match Record::from_bytes(bytes) {
        Ok(record) => record,
        Err(why) => return Ok(unusable(&why)),
    };
    let loaded = rules.origin.recipe.loader_over(record.loader()).load();
    let (game, mut verdicts) = (loaded.map_err(errors::bad_data)?.game, Verdicts::default());
    match record.verdict(&game, name, explain, |_| {}) {
        Ok(judged) => verdicts.add(&judged).map(|()| verdicts),
        Err(why) => Ok(unusable(&why)),
    }
}

impl Verdicts {
    fn add(&mut self, verdict: &impl serde::Serialize) -> PyResult<()> {
        to_raw_value(verdict).map(|json| self.found.push(json)).map_err(refuse)
    }
}

pub fn diagnose<'py>(rules: &Rules, logs: &Argument<'py>) -> Value<'py> {
    let given = match logs.entries()? {
        Some(entries) => entries.into_iter().map(|(name, log)| (Some(name), log)).collect(),
        None => logs.each()?.into_iter().map(|log| (None, log)).collect::<Vec<_>>(),
    };
    let (mut names, mut sources, mut room) = (Vec::new(), Vec::new(), limits::PROGRAM_LOGS);
    for (number, (name, log)) in (1..).zip(&given) {
        let source = LogSource::read(log, room)?;
        let by_place =
            || if given.len() == 1 { UNNAMED.to_owned() } else { format!("log {number}") };
        names.push(name.clone().or(source.path()).unwrap_or_else(by_place));
        if let LogSource::File(file) = &source {
            room = room.saturating_sub(file.bytes.len());
        }
        sources.push(source);
    }
    let advice = match sources.first() {
        Some(LogSource::File(file)) => path_advice(file),
        _ => "",
    };
    let py = logs.value.py();
    let (notes, diagnosis) = run(py, 1, |runner| {
        let mut logs = Logs::new(&Logs::program_of(&names));
        let open = |path: &Path| match runner.is_cancelled() {
            true => Err(ErrorKind::Interrupted.into()),
            false => std::fs::File::open(path),
        };
        for (name, source) in names.iter().zip(sources) {
            match source {
                LogSource::File(file) => logs.add(name, &file.bytes).map_err(blame(name))?,
                LogSource::Folder(folder, files) => {
                    logs.add_folder(&rules.game, &folder, files, open).map_err(refuse)?;
                }
            }
        }
        let simulate = rules.origin.recipe.command("simulate");
        Ok((logs.notes(), diagnose::diagnose(&rules.game, &logs, &simulate, runner)))
    })?;
    notes.into_iter().try_for_each(|note| errors::note(py, note))?;
    values::to_python(py, &diagnosis.map_err(|why| Error::new_err(told(&why) + advice))?)
}
