//! The knobs of what holds for every creature: the formulas, and how stats are read.

use mokepon_engine::battle::Side;
use mokepon_rules::game::Stat;

use super::knob::{Bearing, Edit, Range, Subject, Values};
use super::knobs::{CHOICE, KnobList, STEP, bearing_of};
use super::model::{Model, key_at_top};

/// The stats that formulas read, and that a program can take one for another.
const STATS: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];
/// The signs and roundings that are easily typed for each other.
const SLIPS: [(&str, &str); 9] = [
    (" + ", " - "),
    (" - ", " + "),
    (" * ", " + "),
    (" + ", " * "),
    (" / ", " - "),
    ("floor(", "round("),
    ("floor(", "ceil("),
    ("round(", "floor("),
    ("ceil(", "floor("),
];
/// Of a game that has very many.
const MOST_FORMULAS: usize = 8;

impl KnobList<'_> {
    pub(super) fn formulas(&mut self) {
        let own = self.game.data().iter().filter(|(key, _)| key.starts_with("formula."));
        for (key, text) in own.take(MOST_FORMULAS) {
            let (cause, name, bearing, values) = match &**key {
                "formula.hit" => ("hit chance", "The hit chance", Bearing::Aim, Values::Unseen),
                "formula.damage" => ("damage", "Damage", Bearing::Play, Values::Far),
                _ => (&**key, &*format!("`{key}`"), Bearing::Play, Values::Far),
            };
            let edit = |(slip, variant): (String, String)| {
                let summary = format!("{name} {slip}: it is `{variant}`, not `{text}`.");
                Edit { gloss: Some((format!("{cause}: {slip}"), summary)), ..Edit::of(key, variant) }
            };
            self.add(bearing, STEP, Range::Choice(variants(text).into_iter().map(edit).collect(), values));
            self.number(key, bearing);
        }
    }

    /// What a loader or a constructor can get wrong for all the creatures at once.
    pub(super) fn stats_of_all(&mut self) {
        let game = self.game;
        let flat = ["battle.advantage", "battle.disadvantage"].map(|key| (key.into(), "100%".into()));
        self.glossed(&[], flat.into(), "terrain".into(), "Terrain does nothing.".into());
        for (at, &one) in STATS.iter().enumerate() {
            for &other in &STATS[at + 1..] {
                let keys = game.creatures().flat_map(|id| {
                    let section = Subject::Creature(id).section(game);
                    let swap = |(key, of): (Stat, Stat)| (format!("{section}.{key}"), game[id].stats[of].to_string());
                    [(one, other), (other, one)].map(swap)
                });
                let summary = format!("Every creature's {one} and {other} are swapped.");
                self.glossed(&[one, other], keys.collect(), format!("{one} and {other} swapped"), summary);
            }
        }
        // One of accuracy and dodge at its top can fit worse than neither, where both are.
        let sets = STATS.map(|stat| vec![stat]).into_iter().chain([vec![Stat::Accuracy, Stat::Dodge]]);
        for (stats, side) in sets.flat_map(|stats| Side::BOTH.map(|side| (stats.clone(), side))) {
            let keys = stats.iter().map(|&stat| (key_at_top(side, stat), String::new())).collect();
            self.glossed(&stats, keys, format!("{side}'s starting stats"), String::new());
        }
    }

    fn glossed(&mut self, stats: &[Stat], keys: Model, cause: String, summary: String) {
        let edits = vec![Edit { keys, gloss: Some((cause, summary)) }];
        match stats.iter().map(|&stat| bearing_of(stat)).min() {
            Some(Bearing::Aim) => self.add(Bearing::Aim, STEP, Range::Choice(edits, Values::Unseen)),
            Some(bearing) => self.add(bearing, STEP, Range::Choice(edits, Values::Far)),
            None => self.add(Bearing::Play, CHOICE, Range::Choice(edits, Values::Far)),
        }
    }
}

/// The formulas that are one slip away from a formula, each with that slip in words.
fn variants(text: &str) -> Vec<(String, String)> {
    let term = |fighter: &str, whose: &str, stat: Stat| (format!("{fighter}.{stat}"), format!("the {whose}'s {stat}"));
    let terms: Vec<_> =
        STATS.iter().flat_map(|&stat| [term("self", "user", stat), term("foe", "target", stat)]).collect();
    let mut all = Vec::new();
    for (at, (old, was)) in terms.iter().enumerate().filter(|(_, (old, _))| text.contains(old)) {
        for (other, (new, is)) in terms.iter().enumerate() {
            // Terms go in pairs of one stat, with the user's first.
            let is_one_slip = (other / 2 == at / 2) != (other % 2 == at % 2);
            if text.contains(new) && other > at {
                let exchanged: Vec<_> = text.split(old).map(|it| it.replace(new, old)).collect();
                all.push((format!("has {was} and {is} the wrong way round"), exchanged.join(new)));
            } else if is_one_slip {
                all.push((format!("uses {is} in the place of {was}"), text.replace(old, new)));
            }
        }
    }
    for (old, new) in SLIPS {
        all.extend(text.match_indices(old).map(|(at, _)| {
            let [was, is] = [old, new].map(|sign| sign.trim_matches([' ', '(']));
            (format!("has `{is}` for `{was}`"), [&text[..at], new, &text[at + old.len()..]].concat())
        }));
    }
    if text.contains("^2") {
        all.push(("leaves out the squares".to_owned(), text.replace("^2", "")));
        all.push(("is the accuracy alone".to_owned(), "self.accuracy / 100".to_owned()));
    }
    all
}
