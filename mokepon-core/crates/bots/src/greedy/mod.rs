//! The rule of thumb: hit as hard as possible, rest when that is not, heal and use items when
//! needed, and leave a fight that another member would do much better.
//!
//! It reads no rules. All that it knows of an action comes from [`trials`] in a ring: a copy of two
//! fighters, made rough so that the same one comes up again more often.

mod bench;
mod memory;
mod trials;

pub(super) use bench::{health, may_switch};
use memory::{Memory, TrialsId};
use mokepon_engine::battle::{Action, Battle, BySide, Fighter, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Clock, Game, ItemId, Stat};
use trials::{Trial, Trials, play_move};

/// What felling the foe adds to a blow's worth, and again for doing so before the foe moves.
const FINISH: f32 = 0.25;
/// The chance that a foe takes a blow that would fell.
const RUTHLESS: f32 = 0.8;
/// The bands of hp that a ring tells apart, until a fighter may fall.
const BANDS: u32 = 5;
const ENERGY_BANDS: u32 = 3;
/// The work of trials that an ordinary choice stays under.
const ORDINARY: u32 = 512;

/// The policy.
#[derive(Clone, Debug, Default)]
pub(crate) struct Greedy {
    memory: Memory,
}

/// A member of one side and a foe, as if they were fighting now.
#[derive(Clone, Copy)]
struct View<'a> {
    game: &'a Game,
    battle: &'a Battle,
    side: Side,
    own: &'a Fighter,
    foe: &'a Fighter,
}

impl<'a> View<'a> {
    fn new(game: &'a Game, battle: &'a Battle, side: Side) -> Self {
        Self { game, battle, side, own: battle.fighter(side), foe: battle.fighter(side.other()) }
    }

    fn reversed(self) -> Self {
        Self { side: self.side.other(), own: self.foe, foe: self.own, ..self }
    }

    fn max_hp(self) -> [u16; 2] {
        [self.own, self.foe].map(|it| it.max(self.game, Stat::Hp))
    }

    fn max_energy(self) -> u16 {
        self.own.max(self.game, Stat::Energy)
    }

    /// The foot of its band, but not below the cost of a skill that it pays for.
    fn rough_energy(self, energy: u16) -> u16 {
        let (game, max) = (self.game, u32::from(self.max_energy()).max(1));
        let costs = game[self.own.creature()].skills.iter().map(|&it| game[it].cost.max(0) as u16);
        let foot = (u32::from(energy) * ENERGY_BANDS / max * max / ENERGY_BANDS) as u16;
        costs.filter(|&cost| cost <= energy).fold(foot, u16::max)
    }

    /// The chance that an action comes before the foe's. Under the other clocks whoever chooses acts.
    fn precedence(self, speeds: BySide<u32>, own: Action, foes: Action) -> f32 {
        let haste = |action: Action, side| action.haste(self.game, side, speeds[side]);
        let order = || haste(own, self.side).cmp(&haste(foes, self.side.other()));
        if has_speed_clock(self.game) { f32::from(order() as i8 + 1) / 2.0 } else { 1.0 }
    }
}

impl Greedy {
    /// `side` must be the side to act. Nothing here reads a choice that is waiting.
    pub fn choose(&mut self, game: &Game, battle: &Battle, side: Side) -> Action {
        let view = View::new(game, battle, side);
        self.memory.begin_choice(game);
        if battle.is_replacing() {
            return self.replacement(view).map_or(Action::Pass, Action::Switch);
        }
        if battle.has_items(side)
            && let Some(item) = self.item(view)
        {
            return Action::Item(item);
        }
        if battle.has_teams()
            && let Some(switch) = self.relief(view).map(Action::Switch)
            && battle.legal_actions(game).any(|action| action == switch)
        {
            return switch;
        }
        match *battle.usable_skills(game) {
            [] => Action::Pass,
            [only] => Action::Skill(only),
            // The ring is rough, so what a skill requires may hold there and not here.
            ref usable @ [first, ..] => {
                let is_usable = |action| usable.iter().any(|&it| Action::Skill(it) == action);
                self.skill(view, view.own.energy(), is_usable).unwrap_or(Action::Skill(first))
            }
        }
    }

