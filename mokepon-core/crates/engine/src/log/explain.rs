//! What the log hides.

use mokepon_rules::game::{Clock, Countdown, Game, Holder, SkillId, Stat, StatId, TeamPlace};

use super::working::working;
use super::{Line, LineKind, Narrator};
use crate::battle::{Action, Bar, Battle, BySide, Cause, EffectInstance, Event, Fighter, Side};

impl Narrator<'_> {
    /// The log of one action, or of the battle's start, with each hit chance, each damage sum, the
    /// changes that the log does not show, and both fighters' state where a turn ends.
    ///
    /// `after` is the battle as these events left it.
    pub fn explain(&self, events: &[Event], after: &Battle) -> Vec<Line> {
        let mut lines = self.tell(events, |now, event, lines| {
            let notes = now.notes(&events[event], &events[..event], after);
            lines.extend(notes.into_iter().map(|(kind, text)| Line::plain(kind, text, event)));
        });
        let heading = |(index, event): (usize, &Event)| match *event {
            Event::TurnEnded { turn } | Event::Ended { turns: turn, .. } => {
                Some((index, format!("after turn {turn}:")))
            }
            _ => matches!(event, Event::ItemUsed { .. })
                .then(|| (index, format!("in turn {}:", after.turn()))),
        };
        if let Some((event, heading)) = events.iter().enumerate().find_map(heading) {
            let is_ending = |line: &Line| matches!(events[line.event], Event::Ended { .. });
            let at = lines.iter().position(is_ending).unwrap_or(lines.len());
            let now = Narrator::new(self.game, after);
            let side = |side| [now.status(side, after)].into_iter().chain(now.bench(side, after));
            let rows = [heading].into_iter().chain(Side::BOTH.into_iter().flat_map(side));
            lines.splice(at..at, rows.map(|text| Line::plain(LineKind::Status, text, event)));
        }
        lines
    }

    /// The log, with a short [`Hidden`](LineKind::Hidden) line for each change that it passes over
    /// in silence: what someone who plays needs to follow the battle.
    pub fn story(&self, events: &[Event]) -> Vec<Line> {
        self.tell(events, |now, event, lines| {
            let hidden = now.change(&events[event]).filter(|&(cause, _)| self.is_silent(cause));
            lines.extend(hidden.map(|(cause, change)| {
                let text = format!("{}: {change}", cause.name(self.game));
                Line::plain(LineKind::Hidden, text, event)
            }));
        })
    }

    /// What a step did to a fighter's hp or stats.
    fn change(&self, event: &Event) -> Option<(Cause, String)> {
        if let Event::StatChanged { side, cause, stat, from, to } = *event {
            return Some((cause, format!("{}'s {stat} {from} → {to}", self.label(side))));
        }
        if let Event::OwnStatChanged { side, cause, stat, from, to } = *event {
            let whose = match self.game[stat].holder {
                Holder::Fighter => self.label(side),
                Holder::Side => format!("the {side}"),
                Holder::Field => "the field".to_owned(),
            };
            let change = format!("{whose}'s {} {from} → {to}", self.game[stat].name);
            return (!self.game[stat].silent).then_some((cause, change));
        }
        let Event::Damaged { side, cause, amount, blocked, from, to, sum } = *event else {
            return None;
        };
        let sum = sum.map(|sum| sum.to_string()).filter(|sum| *sum != amount.to_string());
        let sum = sum.map(|sum| format!(" = {sum}")).unwrap_or_default();
        let block = if blocked > 0 { format!(", {blocked} blocked") } else { String::new() };
        let name = self.label(side);
        Some((cause, format!("damage {amount}{sum}{block}; {name}'s hp {from} → {to}")))
    }

    fn notes(&self, event: &Event, earlier: &[Event], after: &Battle) -> Vec<(LineKind, String)> {
        let game = self.game;
        let note = |text| vec![(LineKind::Note, text)];
        match *event {
            Event::Began { .. } => Vec::from(Side::BOTH.map(|side| {
                let member = after.member(side, TeamPlace::FIRST).unwrap_or(after.fighter(side));
                (LineKind::Status, self.introduce(&self.padded_label(side), member))
            })),
            Event::Benched { side, place, creature } => {
                let introduce = |member| self.introduce(&game[creature].name, member);
                Vec::from_iter(
                    after.member(side, place).map(|it| (LineKind::Status, introduce(it))),
                )
            }
            Event::Revealed { actions, speeds, first } => {
                vec![(LineKind::Status, self.order(actions, speeds, first))]
            }
            Event::Charted { side, skill, factor } => {
                let own: Vec<&str> = game[skill].types.iter().map(|&it| &*game[it].name).collect();
                let own = own.join("/");
                let foe = game.type_names(self.creatures[side.other()]);
                note(format!("{own} against {foe}: × {factor}"))
            }
            Event::Aimed { chance, .. } => {
                note(format!("hit chance {:.1}%: {chance}", 100.0 * chance.probability()))
            }
            Event::WorkedOut { formula, value } => note(working(game, formula, value, earlier)),
            Event::Damaged { .. } | Event::StatChanged { .. } | Event::OwnStatChanged { .. } => {
                Vec::from_iter(self.change(event).map(|(cause, what)| self.attribute(cause, what)))
            }
            Event::BlockChanged { side, from, to } => {
                note(format!("{}'s block {from} → {to}", self.label(side)))
            }
            Event::ToolWorn { item, wear, .. } => {
                let uses = game[item].tool().map_or(0, |tool| tool.uses);
                note(format!(
                    "{} has {} of {uses} uses left",
                    game[item].name,
                    uses.saturating_sub(wear)
                ))
            }
            Event::SkillUsed { .. }
            | Event::Passed { .. }
            | Event::ItemUsed { .. }
            | Event::Equipped { .. }
            | Event::Triggered { .. }
            | Event::Resolving { .. }
            | Event::Resolved { .. }
            | Event::EffectApplied { .. }
            | Event::EffectChanged { .. }
            | Event::EffectRemoved { .. }
            | Event::EffectResisted { .. }
            | Event::EffectFading { .. }
            | Event::ToolBroke { .. }
            | Event::Dropped { .. }
            | Event::LimitReached { .. }
            | Event::Switched { .. }
            | Event::Fainted { .. }
            | Event::Stepped { .. }
            | Event::Readying { .. }
            | Event::Stopped { .. }
            | Event::Read { .. }
            | Event::BothFainted
            | Event::TurnEnded { .. }
            | Event::ActionEnded { .. }
            | Event::Ended { .. } => Vec::new(),
        }
    }

    /// Why one side moves first under the speed clock.
    fn order(&self, actions: BySide<Action>, speeds: BySide<u32>, first: Side) -> String {
        let priority = |side| match actions[side] {
            Action::Skill(skill) => self.game[skill].priority,
            Action::Pass | Action::Item(_) | Action::Switch(_) => 0,
        };
        let (second, speed) = (first.other(), speeds[first]);
        let why = match (actions[first], actions[second]) {
            (_, Action::Switch(_)) => "the player's switch comes before the enemy's".to_owned(),
            (Action::Switch(_), _) => "a switch comes before a skill".to_owned(),
            _ if priority(first) != priority(second) => {
                format!("priority {} against {}", priority(first), priority(second))
            }
            _ if speed != speeds[second] => format!("speed {speed} against {}", speeds[second]),
            _ => format!("both have speed {speed}, and it won the toss"),
        };
        format!("{} moves first: {why}", self.label(first))
    }

    /// Names the effect behind a change, and marks a change that has no line in the log.
    fn attribute(&self, cause: Cause, change: String) -> (LineKind, String) {
        let name = cause.name(self.game);
        match cause {
            _ if self.is_silent(cause) => {
                (LineKind::Hidden, format!("{name}, not in the log: {change}"))
            }
            Cause::Effect { .. } => (LineKind::Note, format!("{name}: {change}")),
            Cause::Skill { .. } | Cause::Miss { .. } | Cause::Item { .. } => {
                (LineKind::Note, change)
            }
        }
    }

    /// Whether these are an effect's steps that the log says nothing of.
    #[doc(hidden)]
    pub fn is_silent(&self, cause: Cause) -> bool {
        let Cause::Effect { effect, trigger } = cause else { return false };
        let effect = &self.game[effect];
        effect.silent
            || effect.reaction(trigger).is_none_or(|r| {
                r.chance.is_none() && r.deed.says.is_empty() && r.deed.lines.is_empty()
            })
    }

    /// A fighter's name, with its side where the two share one.
    #[doc(hidden)]
    pub fn label(&self, side: Side) -> String {
        let mirror = self.creatures.player == self.creatures.enemy;
        if mirror { format!("{side} {}", self.name(side)) } else { self.name(side).to_owned() }
    }

    fn padded_label(&self, side: Side) -> String {
        let width =
            Side::BOTH.map(|side| self.label(side).chars().count()).into_iter().max().unwrap_or(0);
        format!("{:width$}", self.label(side))
    }

    fn introduce(&self, label: &str, fighter: &Fighter) -> String {
        let (game, terrain) = (self.game, &self.game[self.terrain].name);
        let factor = game.settings().factor(game.affinity(fighter.creature(), self.terrain));
        let factor = factor.map(|it| format!(" (× {it})")).unwrap_or_default();
        let stats = Stat::ALL.map(|stat| format!("{stat} {}", fighter.stats()[stat]));
        let traits = fighter.effects().iter().map(|instance| instance.describe(game));
        let first = |stat| game.first_value(fighter.creature(), stat, self.terrain);
        let by_speed = game.settings().clock == Clock::Speed;
        let speed = by_speed.then(|| format!("speed {}", first(StatId::SPEED)));
        let shown =
            game.made_stats().filter(|&it| game[it].holder == Holder::Fighter && !game[it].silent);
        let own = shown.map(|stat| format!("{} {}", game[stat].name, first(stat)));
        let parts: Vec<String> = stats.into_iter().chain(own).chain(speed).chain(traits).collect();
        format!("{label} on {terrain}{factor}: {}", parts.join(", "))
    }

    #[doc(hidden)]
    pub fn status(&self, side: Side, battle: &Battle) -> String {
        format!(
            "{}  {}",
            self.padded_label(side),
            self.condition(battle, side, battle.fighter(side))
        )
    }

    /// A row for each member on a side's bench.
    fn bench(self, side: Side, battle: &Battle) -> Vec<String> {
        let row = |(place, member): (TeamPlace, &Fighter)| {
            let state = if member.hp() == 0 {
                "fainted".to_owned()
            } else {
                self.condition(battle, side, member)
            };
            format!("  bench {place}, {}: {state}", self.game[member.creature()].name)
        };
        battle.bench(side).map(row).collect()
    }

    fn condition(&self, battle: &Battle, side: Side, fighter: &Fighter) -> String {
        let game = self.game;
        let start = game[fighter.creature()].stats_on(self.terrain);
        let stat = |stat: Stat| match (fighter.stats()[stat], start[stat]) {
            (_, 0) if stat.is_pool() => None,
            (now, most) if stat.is_pool() => Some(format!("{stat} {now}/{most}")),
            (now, was) => (now != was)
                .then(|| format!("{stat} {now} ({:+})", i32::from(now) - i32::from(was))),
        };
        let block = (fighter.block() > 0).then(|| format!("block {}", fighter.block()));
        let effects = fighter.effects().iter().map(|instance| instance.describe(game));
        let speed = Some(battle.speed_of(game, side, fighter)).filter(|&now| {
            now as i32 != game.first_value(fighter.creature(), StatId::SPEED, self.terrain)
        });
        let stats =
            Stat::ALL.into_iter().filter_map(stat).chain(speed.map(|now| format!("speed {now}")));
        stats
            .chain(battle.counts_of(game, fighter))
            .chain(block)
            .chain(effects)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Battle {
    /// A member's pools of the game's own, and its other counts that are not as they began, such as
    /// `mana 14/20`, `rage 2 (+2)` and `Fireball 4/5 uses`.
    pub fn counts_of(&self, game: &Game, member: &Fighter) -> Vec<String> {
        let stat = |stat: StatId| {
            let (name, now) = (&game[stat].name, member.own_stat(game, stat));
            match game.first_value(member.creature(), stat, self.terrain()) {
                _ if game[stat].silent => None,
                most if game[stat].is_pool => (most != 0).then(|| format!("{name} {now}/{most}")),
                was => (now != was).then(|| format!("{name} {now} ({:+})", now - was)),
            }
        };
        game.made_stats().filter_map(stat).chain(member.skill_counts(game)).collect()
    }
}

impl Fighter {
    /// Its skills that have been used or are cooling, such as `Fireball 4/5 uses`.
    pub fn skill_counts(&self, game: &Game) -> impl Iterator<Item = String> {
        let skill = |&id: &SkillId| {
            let (count, skill) = (self.count_of(game, id)?, &game[id]);
            let uses = count.uses.zip(skill.uses).filter(|(left, all)| left != all);
            let cooling =
                (count.cooling > 0).then(|| Bar::Cooling(count.cooling).describe(game, id));
            let parts: Vec<_> = uses
                .map(|(left, all)| format!("{left}/{all} uses"))
                .into_iter()
                .chain(cooling)
                .collect();
            (!parts.is_empty()).then(|| format!("{} {}", skill.name, parts.join(" and ")))
        };
        game[self.creature()].skills.iter().filter_map(skill)
    }
}

impl EffectInstance {
    /// Its name and what is left of it, such as `Bleeding (1 turn left)` or `Strength 3`.
    pub fn describe(&self, game: &Game) -> String {
        let name = &game[self.effect].name;
        match (game[self.effect].countdown, self.amount) {
            (Countdown::Never, 1) => name.clone(),
            (Countdown::Never, amount) => format!("{name} {amount}"),
            (_, amount) => format!("{name} ({} left)", game.describe_amount(self.effect, amount)),
        }
    }
}
