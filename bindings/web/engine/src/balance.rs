//! The Design screen: an edited game against the unedited one.

use mokepon_analysis::document::{About, Document, Maps, Measure, Part, Row, points, rate_text};
use mokepon_core::Game;
use mokepon_core::analysis::{BalanceQuestion, Effort};
use mokepon_rules::prose::percent;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::Failure;
use crate::games::{GameFiles, bot};
use crate::host::{self, Worker};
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
#[serde(rename_all = "camelCase")]
pub struct Balance {
    /// Whether sharper figures are to come. Its battles cannot be watched, since they were played
    /// after less learning.
    is_early: bool,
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
    /// The share of its battles that are drawn, if there are any.
    draws: Option<String>,
    change: Option<Change>,
}

#[derive(Serialize, Tsify)]
pub struct Change {
    points: String,
    verdict: String,
    lean: f64,
}

pub fn balance(request: BalanceRequest) -> Result<Balance, Failure> {
    let BalanceRequest { before, after, .. } = &request;
    // Data that was broken when it came has nothing to be compared with.
    let game = after.load()?;
    let mut question = match before.load().is_ok_and(|before| !before.has_same_data(&game)) {
        true => {
            let edited = ("edited".into(), after.recipe().loader());
            BalanceQuestion::compare(&before.recipe().loader(), [edited])?
        }
        false => BalanceQuestion::new(Game::clone(&game)),
    };
    question.compare_bots([bot(policy("Both sides play", &request.policy)?)], None);
    let battles = whole("Battles a matchup", &request.battles, 1..=u64::MAX)?;
    question.effort = battles.map_or(question.effort, Effort::Battles);
    for preview in question.previews() {
        let early = Balance { is_early: true, ..answer(&game, &preview)? };
        early.into_ts().into_iter().for_each(|it| host::early(it.into()));
    }
    answer(&game, &question)
}

fn answer(game: &Game, question: &BalanceQuestion) -> Result<Balance, Failure> {
    let report = question.answer(SEED, &Worker::default())?;
    let Document { scope, method, layout, chapters, .. } = Document::of(&report);
    let chapter = chapters.first().ok_or_else(|| Failure::new("the game has no matchup"))?;
    let part = &chapter.parts[0];
    let notes = part.notes.iter().chain(&part.teams).chain(&layout.omission).chain(&chapter.caveat);
    let maps = |measure| layout.maps(&part.matchups[0], measure);
    Ok(Balance {
        is_early: false,
        summary: format!("{scope}: {}, {method}.", chapter.name),
        notes: notes.cloned().collect(),
        ranking: ranking(game, part),
        wins: maps(Measure::Wins),
        change: (part.about == About::Change).then(|| maps(Measure::Change)),
    })
}

fn ranking(game: &Game, part: &Part) -> Vec<Standing> {
    let standing = |row: &Row| {
        let types = game.creature(row.creature).into_iter().flat_map(|id| &game[id].types);
        let share = row.last()?.score.value;
        Some(Standing {
            name: row.creature.to_owned(),
            types: types.map(|&id| game[id].name.clone()).collect(),
            share,
            wins: percent(share),
            draws: Some(row.last()?.draw).filter(|&it| it > 0.0).map(rate_text),
            change: (part.about == About::Change).then(|| Change {
                points: row.change().map(|by| points(by.value)).unwrap_or_default(),
                verdict: row.verdict().to_owned(),
                lean: row.change().map_or(0.0, |by| by.lean()),
            }),
        })
    };
    let mut ranking: Vec<_> = part.rows.iter().filter_map(standing).collect();
    ranking.sort_by(|a, b| b.share.total_cmp(&a.share));
    ranking
}
