//! Files that were dropped on the page, as bytes.

use std::collections::BTreeSet;

use mokepon_core::diagnose::Logs;
use mokepon_core::record::Record;
use mokepon_core::replay::{LogReader, ReadError};
use mokepon_core::{Game, Loader, Severity, Source, bundled};
use mokepon_rules::{properties, text};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Notice};
use crate::games::{GameFiles, Text};

/// The bytes at a file's start that tell what it is.
const START: usize = 64 << 10;
const DATA_ENDINGS: [&str; 5] = ["game", "properties", "rules", "csv", "tsv"];

pub const HOW_TO_LOG: &str = "run your program, and give what it prints: paste that on the Check screen, or save it as a text file";

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Bytes {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpenRequest {
    files: Vec<Bytes>,
    /// Whether they are meant as data, whatever they look like.
    as_data: bool,
    /// The data that is in use, on which a table may be meant to lie.
    beneath: Option<Text>,
}

#[derive(Deserialize, Tsify)]
pub struct RecogniseRequest {
    log: Bytes,
    games: Vec<GameFiles>,
}

/// The files, sorted by what they are.
#[derive(Default, Serialize, Tsify)]
pub struct Opened {
    data: Vec<Text>,
    /// Tables that are no game of their own, and then the patches.
    patches: Vec<Text>,
    records: Vec<Bytes>,
    logs: Vec<Bytes>,
    /// Why the others are of no use, and which encodings had to be guessed.
    notices: Vec<Notice>,
}

impl Bytes {
    fn start(&self) -> &[u8] {
        &self.bytes[..self.bytes.len().min(START)]
    }

    pub fn is_record(&self) -> bool {
        Record::is_recognised(self.start())
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        let own = self.name.rsplit_once('.').map_or("", |(_, ending)| ending);
        endings.iter().any(|ending| ending.eq_ignore_ascii_case(own))
    }

    fn has_a_roster(&self) -> bool {
        let names_one =
            |it: properties::Entry| it.key.starts_with("mokepon.") && it.key.ends_with(".name");
        properties::entries(&text::skim(self.start())).any(names_one)
    }

    fn refuse(&self, why: &str) -> Failure {
        Failure::new(format_args!("{}: {why}", self.name))
    }

    fn decode(&self) -> Result<Text, Failure> {
        let source = Source::decode(&self.name, &self.bytes).map_err(Failure::of_data)?;
        Ok(Text { name: self.name.clone(), text: source.text().to_owned() })
    }

    fn into_patch(self) -> Result<Text, Failure> {
        let patch = self.decode()?;
        let has_a_key = properties::entries(&patch.text).next().is_some();
        if has_a_key { Ok(patch) } else { Err(self.refuse("this patch changes nothing")) }
    }

    /// Data may have errors, which Design is there to mend, but something in it must be a game's.
    fn into_data(self) -> Result<Text, Failure> {
        let data = self.decode()?;
        let sections = |text| {
            let section = |key: &str| Some(key.split_once('.')?.0.to_lowercase());
            properties::entries(text).filter_map(move |entry| section(&entry.key))
        };
        let known = bundled::PACKS.iter().flat_map(|pack| sections(pack.text));
        let known: BTreeSet<_> = known.collect();
        if data.source().is_table() || sections(&data.text).any(|it| known.contains(&it)) {
            return Ok(data);
        }
        let help = "a data file has lines such as `mokepon.0.name=Owlet`, a table has a column `name`, and a log goes among the logs on the Check screen";
        Err(self.refuse("it holds no game's data").help(help))
    }

    fn into_log(self) -> Result<Self, Failure> {
        let failure = match Logs::default().add(&self.name, &self.bytes) {
            _ if Logs::is_program(self.name.as_ref()) => {
                self.refuse("this is a program, and no log")
            }
            Err(why) if why != ReadError::TooLarge => Failure::at(&self.name)(why),
            _ if self.decode().is_ok_and(|it| it.text.trim().is_empty()) => {
                self.refuse("it is empty")
            }
            _ => return Ok(self),
        };
        Err(failure.help(HOW_TO_LOG))
    }
}

pub fn open(OpenRequest { files, as_data, beneath }: OpenRequest) -> Result<Opened, Failure> {
    let mut opened = Opened::default();
    let mut guesses = Vec::new();
    for file in files {
        let guess = text::decode(&file.bytes).ok().and_then(|it| it.guess);
        let name = file.name.clone();
        let is_data = || file.ends_in(&DATA_ENDINGS) || file.has_a_roster();
        let taken = if !as_data && file.is_record() {
            opened.records.push(file);
            Ok(())
        } else if file.ends_in(&["patch"]) {
            file.into_patch().map(|patch| opened.patches.push(patch))
        } else if as_data || !Logs::is_program(file.name.as_ref()) && is_data() {
            file.into_data().map(|data| opened.data.push(data))
        } else {
            file.into_log().map(|log| opened.logs.push(log))
        };
        match (taken, guess) {
            (Err(failure), _) => opened.notices.extend(failure.notices),
            (Ok(()), Some(guess)) if !guesses.contains(&guess) => {
                opened.notices.push(Notice::new(Severity::Note, guess.note(&name)));
                guesses.push(guess);
            }
            (Ok(()), _) => {}
        }
    }
    let mut tables: Vec<_> = opened.data.extract_if(.., |it| it.source().is_table()).collect();
    if opened.data.is_empty() && tables.first().is_some_and(|it| stands_alone(it, beneath)) {
        opened.data.push(tables.remove(0));
    }
    opened.patches.splice(..0, tables);
    Ok(opened)
}

/// A table has no rules but the classic ones, so it lies on any game that may have its own. Beside
/// the others, a whole roster is a game, unless it has most of their creatures and so is theirs.
fn stands_alone(table: &Text, beneath: Option<Text>) -> bool {
    let load = |data: &Text| Loader::new(data.source()).load().ok().map(|it| it.game);
    let Some(roster) = load(table) else { return false };
    let Some(data) = beneath else { return true };
    let is_of = |game: Game| {
        let shared = game.creatures().filter(|&id| roster.creature(&game[id].name).is_ok());
        2 * shared.count() > game.creatures().count()
    };
    let has_rules = data.text != bundled::CLASSIC.text && !data.source().is_table();
    !has_rules && !load(&data).is_some_and(is_of)
}

/// The first of some games that reads the most of a log's battles.
pub fn recognise(RecogniseRequest { log, games }: RecogniseRequest) -> Result<GameFiles, Failure> {
    let mut best = (0, None);
    for files in games {
        let Ok(game) = files.load() else { continue };
        let found = match LogReader::read(&game, &log.bytes) {
            Err(ReadError::NoBattle) => continue,
            read => read.map_err(Failure::at(&log.name))?,
        };
        let battles = found.iter().flatten().count();
        if battles > best.0 {
            best = (battles, Some(files));
        }
        if battles > 0 && battles == found.len() {
            break;
        }
    }
    let advice = "drop it together with its game's data file, or on the Check screen if it has words of its own";
    let unknown =
        format_args!("{}: {}, or of any other here; {advice}", log.name, ReadError::NoBattle);
    best.1.ok_or_else(|| Failure::new(unknown))
}
