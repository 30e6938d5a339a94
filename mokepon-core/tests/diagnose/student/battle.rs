//! The classic game written out again without the engine, so that it can go wrong in any way.

use std::fmt::Write;

use mokepon_core::*;

use super::faults::Fault::{self, *};

const PLAYER: usize = 0;
const ENEMY: usize = 1;
const BOOSTS: [(&str, Stat); 4] = [
    ("Swole", Stat::Strength),
    ("Aim", Stat::Accuracy),
    ("Bunker", Stat::Defence),
    ("Nimble", Stat::Dodge),
];
const REMARKS: [&str; 3] = [
    "They get a little more bored.",
    "They wonder if this is a good strategy.",
    "They think about what they will have for dinner.",
];
const TURNS: u32 = 60;

/// How the player chooses. None of these breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Random,
    /// Goes round its skills in order.
    Script,
    /// Takes the dearest skill that it can afford.
    Bot,
    /// Picks at random, and never spends its last energy.
    Thrifty,
}

#[derive(Default)]
struct Fighter {
    name: String,
    skills: Vec<(String, i64)>,
    first: [i64; 6],
    stats: [i64; 6],
    /// The turns left of each instance, and for a bleed its damage when it landed.
    bleeds: Vec<(u8, i64)>,
    stuns: Vec<u8>,
    blinds: Vec<u8>,
    turns_stunned: u32,
}

pub struct Fight<'f> {
    faults: &'f [Fault],
    player: Player,
    dice: SeededDice,
    fighters: [Fighter; 2],
    turn: u32,
    log: String,
}

impl Fighter {
    fn get(&self, stat: Stat) -> i64 {
        self.stats[stat as usize]
    }

    fn add(&mut self, stat: Stat, amount: i64) {
        self.stats[stat as usize] += amount;
    }

    fn room(&self, stat: Stat) -> i64 {
        (self.first[stat as usize] - self.get(stat)).max(0)
    }
}

