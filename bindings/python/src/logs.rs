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
use crate::sources::{File, cannot_read};
use crate::values::{self, Value};

/// What the command calls a log that is no file.
const UNNAMED: &str = "-";
/// Logs are read this many bytes at a time, so that a signal is soon seen.
const PIECE: usize = 64 << 10;

/// A battle's verdict as JSON, or why it has none.
type Verdict = Result<Box<RawValue>, String>;

pub fn replay<'py>(rules: &Rules, log: &Argument, mut keywords: Keywords<'py>) -> Value<'py> {
    let (py, game, explain) = (keywords.py, &rules.game, keywords.flag("explain")?);
    let states = keywords.read("max_states", |it| it.whole(0..=u32::MAX))?;
    let terrain = |it: &Argument| game.terrain(&it.text("a name")?).map_err(blame(it.name));
    let terrain = keywords.read("terrain", terrain)?;
    keywords.finish()?;
    let file = File::of(log)?;
    let (name, advice) = (&file.name().unwrap_or(UNNAMED.to_owned()), path_advice(&file));
    let bytes = file.read(limits::RECORD_BYTES)?;
    if bytes.len() > limits::RECORD_BYTES {
        let most = limits::RECORD_BYTES >> 20;
        return Err(Error::new_err(format!("{name}: one call reads at most {most} MiB; split it")));
    }
    let start = bytes.chunks(PIECE).next().unwrap_or_default();
    let checker = || {
        let checker = Checker::new(game);
        let checker = states.into_iter().fold(checker, |it, most| it.max_states(most as usize));
        terrain.into_iter().fold(checker, Checker::terrain)
    };
    let (verdicts, note) = run(py, 1, |runner| match Record::is_recognised(start) {
        true => Ok((vec![of_record(rules, name, &bytes, explain)?], None)),
        false => Ok(of_log(rules, &checker(), (name, &bytes), explain, runner)),
    })?;
    note.map_or(Ok(()), |note| errors::note(py, note))?;
    let found: Vec<_> = verdicts.iter().flatten().collect();
    let unusable = verdicts.iter().filter_map(|it| it.as_ref().err());
    let lines: Vec<_> = unusable.map(|why| format!("{name}: {why}")).collect();
    if lines.is_empty() {
        return values::to_python(py, &found);
    }
    Err(errors::with_attribute(LogError::new_err(lines.join("\n") + advice), "results", &found))
}

fn path_advice(file: &File) -> &'static str {
    match matches!(file, File::Content(bytes) if !bytes.contains(&b'\n')) {
        true => "; a str is the log itself, so give a file as a pathlib.Path",
        false => "",
    }
}

/// The verdicts, and a note on the log's encoding.
fn of_log(
    rules: &Rules,
    checker: &Checker,
    (name, bytes): (&str, &[u8]),
    explain: bool,
    runner: &dyn Runner,
) -> (Vec<Verdict>, Option<String>) {
    let (mut verdicts, mut battles) = (Vec::new(), Vec::new());
    let mut reader = LogReader::new(&rules.game);
    for piece in bytes.chunks(PIECE).chain([&[][..]]) {
        let fed = reader.feed(piece, piece.is_empty(), &mut battles);
        for battle in battles.drain(..).take_while(|_| !runner.is_cancelled()) {
            verdicts.push(match battle {
                Ok(battle) => json(&checker.check(&battle).summary(&rules.game, name, explain)),
                Err(why) => Err(why.to_string()),
            });
        }
        if fed.map_err(|why| verdicts.push(Err(told(&why)))).is_err() || runner.is_cancelled() {
            break;
        }
    }
    (verdicts, reader.guess().map(|guess| guess.note(name)))
}

/// A record brings its own game, over which this one's data, patches and keys lie.
fn of_record(rules: &Rules, name: &str, bytes: &[u8], explain: bool) -> PyResult<Verdict> {
    let record = match Record::from_bytes(bytes) {
        Ok(record) => record,
        Err(why) => return Ok(Err(told(&why))),
    };
    let loaded = rules.origin.recipe.loader_over(record.loader()).load();
    let game = loaded.map_err(errors::bad_data)?.game;
    let judged = record.verdict(&game, name, explain, |_| {});
    Ok(judged.map_err(|why| told(&why)).and_then(|it| json(&it)))
}

fn json(verdict: &impl serde::Serialize) -> Verdict {
    to_raw_value(verdict).map_err(|why| told(&why))
}

pub fn diagnose<'py>(rules: &Rules, logs: &Argument<'py>) -> Value<'py> {
    let given = match logs.entries()? {
        Some(entries) => entries.into_iter().map(|(name, log)| (Some(name), log)).collect(),
        None => logs.each()?.into_iter().map(|log| (None, log)).collect::<Vec<_>>(),
    };
    let (mut names, mut files) = (Vec::new(), Vec::new());
    for (number, (name, log)) in (1..).zip(&given) {
        let file = File::of(log)?;
        let by_place =
            || if given.len() == 1 { UNNAMED.to_owned() } else { format!("log {number}") };
        names.push(name.clone().or(file.name()).unwrap_or_else(by_place));
        files.push(file);
    }
    let (py, advice) = (logs.value.py(), files.first().map_or("", path_advice));
    let (notes, diagnosis) = run(py, 1, |runner| {
        let mut logs = Logs::new(&Logs::program_of(&names));
        let open = |path: &Path| match runner.is_cancelled() {
            true => Err(ErrorKind::Interrupted.into()),
            false => std::fs::File::open(path),
        };
        for (name, file) in names.iter().zip(files) {
            match file {
                File::Path(path) if path.is_dir() => {
                    let found =
                        Logs::files_in(&path).map_err(|it| cannot_read(&path, &it.into()))?;
                    logs.add_folder(&rules.game, &path, found, open).map_err(refuse)?;
                }
                file => logs.add(name, &file.read(logs.room())?).map_err(blame(name))?,
            }
        }
        let simulate = rules.origin.recipe.command("simulate");
        Ok((logs.notes(), diagnose::diagnose(&rules.game, &logs, &simulate, runner)))
    })?;
    notes.into_iter().try_for_each(|note| errors::note(py, note))?;
    values::to_python(py, &diagnosis.map_err(|why| Error::new_err(told(&why) + advice))?)
}
