//! The Design screen: an edited game against the unedited one.

use std::slice;

use mokepon_core::analysis::{
    Atlas, BalanceQuestion, Cell, Effort, Matrix, Measure, Pairing, Versions, tables,
};
use mokepon_core::prose::percent;
use mokepon_core::{Bot, Game, Side};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::Failure;
use crate::games::GameFiles;
use crate::host::Worker;
use crate::setup::{policy, whole};

/// Every run has the same dice, so that a figure moves only when the data does.
const SEED: u64 = 1;

#[derive(Deserialize, Tsify)]
pub struct BalanceRequest {
    before: GameFiles,
    after: GameFiles,
    policy: String,
    battles: String,
}

#[derive(Serialize, Tsify)]
pub struct Balance {
    summary: String,
    notes: Vec<String>,
    ranking: Vec<Standing>,
    /// By terrain. There is no change unless the game was edited.
    wins: Maps,
    change: Option<Maps>,
}

#[derive(Serialize, Tsify)]
pub struct Standing {
    name: String,
    types: Vec<String>,
    share: f64,
    wins: String,
    change: Option<Change>,
}

#[derive(Serialize, Tsify)]
pub struct Change {
    points: String,
    verdict: String,
    lean: f64,
}

#[derive(Serialize, Tsify)]
pub struct Maps {
    key: Vec<(String, f64)>,
    explanation: String,
    terrains: Vec<Heatmap>,
}

#[derive(Serialize, Tsify)]
pub struct Heatmap {
    terrain: String,
    caption: String,
    columns: Vec<String>,
    /// Each column's name in little room. The rows have the same names.
    labels: Vec<String>,
    rows: Vec<(String, Vec<Option<Square>>)>,
}

#[derive(Serialize, Tsify)]
pub struct Square {
    label: String,
    lean: f64,
    drawn: Option<f64>,
    tip: Vec<String>,
    /// The first that the row won, and the first that it lost. If all were drawn, one of those.
    battles: Vec<Sample>,
}

#[derive(Serialize, Tsify)]
pub struct Sample {
    #[tsify(type = "'win' | 'loss' | 'draw'")]
    ending: &'static str,
    terrain: String,
    seed: String,
    battle: String,
}

pub fn balance(request: BalanceRequest) -> Result<Balance, Failure> {
    let BalanceRequest { before, after, .. } = &request;
    // Data that was broken when it came has nothing to be compared with.
    let game = after.load()?;
    let versions = match before.load().is_ok_and(|before| !before.has_same_data(&game)) {
        true => {
            Versions::of(&before.recipe().loader(), [("edited".into(), after.recipe().loader())])?
        }
        false => Game::clone(&game).into(),
    };
    let mut question = BalanceQuestion::new(&versions);
    question.compare_bots([Bot::new(policy("Both sides play", &request.policy)?)], None);
    let battles = whole("Battles a matchup", &request.battles, 1..=u64::MAX)?;
    question.effort = battles.map_or(question.effort, Effort::Battles);
    let report = question.answer(SEED, &Worker::default())?;

    let (atlas, pairing) = (Atlas::of(&report), &report.pairings[0]);
    let matrix = pairing.matrices.last().ok_or_else(|| Failure::new("the game has no matchup"))?;
    let is_edited = matrix.change.is_some();
    let mut notes = match is_edited {
        true => tables::consequences(pairing, matrix),
        false => vec![tables::first_mover(matrix)],
    };
    notes.extend(tables::teams(matrix).into_iter().chain(atlas.omission.clone()));
    notes.extend(pairing.caveat.map(|caveat| format!("In {}, {caveat}.", pairing.name())));
    let maps = |measure| maps(&atlas, pairing, matrix, measure);
    Ok(Balance {
        summary: format!("{}: {}, {}.", report.scope(), pairing.name(), report.method()),
        notes,
        ranking: ranking(&game, pairing, matrix),
        wins: maps(Measure::Wins),
        change: is_edited.then(|| maps(Measure::Change)),
    })
}

fn ranking(game: &Game, pairing: &Pairing, matrix: &Matrix) -> Vec<Standing> {
    let mut rows = pairing.rows(slice::from_ref(matrix));
    rows.retain(|row| row.after[0].is_some());
    let share = |row: &mokepon_core::analysis::Row| row.after[0].map_or(0.0, |it| it.win.value);
    rows.sort_by(|a, b| share(b).total_cmp(&share(a)));
    let standing = |row: &mokepon_core::analysis::Row| {
        let types = game.creature(row.creature).into_iter().flat_map(|id| &game[id].types);
        let by = row.after[0].and_then(|after| after.change);
        Standing {
            name: row.creature.to_owned(),
            types: types.map(|&id| game[id].name.clone()).collect(),
            share: share(row),
            wins: percent(share(row)),
            change: matrix.change.map(|_| Change {
                points: by.map(|by| tables::points(by.value)).unwrap_or_default(),
                verdict: tables::verdict(row).to_owned(),
                lean: by.map_or(0.0, |by| by.lean()),
            }),
        }
    };
    rows.iter().map(standing).collect()
}

fn maps(atlas: &Atlas, pairing: &Pairing, matrix: &Matrix, measure: Measure) -> Maps {
    let square = |it: mokepon_core::analysis::Square| Square {
        battles: samples(&it.cells),
        label: it.label,
        lean: it.lean,
        drawn: it.drawn,
        tip: it.tip,
    };
    let heatmap = |&terrain: &Option<&str>| {
        let map = atlas.heatmap(pairing, matrix, terrain, measure);
        let row = |(name, squares): (_, Vec<Option<_>>)| {
            (name, squares.into_iter().map(|it| it.map(square)).collect())
        };
        Heatmap {
            terrain: terrain.unwrap_or("all terrains").to_owned(),
            caption: map.caption,
            labels: map.labels,
            columns: map.columns.into_iter().map(str::to_owned).collect(),
            rows: map.rows.into_iter().map(row).collect(),
        }
    };
    let terrains = atlas.terrains.iter().map(heatmap).collect();
    Maps { key: measure.key(), explanation: measure.explanation().to_owned(), terrains }
}

fn samples(cells: &[&Cell]) -> Vec<Sample> {
    let sample = |ending, cell: &Cell, battle: u64| Sample {
        ending,
        terrain: cell.matchup.terrain.to_owned(),
        seed: cell.seed.to_string(),
        battle: battle.to_string(),
    };
    let won =
        |(ending, side)| cells.iter().find_map(|it| Some(sample(ending, it, it.first_win(side)?)));
    let mut samples: Vec<_> =
        [("win", Side::Player), ("loss", Side::Enemy)].into_iter().filter_map(won).collect();
    samples.extend(cells.first().filter(|_| samples.is_empty()).map(|it| sample("draw", it, 0)));
    samples
}
