//! The numbered choices of a battle.

use mokepon_engine::battle::{Action, Battle, Fighter, Preview, Side};
use mokepon_rules::game::{Clock, Fraction, Game, SkillId, Stat};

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
    /// What it does, in a few words.
    pub description: String,
}

impl Session {
    /// The choices of the side to act: its skills, a switch for each place in its team, its items,
    /// and then running and passing where those are allowed. It is empty outside a battle.
    pub fn menu(&self, game: &Game) -> Vec<MenuEntry> {
        entries(game, self.recorder().situation())
    }
}

impl MenuEntry {
    /// The [menu](Session::menu) of a battle on its own.
    pub fn all(game: &Game, battle: &Battle) -> Vec<Self> {
        entries(game, Situation::Battle(battle))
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
                (None, describe_member(game, battle.member(side, place)?))
            }
            Move::Run => (None, "step back; the enemy's marker stays".to_owned()),
            Move::Step(_) | Move::Fight => (None, String::new()),
        };
        let (label, refusal) = (now.label(game, choice), now.check(game, choice).err());
        Some(MenuEntry { number, choice, label, refusal, preview, description })
    };
    (1..).zip(numbered_moves(game, now)).filter_map(entry).collect()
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
    let rest =
        [Move::Run, Action::Pass.into()].into_iter().filter(|&it| now.check(game, it).is_ok());
    skills.chain(actions.chain(rest).map(Some)).collect()
}

fn describe_skill(game: &Game, id: SkillId) -> String {
    let skill = &game[id];
    let priority = (skill.priority != 0 && game.settings().clock == Clock::Speed)
        .then(|| format!("priority {:+}; ", skill.priority));
    let accuracy = (skill.aimed && skill.accuracy != Fraction::ONE)
        .then(|| format!("; accuracy {}", skill.accuracy.percent()));
    priority.into_iter().chain([game.describe_skill(id)]).chain(accuracy).collect()
}

fn describe_member(game: &Game, member: &Fighter) -> String {
    let hp = format!("{}/{} hp", member.hp(), member.max(game, Stat::Hp));
    let speed =
        (game.settings().clock == Clock::Speed).then(|| format!("speed {}", member.speed(game)));
    let skills = game[member.creature()].skills.iter().map(|&skill| &*game[skill].name);
    let facts: Vec<String> =
        [game.type_names(member.creature()), hp].into_iter().chain(speed).collect();
    format!("{}; {}", facts.join(", "), skills.collect::<Vec<_>>().join(", "))
}
