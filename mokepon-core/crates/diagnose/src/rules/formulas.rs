//! The knobs of what holds for every creature: the formulas, and how stats are read.

use mokepon_engine::battle::Side;
use mokepon_rules::game::{Game, Stat};
use mokepon_rules::properties;
use mokepon_rules::sorted::Set;

use super::knobs::CHOICE;
use super::model::key_at_top;
use super::{Bearing, Edit, KnobList, Range, STEP, Subject, model_of};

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
    pub(super) fn of_all_creatures(&mut self) {
        let (game, mut edits) = (self.game, Vec::new());
        let flat = ["advantage", "disadvantage"].map(|it| (format!("battle.{it}"), "100%".into()));
        let flat = Edit { keys: model_of(flat), gloss: None };
        self.add(Bearing::Play, CHOICE, Range::Far(vec![flat]));
        let keys: Set<_> = game.data().keys().map(|it| &**it).chain(["formula.damage"]).collect();
        let formulas =
            keys.into_iter().filter(|it| it.starts_with("formula.") && *it != "formula.hit");
        for key in formulas.take(MOST_FORMULAS) {
            edits.push(slips_of_formula(game, key));
            self.number(key, Bearing::Play);
        }
        for (at, &one) in STATS.iter().enumerate() {
            edits.extend(STATS[at + 1..].iter().map(|&other| vec![swap(game, one, other)]));
        }
        for side in Side::BOTH {
            edits.extend([Stat::Strength, Stat::Defence].map(|stat| vec![at_top(side, &[stat])]));
        }
        edits.into_iter().for_each(|edits| self.add(Bearing::Play, STEP, Range::Far(edits)));
    }
}

/// The formula of a key, if that is one's. A game's data leaves out the classic formulas.
pub(crate) fn formula(game: &Game, key: &str) -> Option<String> {
    let classic =
        || Some(properties::entries(mokepon_data::RULES.text).find(|it| it.key == key)?.value);
    game.data().get(key).cloned().or_else(classic).filter(|_| key.starts_with("formula."))
}

pub(super) fn slips_of_formula(game: &Game, key: &str) -> Vec<Edit> {
    let text = formula(game, key).unwrap_or_default();
    let (cause, name) = match key {
        "formula.hit" => ("hit chance", "The hit chance".to_owned()),
        "formula.damage" => ("damage", "Damage".to_owned()),
        _ => (key, format!("`{key}`")),
    };
    let edit = |(slip, variant): (String, String)| {
        let summary = format!("{name} {slip}: it is `{variant}`, where the rules have `{text}`.");
        Edit { gloss: Some((format!("{cause} {slip}"), summary)), ..Edit::of(key, variant) }
    };
    variants(&text).into_iter().map(edit).collect()
}

/// As a loader does that reads two columns in the wrong order.
fn swap(game: &Game, one: Stat, other: Stat) -> Edit {
    let keys = game.creatures().flat_map(|id| {
        let (section, stats) = (Subject::Creature(id).section(game), game[id].stats);
        [(one, other), (other, one)]
            .map(|(key, of)| (format!("{section}.{key}"), stats[of].to_string()))
    });
    let summary = format!("Every creature's {one} and {other} are swapped.");
    Edit { keys: model_of(keys), gloss: Some((format!("{one} and {other} swapped"), summary)) }
}

/// As a constructor does that takes a stat's maximum for its value.
pub(super) fn at_top(side: Side, stats: &[Stat]) -> Edit {
    let keys = model_of(stats.iter().map(|&stat| (key_at_top(side, stat), String::new())));
    Edit { keys, gloss: Some((format!("{side}'s starting stats"), String::new())) }
}

/// The formulas that are one slip away from a formula, each with that slip in words.
fn variants(text: &str) -> Vec<(String, String)> {
    let term =
        |fighter, whose, stat| (format!("{fighter}.{stat}"), format!("the {whose}'s {stat}"));
    let terms = STATS.map(|it| [term("self", "user", it), term("foe", "target", it)]).concat();
    let mut all = Vec::new();
    for (at, (old, was)) in terms.iter().enumerate().filter(|(_, (old, _))| text.contains(old)) {
        for (other, (new, is)) in terms.iter().enumerate() {
            // Terms go in pairs of one stat, with the user's first.
            let is_one_slip = (other / 2 == at / 2) != (other % 2 == at % 2);
            if text.contains(new) && other > at {
                let exchanged: Vec<_> = text.split(old).map(|it| it.replace(new, old)).collect();
                all.push((format!("has {was} and {is} the wrong way round"), exchanged.join(new)));
            } else if is_one_slip {
                all.push((format!("uses {is}, not {was}"), text.replace(old, new)));
            }
        }
    }
    for (old, new) in SLIPS {
        let [was, is] = [old, new].map(|sign| sign.trim_matches([' ', '(']));
        let slipped = |(at, _)| text[..at].to_owned() + &text[at..].replacen(old, new, 1);
        let slip = format!("has `{is}` for `{was}`");
        all.extend(text.match_indices(old).map(|found| (slip.clone(), slipped(found))));
    }
    if text.contains("^2") {
        // With a minus below the line, the chance is only ever all or nothing.
        all.retain(|(slip, _)| !slip.contains("`-` for `+`"));
        all.push(("is all or nothing".to_owned(), "self.accuracy > foe.dodge".to_owned()));
        all.push(("leaves out the squares".to_owned(), text.replace("^2", "")));
        all.push(("is the accuracy alone".to_owned(), "self.accuracy / 100".to_owned()));
    }
    all
}