impl<'f> Fight<'f> {
    pub fn new(
        game: &Game,
        (faults, player): (&'f [Fault], Player),
        (creatures, terrain): ([CreatureId; 2], TerrainId),
        dice: SeededDice,
    ) -> Self {
        let has = |fault| faults.contains(&fault);
        let fighter = |side: usize| {
            let creature = &game[creatures[side]];
            let is_among = |types: &[_]| types.contains(&creature.types[0]);
            let halves = match (is_among(&game[terrain].favours), is_among(&game[terrain].hinders))
            {
                _ if has(TerrainOnlyForPlayer) && side == ENEMY => 2,
                (true, _) => 3,
                (_, true) => 1,
                _ => 2,
            };
            let first = Stat::ALL.map(|stat| {
                let is_pool = matches!(stat, Stat::Hp | Stat::Energy);
                let halves = if has(TerrainSkipsPools) && is_pool { 2 } else { halves };
                let up = i64::from(!has(TerrainRoundsDown));
                let scaled = (i64::from(creature.stats[stat]) * halves + up) / 2;
                scaled.min(if stat == Stat::Hp { 1000 } else { 100 })
            });
            let skill = |&id: &SkillId| (game[id].name.clone(), game[id].cost.into());
            let (name, skills) =
                (creature.name.clone(), creature.skills.iter().map(skill).collect());
            let mut fighter = Fighter { name, skills, first, stats: first, ..Fighter::default() };
            // As if the boosts of earlier battles had been kept.
            if has(NimbleLasts) && fighter.skills.iter().any(|(name, _)| name == "Nimble") {
                fighter.add(Stat::Dodge, (100 - fighter.get(Stat::Dodge)).min(15));
            }
            fighter
        };
        Self { faults, player, dice, fighters: [0, 1].map(fighter), turn: 0, log: String::new() }
    }

    fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    fn below(&mut self, n: usize) -> usize {
        self.dice.one_of(n as u32, Roll::Other) as usize
    }

    fn say(&mut self, line: impl std::fmt::Display) {
        writeln!(self.log, "{line}").unwrap();
    }

    fn name(&self, side: usize) -> String {
        self.fighters[side].name.clone()
    }

    fn loser(&self) -> Option<usize> {
        [ENEMY, PLAYER].into_iter().find(|&side| self.fighters[side].get(Stat::Hp) <= 0)
    }

    /// The log, which stops without an ending if the battle drags on.
    pub fn play(mut self) -> String {
        let [player, enemy] = [PLAYER, ENEMY].map(|side| self.name(side));
        self.say(format!("Player chose {player}. Began a fight against enemy {enemy}!"));
        let order = if self.has(EnemyGoesFirst) { [ENEMY, PLAYER] } else { [PLAYER, ENEMY] };
        while self.loser().is_none() && self.turn < TURNS {
            self.turn += 1;
            for side in order {
                let may_act = self.loser().is_none() || self.has(FaintedEnemyActs) && side == ENEMY;
                if may_act && self.act(side).is_none() {
                    return self.log;
                }
                if self.has(BleedsAfterEachAction) && side == order[0] {
                    self.bleed(false);
                }
                if self.has(CountsDownTwice) && side == order[0] {
                    self.count_down();
                }
            }
            self.end_turn();
        }
        match self.loser() {
            Some(ENEMY) => self.say(format!("Enemy's {enemy} fainted!\nYou win")),
            Some(_) => self.say(format!("Player's {player} fainted!\nYou lose")),
            None => {}
        }
        self.log
    }

    fn choose(&mut self, side: usize) -> Option<(String, i64)> {
        let energy = self.fighters[side].get(Stat::Energy);
        let can_pay = |&&(_, cost): &&(String, i64)| match side {
            PLAYER if self.has(PlayerMayOverspend) => true,
            ENEMY if self.has(EnemyNeedsMoreThanCost) => cost < energy,
            _ => cost <= energy,
        };
        let mut open: Vec<_> = self.fighters[side].skills.iter().filter(can_pay).cloned().collect();
        let place = match (side, self.player) {
            _ if open.is_empty() => return None,
            (ENEMY, _) if self.has(EnemyPicksDearest) => dearest(&open),
            (ENEMY, _) if self.has(EnemyNeverPicksLast) => self.below((open.len() - 1).max(1)),
            (ENEMY, _) | (_, Player::Random) => self.below(open.len()),
            (_, Player::Script) => self.turn as usize % open.len(),
            (_, Player::Bot) => dearest(&open),
            (_, Player::Thrifty) => {
                if open.iter().any(|&(_, cost)| cost < energy) {
                    open.retain(|&(_, cost)| cost < energy);
                }
                self.below(open.len())
            }
        };
        Some(open.swap_remove(place))
    }

    /// `None` if the program crashes.
    fn act(&mut self, side: usize) -> Option<()> {
        if side == PLAYER && self.player == Player::Random && self.below(25) == 0 {
            self.use_item();
        }
        let who = format!("{} {}", ["Player's", "Enemy"][side], self.name(side));
        let Some((skill, cost)) = self.choose(side) else {
            self.say(format!("{who} is too tired to act!"));
            return Some(());
        };
        self.say(format!("{who} used {skill}!"));
        if self.has(CrashesOnBunker) && skill == "Bunker" && side == ENEMY {
            self.say("Exception in thread \"main\" java.lang.NullPointerException");
            self.say("\tat game.Bunker.apply(Bunker.java:21)\n\tat game.Main.main(Main.java:8)");
            return None;
        }
        let boost = BOOSTS.iter().find(|(name, _)| *name == skill);
        let is_miss = boost.is_none() && cost > 0 && !self.hits(side);
        let is_free = boost.is_some() && self.has(BoostsNeverPay);
        self.pay(side, if is_free { 0 } else { cost }, is_miss);
        match boost {
            Some(&(_, stat)) => self.raise(side, stat),
            None if cost < 0 => {
                let remark = REMARKS[self.below(3)];
                self.say(remark);
            }
            None if is_miss => {
                let target = self.name(1 - side);
                match self.has(MissToldAsHit) {
                    true => self.say(format!("Hit {target} for 0 damage!")),
                    false => self.say("But they missed."),
                }
                if self.has(MissedStunLands) && skill == "Stun" {
                    self.fighters[1 - side].stuns.push(3);
                }
            }
            None => self.land(side, &skill),
        }
        Some(())
    }

    fn pay(&mut self, side: usize, cost: i64, is_miss: bool) {
        let is_free =
            self.has([PlayerNeverPays, EnemyNeverPays][side]) || is_miss && self.has(MissIsFree);
        let (energy, room) =
            (self.fighters[side].get(Stat::Energy), self.fighters[side].room(Stat::Energy));
        let change = match cost {
            ..0 if self.has(WaitOverfills) => -cost,
            ..0 => room.min(-cost),
            _ if is_free => 0,
            _ if self.has(CostPaidTwice) => -energy.min(2 * cost),
            _ => -energy.min(cost),
        };
        self.fighters[side].add(Stat::Energy, change);
    }

    fn hits(&mut self, side: usize) -> bool {
        let (user, target) = (&self.fighters[side], &self.fighters[1 - side]);
        let aimer = if self.has(AimsByTargetsAccuracy) { target } else { user };
        let power = if self.has(HitNotSquared) { 1 } else { 2 };
        let [aim, dodge] =
            [aimer.get(Stat::Accuracy), target.get(Stat::Dodge)].map(|it| it.pow(power));
        let blinded = if self.has(BlindnessReadsTarget) { target } else { user };
        let is_blind = !(blinded.blinds.is_empty() || self.has(PlayerNeverBlind) && side == PLAYER);
        let chance = 1000 * aim / (aim + dodge).max(1) / (1 + i64::from(is_blind));
        let chance = if self.has(HitsMoreOften) { chance + 150 } else { chance };
        (self.below(1000) as i64) < chance || self.has(PlayerNeverMisses) && side == PLAYER
    }

    fn raise(&mut self, side: usize, stat: Stat) {
        let roll = 1 + self.below(if self.has(RollsToNine) { 9 } else { 10 }) as i64;
        let owner = if self.has(EnemyBoostsPlayer) { PLAYER } else { side };
        let gain = roll.min(100 - self.fighters[owner].get(stat)).max(0);
        let times = if self.has(BoostCountsTwice) { 2 } else { 1 };
        let most = 100 - self.fighters[owner].get(stat);
        let given = if self.has(BoostRollsAgain) { 1 + self.below(10) as i64 } else { gain };
        self.fighters[owner].add(stat, most.min(times * given));
        self.say(format!("They raised their {stat} by {gain} points!"));
    }

    fn damage(&self, dealer: usize, halves: i64) -> i64 {
        let (user, target) = (&self.fighters[dealer], &self.fighters[1 - dealer]);
        let stats = |fighter: &Fighter, stat: Stat| match self.has(DamageIgnoresBoosts) {
            true => fighter.first[stat as usize],
            false => fighter.get(stat),
        };
        let strength = stats(user, Stat::Strength);
        let defence =
            stats(if self.has(DamageByOwnDefence) { user } else { target }, Stat::Defence);
        let stunned = if self.has(StunReadsTarget) { target } else { user };
        let halvings = match () {
            _ if self.has(PlayerNeverStunned) && dealer == PLAYER => 0,
            _ if self.has(StunHalvesForGood) => user.turns_stunned.min(20),
            _ => u32::from(!stunned.stuns.is_empty()),
        };
        let damage = match self.has(DividesFirst) {
            true => strength * 50 / defence * halves / (2 << halvings),
            false => strength * 50 * halves / (defence * (2 << halvings)),
        };
        match () {
            _ if self.has(PlayerHitsHarder) && dealer == PLAYER => damage + damage / 5,
            _ if self.has(DamageAtLeastForty) => damage.max(40),
            _ => damage,
        }
    }

    fn land(&mut self, side: usize, skill: &str) {
        let (foe, target) = (1 - side, self.name(1 - side));
        let halves = match skill {
            "Stun" => {
                self.fighters[foe].stuns.push(3);
                return self
                    .say(format!("{target} was stunned! Their damage is halved for 3 turns."));
            }
            "Pocket Sand" => {
                self.fighters[foe].blinds.push(3);
                return self.say(format!(
                    "Pocket sand blinded {target}!\nTheir targeted skills may miss for 3 turns."
                ));
            }
            "Lance" => 1,
            "Bite" => 2,
            _ => 4,
        };
        let is_critical = self.has(SecretCriticalHits) && self.below(8) == 0;
        let damage = self.damage(side, halves) << u8::from(is_critical);
        self.fighters[foe].add(Stat::Hp, -damage);
        let bleeding = if skill == "Lance" { " They started bleeding!" } else { "" };
        self.fighters[foe].bleeds.extend((skill == "Lance").then_some((2, damage)));
        self.say(format!("Hit {target} for {damage} damage!{bleeding}"));
    }

    fn use_item(&mut self) {
        let (stat, item, does) = match self.below(2) {
            0 => (Stat::Hp, "Health Tonic", "healed you to max hp"),
            _ => (Stat::Energy, "Coffee", "restored all your energy"),
        };
        let (overheals, name) = (self.has(TonicOverheals) && stat == Stat::Hp, self.name(PLAYER));
        let user = &mut self.fighters[PLAYER];
        user.add(stat, if overheals { user.first[stat as usize] } else { user.room(stat) });
        self.say(format!("You used your {item} on {name}. It {does}!"));
    }

    fn bleed(&mut self, is_turns_end: bool) {
        for side in [ENEMY, PLAYER] {
            for (turns, at_landing) in self.fighters[side].bleeds.clone() {
                if self.loser().is_some() {
                    return;
                }
                let left = self.fighters[side].get(Stat::Hp);
                let damage = match () {
                    _ if self.has(PlayerNeverBleeds) && side == PLAYER => 0,
                    _ if self.has(BleedReadsOwner) => self.damage(side, 1),
                    _ if self.has(BleedCannotKill) => self.damage(1 - side, 1).min(left - 1),
                    _ if self.has(BleedGrows) => at_landing * i64::from(3 - turns),
                    _ => self.damage(1 - side, 1),
                };
                self.fighters[side].add(Stat::Hp, -damage);
                if self.has(BleedToldAsHit) {
                    self.say(format!("Hit {} for {damage} damage!", self.name(side)));
                }
                if turns == 1 && is_turns_end {
                    self.say("The bleeding stopped.");
                }
            }
        }
    }

    fn end_turn(&mut self) {
        self.bleed(true);
        let regains = self.has(EnergyComesBack);
        for fighter in &mut self.fighters {
            fighter.turns_stunned += u32::from(!fighter.stuns.is_empty());
            fighter.add(Stat::Energy, fighter.room(Stat::Energy).min(regains.into()));
        }
        self.count_down();
    }

    fn count_down(&mut self) {
        let count_down = |turns: &mut u8| {
            *turns -= 1;
            *turns > 0
        };
        for fighter in &mut self.fighters {
            fighter.bleeds.retain_mut(|(turns, _)| count_down(turns));
            fighter.stuns.retain_mut(count_down);
            fighter.blinds.retain_mut(count_down);
        }
    }
}

fn dearest(skills: &[(String, i64)]) -> usize {
    (0..skills.len()).max_by_key(|&place| skills[place].1).unwrap()
}