    /// Lets `imagine` have quicker and rougher choices, for which a ring stands in for all later ones
    /// with the same fighters, effects and usable skills. None is kept for the next call.
    pub fn in_haste<T>(&mut self, imagine: impl FnOnce(&mut Self) -> T) -> T {
        self.memory.set_haste(true);
        let result = imagine(self);
        self.memory.set_haste(false);
        result
    }

    /// About the work of its latest choice, in the units of an outcome's. It is 0 unless there was
    /// very much to try.
    pub fn work(&self) -> u32 {
        self.memory.work().saturating_sub(ORDINARY) / 2
    }

    /// The skill that promises the most harm, or else the one that best prepares for it, unless it
    /// is time to heal.
    fn skill(
        &mut self,
        view: View,
        energy: u16,
        is_open: impl Fn(Action) -> bool,
    ) -> Option<Action> {
        let (id, standing) = (self.trials_now(view, energy, None), f32::from(view.foe.hp()));
        // Under the other clocks nothing can come between a choice and its skill.
        let (answer, threat) = if has_speed_clock(view.game) {
            self.foes_trials(view).hardest
        } else {
            (Action::Pass, Trial::default())
        };
        let trials @ &Trials { speeds, .. } = &self.memory[id];
        let open = || trials.all.iter().filter(|(action, _)| is_open(*action));
        let (own_pace, tired) = (trials.hardest.1.pace, energy < view.max_energy());
        let (best, it) = *first_best(open().map(|tried @ &(action, ref it)| {
            let later = (it.later + it.tempo * own_pace).min((standing - it.blow).max(0.0));
            let mut harm = (it.blow + later) / (1.0 + it.delay);
            if harm > 0.0 {
                // Recoil makes a blow worth less, but never less than doing nothing.
                let bonus = it.healing / 2.0;
                harm = if bonus < 0.0 { harm * harm / (harm - bonus) } else { harm + bonus };
            }
            let first = view.precedence(speeds, action, answer);
            let lives = (1.0 - RUTHLESS * threat.fells * (1.0 - first)) * (1.0 - it.peril);
            let worth = lives * (harm + FINISH * (1.0 + first) * it.fells * standing);
            let worth = if it.peril > (1.0 - it.peril) / 2.0 { -it.peril } else { worth };
            (tried, (worth, if tired { it.energy > 0.0 } else { it.lasts }, it.energy))
        }))?;

        // Healing takes an action, so it pays only if it outpaces the foe, or if there is nothing else
        // to do. It waits until the last moment, so that two healers still end their battle.
        let is_idle = it.blow + it.later + it.tempo + it.fells <= 0.0 && it.energy <= 0.0;
        let ploys = open().filter(|(_, it)| it.lasts && it.peril == 0.0).map(|it| it.0);
        let ploys: Vec<Action> = if is_idle { ploys.collect() } else { Vec::new() };
        let cures = open().filter(|(_, it)| it.healing > 0.0 && it.peril == 0.0);
        if let Some(&(cure, Trial { healing, .. })) = first_best(cures.map(|it| (it, it.1.healing)))
        {
            let ((answer, threat), hp) = (self.foes_trials(view).hardest, view.own.hp());
            // A slower fighter takes this turn's blow and the next one before it can heal again.
            let blows = if view.precedence(speeds, cure, answer) < 1.0 { 2 } else { 1 };
            let is_due = hp <= threat.most.saturating_mul(blows) || hp <= view.max_hp()[0] / 4;
            if is_idle || is_due && it.fells < 0.5 && healing > threat.pace {
                return Some(cure);
            }
        }
        let edges = ploys.into_iter().map(|action| (action, self.edge(view, action)));
        first_best(edges.filter(|&(_, edge)| edge >= 0.0)).or(Some(best))
    }

