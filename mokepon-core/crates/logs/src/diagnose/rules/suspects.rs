//! What comes up in a battle, and which of that could be behind its wrong lines.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::{Action, Battle, Event, Side};
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{Clock, CreatureId, Game, Hole, Stat};

use super::case::Case;
use super::knob::Bearing;
use super::subject::Subject;
use super::trials::Clue;
use crate::replay::follow::{Cost, Departure, KnownBattle, Off, Passage, Ruleset, Score};
use crate::replay::phrase::figure;

/// Each creature has many knobs, and in any one battle a change of them can mend nearly anything.
const MOST_CREATURES: usize = 3;

/// One battle under the present rules.
#[derive(Default)]
pub(in crate::diagnose) struct Fit {
    /// `None` if the log hides too much to be followed.
    pub score: Option<Score>,
    pub history: Vec<Passage>,
    pub subjects: BTreeSet<Subject>,
    pub(super) symptoms: Vec<Symptom>,
}

/// One departure from the rules.
pub(super) struct Symptom {
    /// Of the departures before it.
    pub earlier: Cost,
    /// The message that is wrong, missing or uncalled for, where that is known.
    pub topic: Option<Topic>,
    pub clue: Option<Clue>,
    /// [`Bearing::Energy`] or [`Bearing::Order`], if it is about that.
    pub bearing: Option<Bearing>,
    pub suspects: BTreeSet<Subject>,
}

impl Fit {
    pub fn new(case: &Case, rules: &Ruleset) -> Self {
        let Some(search) = case.search(rules, Cost::MAX) else { return Self::default() };
        let (game, history) = (&rules.game, search.history());
        let terrains =
            game.terrains().filter(|&id| case.logged.terrain.is_none_or(|known| known == id));
        let fighter = |id: CreatureId| {
            let traits = game[id].traits.iter().map(|it| Subject::Effect(it.effect));
            traits.chain([Subject::Creature(id)])
        };
        let leads = Side::BOTH.map(|side| search.scenario.lineup.leads[side]);
        // What bears on any figure, and what has also been done.
        let mut lasting: BTreeSet<Subject> =
            terrains.map(Subject::Terrain).chain(leads.into_iter().flat_map(fighter)).collect();
        lasting.insert(Subject::Game);
        let (mut subjects, mut symptoms) = (lasting.clone(), Vec::new());
        let (mut choices, mut earlier) = (BTreeSet::new(), 0);
        for Passage { moment, departures, .. } in &history {
            for event in &moment.events {
                match *event {
                    Event::SkillUsed { side, skill, .. } => {
                        subjects.insert(Subject::Skill(skill));
                        let foe = moment.battle.creatures()[side.other()];
                        subjects.extend(Subject::entries(game, skill, foe));
                    }
                    Event::Switched { to, .. } => lasting.extend(fighter(to)),
                    Event::Began { tool, enemy_tool, .. } => {
                        lasting.extend([tool, enemy_tool].into_iter().flatten().map(Subject::Item))
                    }
                    Event::ItemUsed { item, .. } => _ = subjects.insert(Subject::Item(item)),
                    Event::Equipped { item, .. } => _ = lasting.insert(Subject::Item(item)),
                    Event::EffectApplied { effect, .. } | Event::EffectResisted { effect, .. } => {
                        _ = lasting.insert(Subject::Effect(effect))
                    }
                    _ => {}
                }
            }
            subjects.extend(&lasting);
            choices.extend(choosable(game, &moment.battle));
            for departure in departures {
                symptoms.extend(Symptom::new(game, (departure, earlier), &lasting, &subjects));
                earlier += departure.off.cost();
            }
        }
        // What a creature could have used bears on its choices.
        subjects.extend(choices);
        Self { score: search.score(), history, subjects, symptoms }
    }

    /// Each event of an action, with the battle before that action.
    pub fn events(&self) -> impl Iterator<Item = (&KnownBattle, &Event)> {
        let actions = self.history.iter().zip(self.history.iter().skip(1));
        actions.flat_map(|(before, it)| {
            it.moment.events.iter().map(|event| (&before.moment.battle, event))
        })
    }

    pub fn is_wrong(&self) -> bool {
        !self.symptoms.is_empty()
    }

    pub fn has_teams(&self) -> bool {
        self.history.last().is_some_and(|last| last.moment.battle.has_teams())
    }
}

/// The enemy's skills, and under the speed clock the player's too, for their priorities.
fn choosable<'g>(game: &'g Game, battle: &Battle) -> impl Iterator<Item = Subject> + use<'g> {
    let fighters = battle.creatures();
    let player = (game.settings().clock == Clock::Speed).then_some(fighters.player);
    let skills = player.into_iter().chain([fighters.enemy]).flat_map(|id| &game[id].skills);
    skills.copied().map(Subject::Skill)
}

