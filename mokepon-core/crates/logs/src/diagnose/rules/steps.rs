//! The knobs of a list of steps: its numbers, and the lists that are one step away from it.

use mokepon_engine::log::Topic;
use mokepon_rules::game::{Stat, Verb, Who};
use mokepon_rules::text::{fold, trim};

use super::knob::Bearing;
use super::knobs::{KnobList, STEP, written};

/// The effects that are tried in a step, of a game that has very many.
const MOST_EFFECTS: usize = 16;

impl KnobList<'_> {
    pub(super) fn steps(&mut self, key: &str, topic: Topic) {
        let game = self.game;
        let Some(deed) = topic.deed(game) else { return };
        self.number(key, Bearing::Play);
        self.words(topic);
        let own_lines = Topic::of_battles(game)
            .filter(|line| matches!(*line, Topic::Step(cause, _) if topic == cause.into()));
        own_lines.take(deed.lines.len()).for_each(|line| self.words(line));

        let text = written(game, key).unwrap_or_default();
        // A script or a bracket does not part into steps at its bars and commas.
        if deed.script.is_some() || text.contains('(') {
            return;
        }
        let steps: Vec<&str> =
            text.split(['|', ',']).map(trim).filter(|step| !step.is_empty()).collect();
        let effects = || game.effects().take(MOST_EFFECTS).map(|id| game[id].key.as_str());
        let mut lists: Vec<Vec<String>> = Vec::new();
        let list = || steps.iter().map(|&step| step.to_owned()).collect::<Vec<_>>();
        // Food heals by a first step that is not written.
        let typed = deed.steps.iter().skip(deed.steps.len().saturating_sub(steps.len()));
        for (index, (&step, typed)) in steps.iter().zip(typed).enumerate() {
            let with = |new: String| {
                let mut list = list();
                list[index] = new;
                list
            };
            lists.push(with(String::new()));
            if index > 0 {
                lists.push(list());
                lists.last_mut().into_iter().for_each(|list| list.swap(index - 1, index));
            }
            if let Some((_, plain)) =
                step.split_once(" then ").filter(|_| typed.condition.is_some())
            {
                let (word, rest) = step.split_once(' ').unwrap_or_default();
                let opposite = if fold(word) == "if" { "unless" } else { "if" };
                lists.extend([with(plain.to_owned()), with(format!("{opposite} {rest}"))]);
            }
            let stem = step.rsplit_once(" on ").map_or(step, |(stem, _)| stem);
            lists.push(with(format!(
                "{stem} on {}",
                if typed.on == Who::Own { "foe" } else { "self" }
            )));
            let swapped = |old: &str, new: &str| {
                let words = step.split(' ').map(|word| if fold(word) == old { new } else { word });
                words.collect::<Vec<_>>().join(" ")
            };
            for (old, new) in [("max", "current"), ("current", "max")] {
                lists.extend(step.contains(&format!("of {old}")).then(|| with(swapped(old, new))));
            }
            match typed.verb {
                Verb::Raise(stat, _) | Verb::Lower(stat, _) | Verb::Set(stat, _) => {
                    lists.extend(
                        Stat::ALL.map(|other| with(swapped(stat.name(game), other.name()))),
                    );
                }
                Verb::Apply(effect, _) | Verb::Reduce(effect, _) | Verb::Remove(effect) => {
                    lists.extend(effects().map(|other| with(swapped(&game[effect].key, other))));
                }
                Verb::Damage(_)
                | Verb::Strike(_)
                | Verb::StrikeExactly(_)
                | Verb::Hurt(_)
                | Verb::Block(_)
                | Verb::Control(_) => {}
            }
        }
        if matches!(topic, Topic::Skill(_)) {
            // A second instance of an effect would pass for a stronger one.
            let more =
                effects().map(|effect| format!("apply {effect}")).filter(|it| !text.contains(it));
            lists.extend(more.map(|step| [list(), vec![step]].concat()));
        }
        let joined = |list: Vec<String>| {
            list.into_iter().filter(|step| !step.is_empty()).collect::<Vec<_>>().join(" | ")
        };
        let now = joined(list());
        let values = lists.into_iter().map(joined).filter(|value| *value != now).collect();
        self.others(Bearing::Play, STEP, key.to_owned(), values);
    }
}
