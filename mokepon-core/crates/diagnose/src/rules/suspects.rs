//! What comes up in a battle, and which of that could be behind its wrong lines.

use mokepon_engine::battle::{Action, Battle, BySide, Event};
use mokepon_engine::log::{Thing, Topic};
use mokepon_replay::follow::{Cost, Departure, Off, Passage, Ruleset, Score};
use mokepon_replay::phrase::figure;
use mokepon_rules::game::{Clock, CreatureId, Game, Hole};
use mokepon_rules::sorted::{Map, Set, sorted};

use super::{Bearing, Case, Clue, Subject};

/// Each creature has many knobs, and in any one battle a change of them can mend nearly anything.
pub(super) const MOST_CREATURES: usize = 3;

/// One battle under the present rules.
#[derive(Default)]
pub(crate) struct Fit {
    /// `None` if the log hides too much to be followed.
    pub score: Option<Score>,
    pub history: Vec<Passage>,
    pub subjects: Set<Subject>,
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
    pub suspects: Set<Subject>,
}

impl Fit {
    pub fn new(case: &Case, rules: &Ruleset) -> Self {
        let Some(search) = case.search(rules, Cost::MAX) else { return Self::default() };
        let (game, history, named) = (&rules.game, search.history(), case.logged.terrain);
        let terrains = game.terrains().filter(|&id| named.is_none_or(|named| named == id));
        let fighter = |id: CreatureId| {
            let traits = game[id].traits.iter().map(|it| Subject::Effect(it.effect));
            traits.chain([Subject::Creature(id)])
        };
        let mut subjects: Set<_> = terrains.map(Subject::Terrain).chain([Subject::Game]).collect();
        let (mut symptoms, mut choices, mut earlier) = (Vec::new(), Set::default(), 0);
        for Passage { moment, departures, .. } in &history {
            let fighters = moment.battle.creatures();
            subjects.extend(fighter(fighters.player).chain(fighter(fighters.enemy)));
            for event in &moment.events {
                match *event {
                    Event::SkillUsed { side, skill, .. } => {
                        subjects.insert(Subject::Skill(skill));
                        subjects.extend(Subject::entries(game, skill, fighters[side.other()]));
                    }
                    Event::Began { tool, enemy_tool, .. } => {
                        subjects.extend([tool, enemy_tool].into_iter().flatten().map(Subject::Item))
                    }
                    Event::ItemUsed { item, .. } | Event::Equipped { item, .. } => {
                        subjects.insert(Subject::Item(item));
                    }
                    Event::EffectApplied { effect, .. } | Event::EffectResisted { effect, .. } => {
                        subjects.insert(Subject::Effect(effect));
                    }
                    _ => {}
                }
            }
            choices.extend(choosable(game, &moment.battle));
            for departure in departures {
                symptoms.extend(Symptom::new(game, departure, earlier, &subjects));
                earlier += departure.off.cost();
            }
        }
        // What a creature could have used bears on its choices.
        subjects.extend(choices);
        Self { score: search.score(), history, subjects, symptoms }
    }

    pub fn is_wrong(&self) -> bool {
        !self.symptoms.is_empty()
    }

    /// Whether the log stops before the battle's end.
    pub fn is_cut(&self) -> bool {
        self.history.last().is_some_and(|last| last.moment.battle.ending().is_none())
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
    /// `so_far` is what has come up in its battle.
    fn new(
        game: &Game,
        departure: &Departure,
        earlier: Cost,
        so_far: &Set<Subject>,
    ) -> Option<Self> {
        let (mut topic, mut clue, mut bearing, mut suspects) = (None, None, None, so_far.clone());
        let battle = &departure.seen.battle;
        // What bears on any figure of two fighters.
        let lasts = |subject: &Subject, fighters: BySide<CreatureId>| match *subject {
            Subject::Game | Subject::Terrain(_) | Subject::Effect(_) => true,
            Subject::Creature(id) => id == fighters.player || id == fighters.enemy,
            Subject::Item(id) => game[id].tool().is_some(),
            Subject::Skill(_) | Subject::Chart(..) => false,
        };
        match departure.off {
            Off::Misworded { .. } | Off::Added => return None,
            Off::Figure { saying, hole, found, .. } => {
                let is_of_one_deed = !matches!(saying.topic, Topic::Message(_));
                let is_total = matches!(hole, Hole::PlayerHp | Hole::EnemyHp) && !is_of_one_deed;
                topic = Some(saying.topic);
                clue = (!is_total).then(|| Clue { found, expected: figure(hole, &saying) });
                suspects.retain(|it| !is_of_one_deed || lasts(it, saying.fighters));
                suspects.extend(saying.thing.and_then(Subject::of));
                if let Some(Thing::Skill(id)) = saying.thing {
                    let foe = saying.fighters[saying.subject.other()];
                    suspects.extend(Subject::entries(game, id, foe));
                }
            }
            Off::Missing { saying, .. } | Off::Replaced { saying, .. } => {
                topic = Some(saying.topic)
            }
            Off::Refused { side, action: Action::Skill(_) | Action::Pass } => {
                // A skill that is too dear is never seen.
                let own = &game[battle.creatures()[side]].skills;
                suspects.extend(own.iter().copied().map(Subject::Skill));
                bearing = Some(Bearing::Energy);
            }
            Off::OutOfOrder { .. } => {
                suspects.retain(|it| lasts(it, battle.creatures()));
                suspects.extend(choosable(game, battle));
                bearing = Some(Bearing::Order);
            }
            _ => {}
        }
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

/// What could be behind some symptoms. Those whose battles go wrong most surely are first, in case
/// the work runs out, and of the creatures there are only a few.
pub(super) fn suspects(fits: &[Fit], counts: fn(&Symptom) -> bool) -> Vec<Subject> {
    let mut battles = Map::<Subject, (f64, f64)>::default();
    for fit in fits {
        for &subject in fit.subjects.iter() {
            let is_suspect = |it: &Symptom| counts(it) && it.suspects.contains(&subject);
            let (faulty, all) = battles.entry(subject);
            *faulty += f64::from(fit.symptoms.iter().any(is_suspect));
            *all += 1.0;
        }
    }
    // While far more battles are wrong than any one creature fights, the rules come first.
    let wrong = fits.iter().filter(|fit| fit.symptoms.iter().any(counts)).count() as f64;
    let mut creatures = 0..MOST_CREATURES;
    let mut ranked = sorted(battles, |(_, (faulty, all))| -faulty * faulty / all);
    ranked.retain(|&(subject, (faulty, _))| {
        let mut has_room = || 4.0 * faulty >= wrong - 20.0 && creatures.next().is_some();
        faulty > 0.0 && (!matches!(subject, Subject::Creature(_)) || has_room())
    });
    ranked.into_iter().map(|(subject, _)| subject).collect()
}
