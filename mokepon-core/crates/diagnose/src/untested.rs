//! For each rule that the logs leave open, a short battle that would settle it.

use std::num::NonZeroU8;

use mokepon_engine::battle::{Action, Battle, Lineup, Setup, Side};
use mokepon_engine::dice::{Dice, Roll, SeededDice};
use mokepon_engine::log::Narrator;
use mokepon_replay::LogReader;
use mokepon_replay::follow::Ruleset;
use mokepon_rules::command::CommandLine;
use mokepon_rules::game::{CreatureId, Game, Step, Verb};
use mokepon_rules::sorted::sorted;

use super::findings::Statement;
use super::report::Untested;
use super::rules::{Budget, Edit, MAX_STATES, Model, RuleSearch, RulesBuilder, Subject, model_of};

/// The battles that are tried, and after how many with no event changed the two are taken for alike.
const TRIES: u64 = 1_200;
const ALIKE_AFTER: u64 = 120;
/// The shortest is taken of so many battles that tell the two apart.
const ENOUGH: usize = 8;
const LONGEST: usize = 30;
/// What one battle of that length, played twice, counts for in the budget.
const EVENTS_A_TRY: usize = 400;

/// A battle up to the action that goes differently.
struct TestBattle {
    seed: u64,
    setup: Setup,
    actions: Vec<(Side, Action)>,
    is_decisive: bool,
}

/// The same scripted battle under two sets of rules.
struct RulePair<'p> {
    rules: [&'p Ruleset; 2],
    subject: Subject,
    /// Whether the rule only shows where a fighter leaves and comes back.
    needs_bench: bool,
    /// Whether any battle so far has had an event that differs.
    differs: bool,
}

pub(super) fn all(game: &Game, search: &RuleSearch, simulate: &CommandLine) -> Vec<Untested> {
    let Some(builder) = RulesBuilder::new(game, &Model::new()) else { return Vec::new() };
    let limit = search.budget.spent().max(Budget::WHOLE) + Budget::FOR_TESTS;
    let untested = |&(subject, ref edit): &(Subject, Edit)| {
        let (key, alternative) =
            edit.keys.clone().into_iter().next().filter(|_| search.budget.allows(limit))?;
        // The battle is the game's own, but for this one rule if the program has it otherwise.
        let found = model_of(search.model().into_iter().filter(|(own, _)| *own == key));
        let (own, other) = (builder.build(&found)?, builder.build(&edit.keys)?);
        let needs_bench = key.ends_with(".staysOnBench");
        let pair = RulePair { rules: [&own, &other], subject, needs_bench, differs: false };
        let battle = pair.test_battle(search.budget)?;
        let set =
            |command: CommandLine, (key, value)| command.flag("set", format!("{key}={value}"));
        let command = battle.command(&own.game, found.iter().fold(simulate.clone(), set));
        let statement = Statement::new(subject, &key, &own.game, &other.game);
        let (summary, about) =
            (statement.sentences(&subject.name(game)).0, (subject, statement.cause(false)));
        Some(Untested { key, command, alternative, summary, decisive: battle.is_decisive, about })
    };
    // Of the other values of one key, the first is told that a log could refute.
    let best = |edits: &[(Subject, Edit)]| {
        let mut all = edits.iter().filter_map(untested);
        let first = all.next()?;
        Some(if first.decisive { first } else { all.find(|it| it.decisive).unwrap_or(first) })
    };
    let keys = search.as_good.chunk_by(|a, b| a.1.is_about_the_same(&b.1));
    sorted(keys.filter_map(best), |untested| !untested.decisive)
}

/// Whether no short battle of any creatures goes differently under two sets of rules.
pub(super) fn play_alike(rules: [&Ruleset; 2], subject: Subject, budget: &Budget) -> bool {
    RulePair { rules, subject, needs_bench: false, differs: false }.test_battle(budget).is_none()
}

