//! The numbered choices of a battle.

use mokepon_engine::battle::{Action, Battle, Fighter, Preview, Refusal, Side};
use mokepon_rules::game::{
    AnyStat, Clock, CreatureId, Fact, Fraction, Game, SkillFact, SkillId, Stat, Step, Verb, Who,
};

use super::Session;
use crate::world::{Move, MoveError, Situation};

/// One numbered choice.
#[derive(Clone, Debug, PartialEq)]
pub struct MenuEntry {
    /// From 1. A skill, switch or item keeps its number for the whole battle.
    pub number: usize,
    /// The move.
    pub choice: Move,
    /// Its name for people, such as `Lance` or `switch Owlet`.
    pub label: String,
    /// Why it cannot be made now, if it cannot.
    pub refusal: Option<MoveError>,
    /// What it would do, if it is a skill.
    pub preview: Option<Preview>,
    /// The stat that a skill would be paid in now, and how much. Below 0 it is a gain.
    pub cost: Option<(AnyStat, i32)>,
    /// The uses that are left of a skill, if they are limited.
    pub uses: Option<u16>,
    /// What the type chart multiplies a skill by, to two decimals, if that bears on it and is not 1.
    pub factor: Option<f64>,
    /// Whether a menu shows it. It leaves out the fighter's own place, and after a faint all but the switches.
    pub is_shown: bool,
    /// What it does, in a few words.
    pub description: String,
}

impl Session {
    /// The choices of the side to act: its skills, a switch for each place in its team, its items,
    /// and then what else is allowed: running, passing, or a skill that it is forced to or falls
    /// back on without knowing it. It is empty outside a battle.
    pub fn menu(&self, game: &Game) -> Vec<MenuEntry> {
        entries(game, self.recorder().situation())
    }
}

impl MenuEntry {
    /// The [menu](Session::menu) of a battle on its own.
    pub fn all(game: &Game, battle: &Battle) -> Vec<Self> {
        entries(game, Situation::Battle(battle))
    }

    /// Its refusal, in words to stand beside its label.
    pub fn why_not(&self) -> Option<String> {
        self.refusal.as_ref().map(|refusal| match refusal {
            MoveError::Refused(Refusal::Barred { why, .. }) => why.clone(),
            other => other.to_string(),
        })
    }

    /// A skill's chance to hit, such as `86%`. Only what is certain shows as 0% or 100%.
    pub fn hit_percent(&self) -> Option<String> {
        let chance = self.preview?.hit_chance;
        let is_certain = chance <= 0.0 || chance >= 1.0;
        Some(format!("{:.0}%", 100.0 * if is_certain { chance } else { chance.clamp(0.01, 0.99) }))
    }
}

fn entries(game: &Game, now: Situation) -> Vec<MenuEntry> {
    let Some((battle, side)) = now.battle().zip(now.to_act()) else { return Vec::new() };
    let battle = &*battle.as_seen();
    let entry = |(number, choice): (usize, Option<Move>)| {
        let choice = choice?;
        let (preview, description) = match choice {
            Move::Act(Action::Skill(skill)) => {
                (Some(battle.preview(game, side, skill)), describe_skill(game, skill))
            }
            Move::Act(Action::Item(item)) => (None, game.describe_item(item)),
            Move::Act(Action::Pass) => (None, "no skill can be used".to_owned()),
            Move::Act(Action::Switch(place)) => {
                (None, describe_member(game, battle, side, battle.member(side, place)?))
            }
            Move::Run => (None, "step back; the enemy's marker stays".to_owned()),
            Move::Step(_) | Move::Fight => (None, String::new()),
        };
        let (label, refusal) = (now.label(game, choice), now.check(game, choice).err());
        let skill = if let Move::Act(Action::Skill(skill)) = choice { Some(skill) } else { None };
        let cost = skill.map(|skill| battle.cost(game, side, skill));
        let uses = skill.and_then(|skill| battle.fighter(side).count_of(game, skill)?.uses);
        let factor = skill.and_then(|skill| factor(game, skill, battle.creatures()[side.other()]));
        let is_shown = match choice {
            Move::Act(Action::Switch(place)) => place != battle.place(side),
            _ => !battle.is_replacing(),
        };
        Some(MenuEntry {
            number,
            choice,
            label,
            refusal,
            preview,
            cost,
            uses,
            factor,
            is_shown,
            description,
        })
    };
    (1..).zip(numbered_moves(game, now)).filter_map(entry).collect()
}

