use mokepon_engine::Tally;
use mokepon_engine::battle::Side;
use mokepon_rules::prose::{counted, grouped, percent};
use serde::Serialize;

use super::grid::{margin, points, signed};
use crate::balance::{Cell, Counting, Estimate, Mean};

/// A change of this share has the strongest colour.
const FULL_CHANGE: f64 = 0.5;
/// From this share of draws on, a square is striped.
const STRIPED: f64 = 0.05;

/// What a heatmap shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// How often the row wins.
    Wins,
    /// How that differs from the game as it is.
    Change,
}

/// One pair of creatures in a heatmap.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Square {
    /// Its figure, in at most four characters.
    pub label: String,
    /// Its colour: from −1, all against the row, to 1, all for it. Draws and noise are 0.
    pub lean: f64,
    /// In a map of wins, the share of its battles that were drawn, if that is enough to mark.
    pub drawn: Option<f64>,
    /// Who fought, and then its exact figures, a line each.
    pub tip: Vec<String>,
    /// The first that the player won, and the first that it lost. If all were drawn, one of those.
    battles: Vec<Sample>,
}

/// A battle to watch.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Sample {
    #[cfg_attr(feature = "typescript", tsify(type = "'win' | 'loss' | 'draw'"))]
    ending: &'static str,
    terrain: String,
    seed: String,
    battle: String,
    /// Whether it is a battle of the game as it is, since the change does not reach its matchup.
    unchanged: bool,
    /// Whether `strong` played it in place of a policy that solves.
    unsolved: bool,
}

impl Measure {
    /// Some labels with their leans, for a key to the colours.
    pub fn key(self) -> Vec<(String, f64)> {
        match self {
            Self::Wins => {
                [0, 25, 50, 75, 100].map(|it| (format!("{it}%"), f64::from(it - 50) / 50.0))
            }
            Self::Change => {
                [-0.5, -0.1, 0.0, 0.1, 0.5].map(|it| (signed(it, 0), lean_of_change(it)))
            }
        }
        .into()
    }

    /// What to put beside that key.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Wins => "The colour is wins less losses, and stripes mark draws.",
            Self::Change => "Percentage points. A change within noise has no colour.",
        }
    }
}

impl Estimate {
    /// The colour of a change, as that of a [`Square`].
    #[doc(hidden)]
    pub fn lean(self) -> f64 {
        if self.is_within_noise() { 0.0 } else { lean_of_change(self.value) }
    }
}

/// Small changes are the usual ones, so they get more than their share of the colours.
fn lean_of_change(change: f64) -> f64 {
    (change.abs() / FULL_CHANGE).min(1.0).sqrt().copysign(change)
}

impl Square {
    pub(super) fn new(
        title: String,
        cells: &[&Cell],
        side: Side,
        measure: Measure,
    ) -> Option<Self> {
        let [mut won, mut lead, mut change, mut scored_in_both] = [Mean::default(); 4];
        for cell in cells {
            won.add(cell.count(Counting::Wins, side));
            lead.add(cell.count(Counting::Lead, side));
            if let Some(gain) = cell.gain(side) {
                change.add(gain);
                scored_in_both.add(cell.count(Counting::Score, side));
            }
        }
        let (win, mut tally) = (won.share()?, cells.iter().map(|it| it.tally).sum::<Tally>());
        if side == Side::Enemy {
            (tally.wins, tally.losses) = (tally.losses, tally.wins);
        }
        let counts = format!(
            "{}: {} won, {} lost, {} drawn",
            counted(tally.battles, "battle"),
            grouped(tally.wins),
            grouped(tally.losses),
            grouped(tally.draws)
        );
        let (label, lean, drawn, tip) = match measure {
            Measure::Wins => {
                let Estimate { low, high, .. } =
                    if let [only] = cells { only.win(side) } else { win };
                let [exact, low, high] = [win.value, low, high].map(percent);
                let turns = format!("{:.1} turns", tally.per_battle(tally.turns));
                let tip = vec![title, format!("wins {exact} ({low} to {high})"), counts, turns];
                let drawn = Some(tally.per_battle(tally.draws)).filter(|&it| it >= STRIPED);
                (whole_percent(win.value), lead.difference()?.value, drawn, tip)
            }
            Measure::Change => {
                let (change, now) = (change.difference()?, scored_in_both.share()?.value);
                let [from, to] = [(now - change.value).abs(), now].map(percent);
                let noise = if change.is_within_noise() { ", within noise" } else { "" };
                let by = format!("{} {} points{noise}", points(change.value), margin(change));
                let verb = if tally.draws > 0 { "scores" } else { "wins" };
                let label = Some(signed(change.value, 0)).filter(|it| it != "+0");
                let tip = vec![title, by, format!("{verb} from {from} to {to}"), counts];
                (label.unwrap_or("0".to_owned()), change.lean(), None, tip)
            }
        };
        Some(Self { label, lean, drawn, tip, battles: samples(cells) })
    }
}

fn samples(cells: &[&Cell]) -> Vec<Sample> {
    let sample = |ending, cell: &Cell, battle: u64| Sample {
        ending,
        terrain: cell.matchup.terrain.to_owned(),
        seed: cell.seed.to_string(),
        battle: battle.to_string(),
        unchanged: cell.is_copy,
        unsolved: cell.unsolved,
    };
    let won =
        |(ending, side)| cells.iter().find_map(|it| Some(sample(ending, it, it.first_win(side)?)));
    let mut samples: Vec<_> =
        [("win", Side::Player), ("loss", Side::Enemy)].into_iter().filter_map(won).collect();
    samples.extend(cells.first().filter(|_| samples.is_empty()).map(|it| sample("draw", it, 0)));
    samples
}

/// Only a rate of exactly none or all is called `0` or `100`.
fn whole_percent(share: f64) -> String {
    match format!("{:.0}", 100.0 * share) {
        text if text == "100" && share < 1.0 => ">99".to_owned(),
        text if text == "0" && share > 0.0 => "<1".to_owned(),
        text => text,
    }
}