impl Symptom {
    fn new(
        game: &Game,
        (departure, earlier): (&Departure, Cost),
        lasting: &BTreeSet<Subject>,
        all: &BTreeSet<Subject>,
    ) -> Option<Self> {
        let (mut topic, mut clue, mut bearing, mut suspects) = (None, None, None, None);
        match departure.off {
            Off::Misworded { .. } | Off::Added => return None,
            Off::Figure { saying, hole, found, .. } => {
                let is_of_one_deed = !matches!(saying.topic, Topic::Message(_));
                let is_total = matches!(hole, Hole::PlayerHp | Hole::EnemyHp) && !is_of_one_deed;
                topic = Some(saying.topic);
                clue = (!is_total).then(|| Clue { found, expected: figure(hole, &saying) });
                suspects = is_of_one_deed.then(|| behind_figure(game, &saying, lasting));
            }
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                topic = Some(saying.topic)
            }
            Off::Refused { side, action: Action::Skill(_) | Action::Pass } => {
                // A skill that is too dear is never seen.
                let own = &game[departure.seen.battle.creatures()[side]].skills;
                bearing = Some(Bearing::Energy);
                suspects =
                    Some(own.iter().map(|&id| Subject::Skill(id)).chain(all.clone()).collect());
            }
            Off::OutOfOrder { .. } => {
                let battle = &departure.seen.battle;
                let fighters = Side::BOTH.map(|side| Subject::Creature(battle.creatures()[side]));
                let others =
                    lasting.iter().filter(|it| matches!(it, Subject::Game | Subject::Effect(_)));
                bearing = Some(Bearing::Order);
                suspects =
                    Some(others.copied().chain(fighters).chain(choosable(game, battle)).collect());
            }
            _ => {}
        }
        let suspects = suspects.unwrap_or_else(|| all.clone());
        Some(Self { earlier, topic, clue, bearing, suspects })
    }

    /// Whether a rule of this kind could be behind it.
    pub fn could_be(&self, bearing: Bearing) -> bool {
        match bearing {
            Bearing::Energy | Bearing::Order => self.bearing == Some(bearing),
            Bearing::Shown => self.clue.is_some(),
            Bearing::Words | Bearing::Aim | Bearing::Luck => self.bearing.is_none(),
            Bearing::Play => true,
        }
    }
}

/// What bears on a figure of one skill, item or reaction.
fn behind_figure(game: &Game, saying: &Saying, lasting: &BTreeSet<Subject>) -> BTreeSet<Subject> {
    let [user, foe] = [saying.subject, saying.subject.other()].map(|side| saying.fighters[side]);
    // The figures of those who are not fighting bear on nothing.
    let mut suspects = lasting.clone();
    suspects.retain(|it| !matches!(*it, Subject::Creature(id) if id != user && id != foe));
    match saying.thing {
        Some(Thing::Skill(id)) => {
            suspects.extend(Subject::entries(game, id, foe).chain([Subject::Skill(id)]))
        }
        Some(Thing::Item(id)) => _ = suspects.insert(Subject::Item(id)),
        _ => {}
    }
    suspects
}

/// What could be behind some symptoms. Those whose battles go wrong most surely are first, in case
/// the work runs out, and of the creatures there are only a few.
pub(super) fn suspects(fits: &[Fit], counts: fn(&Symptom) -> bool) -> Vec<Subject> {
    let mut battles = BTreeMap::<Subject, (f64, f64)>::new();
    for fit in fits {
        for &subject in &fit.subjects {
            let is_suspect = |it: &Symptom| counts(it) && it.suspects.contains(&subject);
            let (faulty, all) = battles.entry(subject).or_default();
            (*faulty, *all) =
                (*faulty + f64::from(fit.symptoms.iter().any(is_suspect)), *all + 1.0);
        }
    }
    // While far more battles are wrong than any one creature fights, the rules come first.
    let wrong = fits.iter().filter(|fit| fit.symptoms.iter().any(counts)).count() as f64;
    let scores = battles.into_iter().filter(|&(subject, (faulty, _))| {
        !matches!(subject, Subject::Creature(_)) || 4.0 * faulty >= wrong - 20.0
    });
    highest(scores.map(|(it, (faulty, all))| (it, faulty * faulty / all)), 0.0)
}

/// The few creatures whose hits, misses or choices are furthest from what the rules expect.
pub(super) fn creatures_out_of_luck(fits: &[Fit], game: &Game) -> Vec<Subject> {
    let mut sums = BTreeMap::<(Subject, Stat), (f64, f64)>::new();
    let mut count = |creature, stat, chance: f64, happened: bool| {
        let (surplus, variance) = sums.entry((Subject::Creature(creature), stat)).or_default();
        (*surplus, *variance) =
            (*surplus + f64::from(happened) - chance, *variance + chance * (1.0 - chance));
    };
    for (before, event) in fits.iter().flat_map(Fit::events) {
        let fighters = before.creatures();
        match *event {
            Event::Aimed { side, chance, hit } => {
                count(fighters[side], Stat::Accuracy, chance.probability(), hit);
                count(fighters[side.other()], Stat::Dodge, chance.probability(), hit);
            }
            Event::SkillUsed { side: Side::Enemy, skill, .. } => {
                let usable = before.peers(game, Side::Enemy, skill);
                let free = usable.iter().filter(|&&it| game[it].cost <= 0).count();
                let share = free as f64 / usable.len().max(1) as f64;
                count(fighters.enemy, Stat::Energy, share, game[skill].cost <= 0);
            }
            _ => {}
        }
    }
    let sigmas = |(surplus, variance): (f64, f64)| surplus.abs() / (variance + 1.0).sqrt();
    highest(sums.into_iter().map(|((creature, _), sums)| (creature, sigmas(sums))), 4.0)
}

fn highest(scores: impl Iterator<Item = (Subject, f64)>, above: f64) -> Vec<Subject> {
    let mut scores: Vec<_> = scores.filter(|&(_, score)| score > above).collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut creatures = 0..MOST_CREATURES;
    let has_room = |it: &Subject| !matches!(it, Subject::Creature(_)) || creatures.next().is_some();
    scores.into_iter().map(|(subject, _)| subject).filter(has_room).collect()
}
