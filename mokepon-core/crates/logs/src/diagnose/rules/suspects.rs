//! What comes up in a battle, and which of that could be behind its wrong lines.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::{Action, Battle, Event, Side};
use mokepon_engine::log::{Thing, Topic};
use mokepon_rules::game::{Clock, CreatureId, Game, Hole, Stat};

use super::fit::Case;
use super::knob::{Bearing, Subject};
use super::model::Rules;
use super::trials::Clue;
use crate::replay::follow::{Departure, Off, Passage, Score};
use crate::replay::phrase::figure;

/// One battle under the present rules.
#[derive(Default)]
pub(in crate::diagnose) struct Survey {
    /// `None` if the log hides too much to be followed.
    pub score: Option<Score>,
    pub history: Vec<Passage>,
    pub subjects: BTreeSet<Subject>,
    pub(super) symptoms: Vec<Symptom>,
}

/// One departure from the rules.
pub(super) struct Symptom {
    /// The message that is wrong, missing or uncalled for, where that is known.
    pub topic: Option<Topic>,
    pub clue: Option<Clue>,
    pub of_energy: bool,
    pub of_order: bool,
    pub suspects: BTreeSet<Subject>,
}

impl Survey {
    pub fn new(case: &Case, rules: &Rules) -> Self {
        let Some((stage, score, history)) = case.explain(rules) else { return Self::default() };
        let game = &rules.game;
        let terrains =
            game.terrains().filter(|&id| case.logged.terrain.is_none_or(|known| known == id));
        let fighter = |id: CreatureId| {
            game[id]
                .traits
                .iter()
                .map(|it| Subject::Effect(it.effect))
                .chain([Subject::Creature(id)])
        };
        let leads = Side::BOTH.map(|side| stage.seating.leads[side]);
        // What bears on any figure, and what has also been done.
        let mut lasting: BTreeSet<Subject> =
            terrains.map(Subject::Terrain).chain(leads.into_iter().flat_map(fighter)).collect();
        lasting.insert(Subject::Game);
        let (mut subjects, mut symptoms) = (lasting.clone(), Vec::new());
        let mut choices = BTreeSet::new();
        for Passage { moment, departures, .. } in &history {
            for event in &moment.events {
                match *event {
                    Event::SkillUsed { side, skill, .. } => {
                        subjects.insert(Subject::Skill(skill));
                        subjects.extend(Subject::entries(
                            game,
                            skill,
                            moment.battle.creatures()[side.other()],
                        ));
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
            symptoms.extend(
                departures.iter().filter_map(|it| Symptom::new(game, it, &lasting, &subjects)),
            );
        }
        // What a creature could have used bears on its choices.
        subjects.extend(choices);
        Self { score: Some(score), history, subjects, symptoms }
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
        departure: &Departure,
        lasting: &BTreeSet<Subject>,
        all: &BTreeSet<Subject>,
    ) -> Option<Self> {
        let anything = |topic| Self {
            topic,
            clue: None,
            of_energy: false,
            of_order: false,
            suspects: all.clone(),
        };
        Some(match departure.off {
            Off::Misworded { .. } | Off::Added => return None,
            Off::Figure { saying, hole, found, .. } => {
                let own = match saying.thing {
                    Some(Thing::Skill(skill)) => Some(Subject::Skill(skill)),
                    Some(Thing::Item(item)) => Some(Subject::Item(item)),
                    Some(Thing::Effect(_) | Thing::Limit(_) | Thing::Creature(_)) | None => None,
                };
                let is_of_one_deed = !matches!(saying.topic, Topic::Message(_));
                let suspects = if is_of_one_deed {
                    let foe = saying.fighters[saying.subject.other()];
                    let entries = match own {
                        Some(Subject::Skill(skill)) => Subject::entries(game, skill, foe).collect(),
                        _ => Vec::new(),
                    };
                    // The figures of those who are not fighting bear on nothing.
                    let is_present = |subject: &Subject| match *subject {
                        Subject::Creature(id) => {
                            [saying.fighters[saying.subject], foe].contains(&id)
                        }
                        _ => true,
                    };
                    lasting.iter().copied().filter(is_present).chain(own).chain(entries).collect()
                } else {
                    all.clone()
                };
                let is_total = matches!(hole, Hole::PlayerHp | Hole::EnemyHp);
                let clue = Clue { found, expected: figure(hole, &saying) };
                Self {
                    topic: Some(saying.topic),
                    clue: Some(clue).filter(|_| !is_total || is_of_one_deed),
                    of_energy: false,
                    of_order: false,
                    suspects,
                }
            }
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                anything(Some(saying.topic))
            }
            Off::Refused { action, .. } => Self {
                of_energy: matches!(action, Action::Skill(_) | Action::Pass),
                ..anything(None)
            },
            Off::OutOfOrder { .. } => {
                let battle = &departure.seen.battle;
                let fighters = Side::BOTH.map(|side| Subject::Creature(battle.creatures()[side]));
                let others = lasting
                    .iter()
                    .copied()
                    .filter(|it| matches!(it, Subject::Game | Subject::Effect(_)));
                let suspects = others.chain(fighters).chain(choosable(game, battle)).collect();
                Self { topic: None, clue: None, of_energy: false, of_order: true, suspects }
            }
            Off::Uncalled
            | Off::NoMember { .. }
            | Off::OutOfTurn { .. }
            | Off::EarlyFaint { .. }
            | Off::LateFaint { .. } => anything(None),
        })
    }

    /// Whether a rule of this kind could be behind it.
    pub fn could_be(&self, bearing: Bearing) -> bool {
        match bearing {
            Bearing::Energy => self.of_energy,
            Bearing::Order => self.of_order,
            Bearing::Words => self.topic.is_some(),
            Bearing::Play | Bearing::Aim | Bearing::Luck => true,
        }
    }
}

/// The few creatures whose battles go wrong most, and most surely.
pub(super) fn creatures_at_fault(
    surveys: &[&Survey],
    is_faulty: impl Fn(&Survey) -> bool,
) -> Vec<Subject> {
    let mut counts = BTreeMap::<Subject, (f64, f64)>::new();
    for &survey in surveys {
        for &creature in survey.subjects.iter().filter(|it| matches!(it, Subject::Creature(_))) {
            let (faulty, all) = counts.entry(creature).or_default();
            (*faulty, *all) = (*faulty + f64::from(is_faulty(survey)), *all + 1.0);
        }
    }
    // While far more battles are wrong than any one creature fights, the rules come first.
    let wrong = surveys.iter().filter(|survey| is_faulty(survey)).count() as f64;
    counts.retain(|_, (faulty, _)| 4.0 * *faulty >= wrong - 20.0);
    highest(
        counts.into_iter().map(|(creature, (faulty, all))| (creature, faulty * faulty / all)),
        0.0,
    )
}

/// The few creatures whose hits, misses or choices are furthest from what the rules expect.
pub(super) fn creatures_out_of_luck(surveys: &[&Survey], rules: &Rules) -> Vec<Subject> {
    let mut sums = BTreeMap::<(Subject, Stat), (f64, f64)>::new();
    let mut count = |creature, stat, chance: f64, happened: bool| {
        let (surplus, variance) = sums.entry((Subject::Creature(creature), stat)).or_default();
        (*surplus, *variance) =
            (*surplus + f64::from(happened) - chance, *variance + chance * (1.0 - chance));
    };
    for pair in surveys.iter().flat_map(|survey| survey.history.windows(2)) {
        let (before, game) = (&pair[0].moment.battle, &rules.game);
        for event in &pair[1].moment.events {
            match *event {
                Event::Aimed { side, chance, hit } => {
                    count(before.creatures()[side], Stat::Accuracy, chance.probability(), hit);
                    count(before.creatures()[side.other()], Stat::Dodge, chance.probability(), hit);
                }
                Event::SkillUsed { side: Side::Enemy, skill, .. } => {
                    let usable = before.peers(game, Side::Enemy, skill);
                    let free = usable.iter().filter(|&&it| game[it].cost <= 0).count();
                    count(
                        before.creatures().enemy,
                        Stat::Energy,
                        free as f64 / usable.len().max(1) as f64,
                        game[skill].cost <= 0,
                    );
                }
                _ => {}
            }
        }
    }
    highest(
        sums.into_iter().map(|((creature, _), (surplus, variance))| {
            (creature, surplus.abs() / (variance + 1.0).sqrt())
        }),
        4.0,
    )
}

fn highest(scores: impl Iterator<Item = (Subject, f64)>, above: f64) -> Vec<Subject> {
    let mut scores: Vec<_> = scores.filter(|&(_, score)| score > above).collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores.into_iter().take(3).map(|(subject, _)| subject).collect()
}