impl RulePair<'_> {
    fn test_battle(mut self, budget: &Budget) -> Option<TestBattle> {
        let mut found = Vec::<TestBattle>::new();
        for seed in 0..TRIES {
            let decisive = found.iter().filter(|it| it.is_decisive).count();
            let is_alike = seed > ALIKE_AFTER && !self.differs;
            if decisive == ENOUGH || found.len() > 3 * ENOUGH || is_alike {
                break;
            }
            found.extend(self.play(seed));
            budget.spend(EVENTS_A_TRY);
        }
        found.into_iter().min_by_key(|it| (!it.is_decisive, it.actions.len()))
    }

    /// Whether a skill or an item has to do with the subject.
    fn is_apt(&self, action: Action) -> bool {
        let game = &self.rules[0].game;
        let (subject, deed, types) = match action {
            Action::Skill(id) => (Subject::Skill(id), Some(&game[id].deed), &game[id].types[..]),
            Action::Item(id) => (Subject::Item(id), game[id].deed(), &[][..]),
            Action::Pass | Action::Switch(_) => return false,
        };
        let applies = |it: &Step| matches!(it.verb, Verb::Apply(id, _) if Subject::Effect(id) == self.subject);
        subject == self.subject
            || deed.is_some_and(|deed| deed.steps.iter().any(applies))
            || matches!(self.subject, Subject::Chart(own, _) if types.contains(&own))
    }

    fn set_up(&self, dice: &mut impl Dice) -> Setup {
        let game = &self.rules[0].game;
        let has_it = |&id: &CreatureId| {
            game[id].skills.iter().any(|&skill| self.is_apt(Action::Skill(skill)))
                || game[id].traits.iter().any(|it| Subject::Effect(it.effect) == self.subject)
                || matches!(self.subject, Subject::Chart(_, other) if game[id].types.contains(&other))
        };
        let mut creature = || {
            let drawn: Vec<_> = (0..12).filter_map(|_| any_of(game.creatures(), dice)).collect();
            let wants_it = dice.chance(2, 3, Roll::Other);
            drawn.iter().copied().find(|id| wants_it && has_it(id)).unwrap_or(drawn[0])
        };
        let size = 1 + usize::from(self.needs_bench);
        let mut setup = Side::BOTH.into_iter().fold(Setup::default(), |setup, side| {
            setup.team(side, std::iter::repeat_with(&mut creature).take(size))
        });
        setup.team_size = Some(NonZeroU8::MIN);
        setup.terrain = any_of(game.terrains(), dice);
        for item in game.items().filter(|&item| self.is_apt(Action::Item(item))) {
            // One of anything always fits.
            _ = setup.inventories.player.add(item, 1);
        }
        setup
    }

    fn play(&mut self, seed: u64) -> Option<TestBattle> {
        let mut whim = SeededDice::new(seed, 1);
        let (setup, mut actions) = (self.set_up(&mut whim), Vec::new());
        let mut sides = self.rules.map(|rules| {
            let (mut dice, mut events) = (SeededDice::new(seed, 0), Vec::new());
            (&rules.game, Battle::start(&rules.game, &setup, &mut dice, &mut events), dice, events)
        });
        while actions.len() < LONGEST {
            let [(game, battle, ..), (other_game, other, ..)] = &sides;
            let side = battle.to_act()?;
            let legal: Vec<Action> = battle.legal_actions(game).collect();
            let apt = legal.iter().find(|&&action| self.is_apt(action));
            let apt = apt.filter(|_| whim.chance(1, 2, Roll::Other));
            let action = *apt.or(any_of(legal.iter(), &mut whim))?;
            // A script has no step for the only replacement that is left.
            actions.extend((!battle.is_replacing()).then_some((side, action)));
            if other.check(other_game, action) != Ok(side) {
                return Some(TestBattle { seed, setup, actions, is_decisive: true });
            }
            let from = sides.each_ref().map(|(.., events)| events.len());
            for (game, battle, dice, events) in &mut sides {
                _ = battle.act(game, action, dice, events);
            }
            let latest = [0, 1].map(|which| &sides[which].3[from[which]..]);
            self.differs |= latest[0] != latest[1];
            let log = |which: usize, from: usize| {
                let (game, battle, _, events) = &sides[which];
                Narrator::new(game, battle).log(&events[from..])
            };
            if latest[0] != latest[1] && log(0, from[0]) != log(1, from[1]) {
                let [own, other] = [0, 1].map(|which| log(which, 0));
                let lineup = setup.lineup(&self.rules[0].game, &mut whim);
                let is_decisive = !accepts(self.rules[1], &own, &lineup)
                    || !accepts(self.rules[0], &other, &lineup);
                return Some(TestBattle { seed, setup, actions, is_decisive });
            }
        }
        None
    }
}

fn any_of<T>(mut all: impl ExactSizeIterator<Item = T>, dice: &mut impl Dice) -> Option<T> {
    all.nth(dice.one_of(all.len() as u32, Roll::Other) as usize)
}

fn accepts(rules: &Ruleset, log: &str, lineup: &Lineup) -> bool {
    let mut battles = LogReader::read(&rules.game, log.as_bytes()).into_iter().flatten().flatten();
    let terrain = Some(lineup.terrain);
    battles.all(|it| it.searches(rules, lineup, terrain, MAX_STATES).any(|it| !it.is_stuck()))
}

impl TestBattle {
    fn command(&self, game: &Game, mut command: CommandLine) -> CommandLine {
        command = command.flag("seed", self.seed);
        for side in Side::BOTH {
            command = command.flag(&side.to_string(), game.lineup_name(self.setup.fixed(side)));
        }
        if game.settings().team_size > 1 {
            command = command.flag("team-size", 1);
        }
        if let Some(terrain) = self.setup.terrain {
            command = command.flag("terrain", &game[terrain].name);
        }
        for item in game.items().filter(|&item| self.setup.inventories.player.count(item) > 0) {
            command = command.flag("items", format!("{}=1", game[item].key));
        }
        for (flag, side) in [("script", Side::Player), ("enemy-script", Side::Enemy)] {
            let step = |action| match action {
                // These characters mean something else in a script.
                Action::Skill(id) if game[id].name.contains([';', '#', '"', '@']) => {
                    Some(&*game[id].key)
                }
                // A pass is forced, unless there is a member to switch to.
                Action::Pass if self.setup.teams[side].len() == 1 => None,
                action => Some(action.name(game)),
            };
            let own = self.actions.iter().filter(|&&(of, _)| of == side);
            let steps = own.filter_map(|&(_, action)| step(action));
            command = command.flag(flag, steps.collect::<Vec<_>>().join(","));
        }
        command.switch("explain")
    }
}