/// A factor of 0 stops every step on the foe. Any other multiplies only blows, and is never shown as 0.
fn factor(game: &Game, skill: SkillId, foe: CreatureId) -> Option<f64> {
    let is_on_foe = |step: &&Step| step.on == Who::Foe && step.verb.control().is_none();
    let mut verbs = game[skill].deed.steps.iter().filter(is_on_foe).map(|step| step.verb);
    let is_scaled = |verb| match verb {
        Verb::Damage(_) | Verb::Strike(_) => true,
        // The game's own sum may take in the chart.
        Verb::StrikeExactly(_) => game.asks(|it| matches!(it, Fact::Skill(SkillFact::Chart(_)))),
        _ => false,
    };
    match game.effectiveness(skill, foe) {
        Fraction::ZERO => verbs.next().map(|_| 0.0),
        Fraction::ONE => None,
        factor => verbs.any(is_scaled).then(|| (factor.to_f64() * 100.0).round().max(1.0) / 100.0),
    }
}

/// So that numbers never shift, what cannot be used is there too, and a fighter with fewer skills
/// than another of its team leaves gaps.
pub(super) fn numbered_moves(game: &Game, now: Situation) -> Vec<Option<Move>> {
    let Some((battle, side)) = now.battle().zip(now.to_act()) else { return Vec::new() };
    let known = |member: &Fighter| &game[member.creature()].skills;
    let most = battle.team(side).map(|(_, member)| known(member).len()).max().unwrap_or(0);
    let skills =
        (0..most).map(|at| Some(Action::Skill(*known(battle.fighter(side)).get(at)?).into()));
    let has_bench = battle.bench(side).next().is_some();
    let switches = battle.team(side).filter(|_| has_bench).map(|(place, _)| Action::Switch(place));
    let has_items = side == Side::Player || game.settings().enemy_items;
    let items = if has_items { game.items_in_battle_order() } else { &[] };
    let actions = switches.chain(items.iter().copied().map(Action::Item)).map(Move::Act);
    let lent = lent_skill(game, battle, side).map(Action::Skill);
    let rest = [Move::Run, lent.unwrap_or(Action::Pass).into()];
    let rest = rest.into_iter().filter(|&it| now.check(game, it).is_ok());
    skills.chain(actions.chain(rest).map(Some)).collect()
}

/// The skill that a fighter is forced to or falls back on, if it is none of its own.
pub(super) fn lent_skill(game: &Game, battle: &Battle, side: Side) -> Option<SkillId> {
    let known = &game[battle.creatures()[side]].skills;
    battle.skills_open_to(game, side).iter().copied().find(|skill| !known.contains(skill))
}

fn describe_skill(game: &Game, id: SkillId) -> String {
    let skill = &game[id];
    let priority = (skill.priority != 0 && game.settings().clock == Clock::Speed)
        .then(|| format!("priority {:+}; ", skill.priority));
    let accuracy = skill.accuracy.fixed().filter(|&it| skill.aimed && it != Fraction::ONE);
    let accuracy = accuracy.map(|it| format!("; accuracy {}", it.percent()));
    priority.into_iter().chain([game.describe_skill(id)]).chain(accuracy).collect()
}

fn describe_member(game: &Game, battle: &Battle, side: Side, member: &Fighter) -> String {
    let hp = format!("{}/{} hp", member.hp(), member.max(game, Stat::Hp));
    let speed = (game.settings().clock == Clock::Speed)
        .then(|| format!("speed {}", battle.speed_of(game, side, member)));
    let skills = game[member.creature()].skills.iter().map(|&skill| &*game[skill].name);
    let facts = [game.type_names(member.creature()), hp].into_iter().chain(speed);
    let facts: Vec<String> = facts.chain(battle.counts_of(game, member)).collect();
    format!("{}; {}", facts.join(", "), skills.collect::<Vec<_>>().join(", "))
}
