//! The knobs of a list of steps: its numbers, and the lists that are one step away from it.

use std::ops::Range;

use mokepon_engine::log::Topic;
use mokepon_replay::phrase::topics;
use mokepon_rules::game::{Game, Stat, Step, Who};
use mokepon_rules::text::{fold, trim};

use super::{Bearing, KnobList, STEP, written};

/// The effects that are tried in a step, of a game that has very many.
const MOST_EFFECTS: usize = 16;

impl KnobList<'_> {
    pub(super) fn steps(&mut self, key: &str, topic: Topic) {
        let game = self.game;
        let Some(deed) = topic.deed(game) else { return };
        self.number(key, Bearing::Play);
        self.words(topic);
        let is_own = |line: &Topic| matches!(*line, Topic::Step(cause, _) if topic == cause.into());
        let all = if deed.lines.is_empty() { Vec::new() } else { topics(game) };
        all.into_iter().filter(is_own).for_each(|line| self.words(line));

        let text = written(game, key).unwrap_or_default();
        // A script or a bracket does not part into steps at its bars and commas.
        if deed.script.is_some() || text.contains('(') {
            return;
        }
        let steps: Vec<&str> =
            text.split(['|', ',']).map(trim).filter(|step| !step.is_empty()).collect();
        // The list with some of its steps replaced.
        let with = |replaced: Range<usize>, new: &[&str]| {
            [&steps[..replaced.start], new, &steps[replaced.end..]].concat().join(" | ")
        };
        let mut lists = Vec::new();
        // Food heals by a first step that is not written.
        let typed = deed.steps.iter().skip(deed.steps.len().saturating_sub(steps.len()));
        for (at, (&step, typed)) in steps.iter().zip(typed).enumerate() {
            lists.push(with(at..at + 1, &[]));
            lists.extend(at.checked_sub(1).map(|it| with(it..at + 1, &[step, steps[it]])));
            lists.extend(variants(game, step, typed).iter().map(|new| with(at..at + 1, &[new])));
        }
        if matches!(topic, Topic::Skill(_)) {
            // A second instance of an effect would pass for a stronger one.
            let more =
                effects(game).map(|it| format!("apply {it}")).filter(|it| !text.contains(it));
            lists.extend(more.map(|step| with(steps.len()..steps.len(), &[&step])));
        }
        lists.retain(|list| *list != steps.join(" | "));
        self.others(Bearing::Play, STEP, key, lists);
    }
}

fn effects(game: &Game) -> impl Iterator<Item = &str> {
    game.effects().take(MOST_EFFECTS).map(|id| game[id].key.as_str())
}

/// The steps that are one slip away from a step, as it is written and as it was read.
fn variants(game: &Game, step: &str, typed: &Step) -> Vec<String> {
    let swapped = |old: &str, new: &str| {
        let words = step.split(' ').map(|word| if fold(word) == old { new } else { word });
        words.collect::<Vec<_>>().join(" ")
    };
    let stem = step.rsplit_once(" on ").map_or(step, |(stem, _)| stem);
    let mut all = vec![format!("{stem} on {}", if typed.on == Who::Own { "foe" } else { "self" })];
    all.extend(step.split_once(" then ").map(|(_, unconditional)| unconditional.to_owned()));
    let opposites = [("if", "unless"), ("unless", "if"), ("max", "current"), ("current", "max")];
    all.extend(opposites.map(|(old, new)| swapped(old, new)));
    if let Some(stat) = typed.verb.stat() {
        all.extend(Stat::ALL.map(|other| swapped(stat.name(game), other.name())));
    }
    if let Some(effect) = typed.verb.effect() {
        all.extend(effects(game).map(|other| swapped(&game[effect].key, other)));
    }
    all
}
