//! What each member of a battle can do to each of the other side, found by having the engine try it.

use mokepon_engine::battle::{Action, Battle, BySide, Fighter, Side};
use mokepon_engine::first_best;
use mokepon_rules::game::{Clock, CreatureId, Game, SkillId, TeamPlace, TerrainId};
use smallvec::SmallVec;

/// The time that stands for never.
const NEVER: f32 = 64.0;

/// The threats of one line-up.
#[derive(Clone, Debug, Default)]
pub(super) struct Threats {
    /// The game's fingerprint, and the terrain.
    ground: Option<(u64, TerrainId)>,
    members: BySide<Vec<CreatureId>>,
    /// By the attacker's place, and then by the target's.
    all: BySide<Vec<Threat>>,
}

/// One creature's skills against another, as both are at the start.
#[derive(Clone, Debug)]
pub(super) struct Threat {
    blows: SmallVec<[Blow; 4]>,
    /// The actions that it takes to regain one energy.
    rest: f32,
    /// The time of one action, where the two's mean is 1.
    tempo: f32,
    /// The inverse of their [force](Battle::force) at the start.
    unit: [f32; 2],
    /// The time that it needs for each hp, at the start.
    pace: f32,
    /// The user's speed at the start.
    pub speed: u32,
}

/// What a fighter can do to another as they stand.
#[derive(Clone, Copy)]
pub(super) struct Danger {
    /// About how long it needs to fell the other with one skill and rests.
    pub time: f32,
    /// The harm of the hardest blow that it can pay for.
    pub hardest: f32,
}

#[derive(Clone, Copy, Debug)]
struct Blow {
    skill: SkillId,
    cost: f32,
    /// The uses that take one hp, misses included.
    uses: f32,
    /// The mean harm of a use that does any.
    harm: f32,
    /// Whether it goes by the damage formula, and whether by the hit chance.
    scales: [bool; 2],
    is_counted: bool,
}

impl Threats {
    /// Becomes those of `battle`.
    pub fn turn_to(&mut self, game: &Game, battle: &Battle) {
        let (terrain, team) =
            (battle.terrain(), |side| battle.team(side).map(|(_, it)| it.creature()));
        let is_known = |side| team(side).eq(self.members[side].iter().copied());
        if self.ground == Some((game.fingerprint, terrain)) && Side::BOTH.into_iter().all(is_known)
        {
            return;
        }
        self.ground = Some((game.fingerprint, terrain));
        for side in Side::BOTH {
            self.members[side].clear();
            self.members[side].extend(team(side));
            self.all[side].clear();
            for user in team(side) {
                let threat = |target| Threat::new(game, user, target, terrain);
                self.all[side].extend(team(side.other()).map(threat));
            }
        }
    }

    /// About the work that finding them took.
    pub fn work(&self) -> u64 {
        self.all
            .player
            .iter()
            .chain(&self.all.enemy)
            .map(|threat| threat.blows.len() as u64)
            .sum::<u64>()
            / 2
    }

    #[inline]
    pub fn of(&self, side: Side, user: TeamPlace, target: TeamPlace) -> &Threat {
        &self.all[side][user.index() * self.members[side.other()].len() + target.index()]
    }
}

impl Threat {
    fn new(game: &Game, user: CreatureId, target: CreatureId, terrain: TerrainId) -> Self {
        let (mut blows, mut regain) = (SmallVec::new(), 0.25_f32);
        let ring = Battle::ring(game, [user, target], terrain);
        for &skill in &game[user].skills {
            let (mut harm, mut lands, mut cost) = (0.0, 0.0, 0.0);
            ring.spar(game, skill, |chance, hp_taken, energy_spent| {
                harm += chance * f32::from(hp_taken);
                lands += if hp_taken > 0 { chance } else { 0.0 };
                cost += chance * energy_spent as f32;
            });
            regain = regain.max(-cost);
            if harm > 0.0 {
                blows.push(Blow {
                    skill,
                    cost,
                    uses: 1.0 / harm,
                    harm: harm / lands,
                    scales: [game[skill].is_attack, game[skill].aimed],
                    is_counted: game[skill].is_counted(),
                });
            }
        }
        let [own, others] = [user, target].map(|id| f32::from(game[id].interval));
        let is_timed = game.settings().clock == Clock::Cooldown;
        let tempo = if is_timed { 2.0 * own / (own + others) } else { 1.0 };
        let pair @ [user, target] = Side::BOTH.map(|side| ring.fighter(side));
        let unit = ring.force(game, Side::Player, user, target).map(f32::recip);
        let threat = Self {
            blows,
            rest: regain.recip(),
            tempo,
            unit,
            pace: 0.0,
            speed: ring.speeds(game).player,
        };
        let time = threat.danger(game, &ring, Side::Player, pair).time;
        Self { pace: time / f32::from(target.hp()), ..threat }
    }

    /// The time of a [`Danger`] for far less work, if nothing but the target's hp has changed.
    #[inline]
    pub fn time_afresh(&self, target: &Fighter) -> f32 {
        self.pace * f32::from(target.hp())
    }

    /// Of these actions, the one that does the most harm on average, if any does harm.
    pub fn obvious(&self, actions: &[Action]) -> Option<usize> {
        let place = |blow: &Blow| actions.iter().position(|&it| it == Action::Skill(blow.skill));
        first_best(self.blows.iter().filter_map(|blow| Some((place(blow)?, -blow.uses))))
    }

    #[inline]
    pub fn danger(
        &self,
        game: &Game,
        battle: &Battle,
        side: Side,
        [user, target]: [&Fighter; 2],
    ) -> Danger {
        let [power, aim] = battle.force(game, side, user, target);
        let (power, aim) = (power * self.unit[0], aim * self.unit[1]);
        let (hp, energy) = (f32::from(target.hp()), f32::from(user.energy()));
        let (mut time, mut hardest) = (NEVER, 0.0);
        for &Blow { skill, cost, uses, harm, scales: [by_power, by_aim], is_counted } in &self.blows
        {
            let count = is_counted.then(|| user.count_of(game, skill)).flatten();
            if count.is_some_and(|it| it.uses == Some(0) || it.cooling > 0) {
                continue;
            }
            let power = if by_power { power } else { 1.0 };
            let uses = hp * uses / if by_aim { power * aim } else { power };
            let lacking = uses * cost - energy;
            let needed = uses + if lacking > 0.0 { lacking * self.rest } else { 0.0 };
            time = if needed < time { needed } else { time };
            hardest =
                if cost < energy + 0.5 && harm * power > hardest { harm * power } else { hardest };
        }
        Danger { time: time * self.tempo, hardest }
    }
}
