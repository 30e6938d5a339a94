//! Files that were dropped on the page, as bytes.

use mokepon_core::record::Record;
use mokepon_core::replay::{LogReader, ReadError};
use mokepon_core::{Loader, Source, bundled, properties, text};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::Failure;
use crate::games::{GameFiles, Text};

/// The bytes at a file's start that tell what it is.
const START: usize = 64 << 10;
const DATA_ENDINGS: [&str; 5] = ["game", "properties", "rules", "csv", "tsv"];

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

    fn decode(&self) -> Result<Text, Failure> {
        let source = Source::decode(&self.name, &self.bytes).map_err(Failure::of_data)?;
        Ok(Text { name: self.name.clone(), text: source.text().to_owned() })
    }
}

pub fn open(OpenRequest { files, as_data, beneath }: OpenRequest) -> Result<Opened, Failure> {
    let mut opened = Opened::default();
    for file in files {
        if !as_data && file.is_record() {
            opened.records.push(file);
        } else if file.ends_in(&["patch"]) {
            opened.patches.push(file.decode()?);
        } else if as_data || file.ends_in(&DATA_ENDINGS) || file.has_a_roster() {
            opened.data.push(file.decode()?);
        } else {
            opened.logs.push(file);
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
/// the others, a whole roster is a game.
fn stands_alone(table: &Text, beneath: Option<Text>) -> bool {
    let has_rules = |data: Text| data.text != bundled::CLASSIC.text && !data.source().is_table();
    !beneath.is_some_and(has_rules) && Loader::new(table.source()).load().is_ok()
}

/// The first of some games that reads the most of a log's battles.
pub fn recognise(RecogniseRequest { log, games }: RecogniseRequest) -> Result<GameFiles, Failure> {
    let mut best = (0, None);
    for files in games {
        let Ok(game) = files.load() else { continue };
        let found = LogReader::read(&game, &log.bytes).map_err(Failure::at(&log.name))?;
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