    /// The tool with which it hits hardest, if that is not in hand, or else an item whose time has come.
    #[inline(never)]
    fn item(&mut self, view: View) -> Option<ItemId> {
        let items = view.battle.legal_actions(view.game).filter_map(|action| match action {
            Action::Item(item) => Some((item, action.is_tool(view.game))),
            Action::Skill(_) | Action::Switch(_) | Action::Pass => None,
        });
        let mut best_tool: Option<(Option<ItemId>, f32)> = None;
        for (item, is_tool) in items {
            if is_tool {
                let mut pace_with = |tool| {
                    let id = self.trials_afresh(view, tool);
                    self.memory[id].hardest.1.pace
                };
                let best = best_tool.get_or_insert_with(|| (None, pace_with(None)));
                let with = pace_with(Some(item));
                *best = if with > best.1 { (Some(item), with) } else { *best };
            } else if self.is_time_for(view, item) {
                return Some(item);
            }
        }
        best_tool?.0
    }

    fn is_time_for(&mut self, view: View, item: ItemId) -> bool {
        let (id, hp) = (self.trials_now(view, view.own.energy(), Some(item)), view.own.hp());
        // A ring at full hp has no appetite, and then its trials are of skills.
        let Some(&(action @ Action::Item(_), it)) = self.memory[id].all.first() else {
            return false;
        };
        if it.peril > 0.0 || it.blow + it.later > 0.0 {
            it.peril == 0.0
        } else if it.healing > 0.0 {
            hp <= view.max_hp()[0] / 4 || self.foes_trials(view).reach[1] >= hp
        } else if it.energy > 0.0 {
            let wish = self.skill(view, view.max_energy(), |_| true);
            wish.is_some_and(|wish| view.battle.legal_actions(view.game).all(|it| it != wish))
        } else {
            it.lasts && self.edge(view, action) >= 0.0
        }
    }

    /// How much an action betters the trade of blows.
    #[cold]
    fn edge(&mut self, view: View, action: Action) -> f32 {
        let item = if let Action::Item(item) = action { Some(item) } else { None };
        let [with, without] = [action, Action::Pass].map(|action| {
            let ring =
                self.memory.ring(view, [view.own.hp(), view.foe.hp()], view.own.energy(), item);
            let mut after = ring.clone();
            ring.play_likely(0, &mut after, |way| {
                play_move(view.game, way, (view.side, Some(action)), &mut [0; 2]);
            });
            let race = self.race(View::new(view.game, &after, view.side));
            race.deals - race.takes
        });
        (with - without) as f32
    }

    /// With the energy that it has.
    fn foes_trials(&mut self, view: View) -> &Trials {
        let id = self.trials_now(view.reversed(), view.foe.energy(), None);
        &self.memory[id]
    }

    /// Trials with each fighter at the top of its band of hp, or at its own hp if it may fall.
    fn trials_now(&mut self, view: View, energy: u16, item: Option<ItemId>) -> TrialsId {
        let (hp, max) = ([view.own.hp(), view.foe.hp()], view.max_hp());
        let rough = [0, 1].map(|of| {
            let (hp, max) = (u32::from(hp[of]), u32::from(max[of]));
            (((hp * BANDS / max + 1) * max).div_ceil(BANDS) - 1).min(max) as u16
        });
        let rough_energy = view.rough_energy(energy);
        let id = self.memory.trials(view, rough, rough_energy, item);
        let trials = &self.memory[id];
        // What a skill requires or costs may be met as things are, and not in a rough ring.
        let is_tried = |&skill: &_| trials.all.iter().any(|it| it.0 == Action::Skill(skill));
        let View { game, battle, side, .. } = view;
        if game.is_elaborate()
            && item.is_none()
            && !battle.skills_open_to(game, side).iter().all(is_tried)
        {
            return self.memory.trials(view, hp, energy, item);
        }
        let finer = [0, 1].map(|of| if trials.reach[of] >= hp[of] { hp[of] } else { rough[of] });
        if finer == rough { id } else { self.memory.trials(view, finer, rough_energy, item) }
    }

    /// Trials for a long fight: both are at full hp, and one that can rest has all its energy.
    fn trials_afresh(&mut self, view: View, tool: Option<ItemId>) -> TrialsId {
        let View { game, own, .. } = view;
        let can_rest = game[own.creature()].skills.iter().any(|&skill| game[skill].cost < 0);
        let energy = if can_rest { view.max_energy() } else { own.energy() };
        self.memory.trials(view, view.max_hp(), view.rough_energy(energy), tool)
    }
}

fn has_speed_clock(game: &Game) -> bool {
    game.settings().clock == Clock::Speed
}
