//! The ways on from a state whose lawful moves all disagree with the log.

use std::cell::LazyCell;
use std::sync::Arc;

use mokepon_engine::battle::{Ending, Event, Phase, Side};
use mokepon_rules::game::{DamageRoll, Hole, Stat};
use mokepon_rules::sorted::sorted;

use super::{Cost, Cursor, Departure, Forcing, KnownBattle, Moment, Move, Off, Scenario, go_on_if};
use crate::phrase::figure;

/// A repair may cost this much more than the cheapest, and still prove right.
pub(super) const MARGIN: Cost = 45;
/// The outcomes that are tried in one repair, and the times that one move is played again.
const OUTCOMES: usize = 3_000;
const REPLAYS: usize = 8;

/// A move with its departures, or a line that is passed over.
pub(super) struct Repair {
    pub cost: Cost,
    pub end: Cursor,
    pub probability: f64,
    /// With no events if nothing happened.
    pub moment: Arc<Moment>,
    pub departures: Vec<Departure>,
}

struct Repairer<'r> {
    scenario: &'r Scenario<'r>,
    battle: Option<&'r KnownBattle>,
    from: Cursor,
    /// The same, past any foreign lines.
    at: Cursor,
    agreed: Cursor,
    outcomes: usize,
    found: Vec<Repair>,
}

impl Scenario<'_> {
    /// The cheapest ways on from `from`, where some lawful move agrees with the log up to `agreed`,
    /// and how many outcomes were tried for them.
    pub(super) fn repairs(
        &self,
        battle: Option<&KnownBattle>,
        from: Cursor,
        agreed: Cursor,
    ) -> (Vec<Repair>, usize) {
        let (at, outcomes, found) = (self.past_foreign(from), OUTCOMES, Vec::new());
        let mut repairer = Repairer { scenario: self, battle, from, at, agreed, outcomes, found };
        let told = battle.map_or_else(Vec::new, |battle| repairer.told_moves(battle));
        let is_in_turn =
            |&(_, off): &(Move, Option<Off>)| !matches!(off, Some(Off::OutOfTurn { .. }));
        let untold = if told.iter().any(is_in_turn) { Vec::new() } else { repairer.untold_moves() };
        let moves: Vec<_> = untold.into_iter().map(|next| (next, None)).chain(told).collect();
        // A line that fits but for its number is that message, whatever follows from the number.
        moves.iter().for_each(|&(next, off)| repairer.try_move(next, off, false));
        if repairer.found.is_empty() {
            moves.iter().for_each(|&(next, off)| repairer.try_move(next, off, true));
        }
        battle.inspect(|battle| repairer.try_faints(battle));
        let dearest = repairer.dearest();
        repairer.found.retain(|repair| repair.cost <= dearest);
        battle.inspect(|battle| repairer.pass_over_line(battle));
        (repairer.found, OUTCOMES - repairer.outcomes)
    }
}

impl Repairer<'_> {
    /// The most that a repair may cost, beside those that have been found.
    fn dearest(&self) -> Cost {
        self.found.iter().map(|repair| repair.cost).min().map_or(Cost::MAX, |it| it + MARGIN)
    }

    /// The actions that the text announces, allowed or not.
    fn told_moves(&self, battle: &KnownBattle) -> Vec<(Move, Option<Off>)> {
        let scenario = self.scenario;
        if battle.ending().is_some() || !scenario.is_message(self.at) {
            return Vec::new();
        }
        let told = scenario.announced(battle, self.from);
        let mut told: Vec<_> = told.map(|next| (next, scenario.objection(battle, next))).collect();
        // A message that names no skill announces them all.
        if told.iter().any(|(_, off)| off.is_none()) {
            told.retain(|(_, off)| off.is_none());
        }
        told
    }

    /// The lawful moves whose skill or item an odd line names, or else all.
    fn untold_moves(&self) -> Vec<Move> {
        let scenario = self.scenario;
        let all = scenario.lawful_moves(self.battle, None);
        let Some(battle) = self.battle else { return all.into_vec() };
        let places =
            [self.from, self.at].map(|at| Some((scenario.oddity(at, battle.creatures())?, at)));
        let is_named = |next: &&Move| {
            let mut odd = places.iter().flatten();
            let is_told = |it| odd.any(|(oddity, at)| scenario.mentions_thing(&it, oddity, *at));
            next.headings(scenario.game, battle).find(|it| it.thing.is_some()).is_some_and(is_told)
        };
        let named: Vec<Move> = all.iter().filter(is_named).copied().collect();
        if named.is_empty() { all.into_vec() } else { named }
    }

    /// Unless `is_open`, only figures may be off.
    fn try_move(&mut self, next: Move, off: Option<Off>, is_open: bool) {
        let (scenario, places) = (self.scenario, (self.from, self.agreed));
        let objection = off.zip(self.battle).map(|(off, it)| off.at(self.at, &Moment::still(it)));
        if objection.is_some() && self.at < self.agreed {
            return;
        }
        let mut plays = vec![(Forcing::default(), Vec::from_iter(objection))];
        for index in 0..REPLAYS {
            let Some((forcing, earlier)) = plays.get(index).cloned() else { break };
            let so_far: Cost = earlier.iter().map(|departure| departure.off.cost()).sum();
            scenario.each_way(self.battle, (next, &forcing), &mut |chance, battle, events| {
                // What follows from a figure that was taken as fact is not held against it.
                let ceiling = if so_far > 0 { Cost::MAX } else { self.dearest() };
                let outcome = (events, &battle.battle, &forcing);
                let alignment = scenario.align(outcome, places, is_open.then_some(ceiling));
                let seen = LazyCell::new(|| {
                    Arc::new(Moment { events: events.to_vec(), battle: battle.clone() })
                });
                for (forcing, at, off) in alignment.corrections {
                    let departures = || {
                        let own = self.counts(off).then(|| off.at(at, &seen));
                        earlier.iter().cloned().chain(own).collect()
                    };
                    match plays.iter_mut().find(|(known, _)| *known == forcing) {
                        None => plays.push((forcing, departures())),
                        Some((_, known)) if self.is_nearer(off, known.last()) => {
                            *known = departures()
                        }
                        Some(_) => {}
                    }
                }
                if let Some((cost, end, offs)) = alignment.best
                    && (index > 0 || so_far + cost > 0)
                {
                    self.add(earlier.clone(), &offs, Arc::clone(&seen), (end, chance));
                }
                self.outcomes = self.outcomes.saturating_sub(1);
                go_on_if(self.outcomes > 0)
            });
        }
    }

    /// With a damage roll or a script's own, a wrong figure is held against the roll that comes nearest to it.
    fn is_nearer(&self, off: Off, known: Option<&Departure>) -> bool {
        let gap = |off| match off {
            Off::Figure { saying, hole, found, .. } => Some((found - figure(hole, &saying)).abs()),
            _ => None,
        };
        let game = self.scenario.game;
        (game.settings().damage_roll != DamageRoll::NONE || game.is_elaborate())
            && gap(off).zip(known.and_then(|it| gap(it.off))).is_some_and(|(new, old)| new < old)
    }

    /// A fighter that has outlived a faint may faint at any time.
    fn counts(&self, off: Off) -> bool {
        let (Off::EarlyFaint { side }, Some(battle)) = (off, self.battle) else { return true };
        battle.fighter(side).hp() <= battle.fighter(side).max(self.scenario.game, Stat::Hp)
    }

    /// The log may have a fighter faint while it still stands.
    fn try_faints(&mut self, battle: &KnownBattle) {
        let (scenario, at) = (self.scenario, self.at);
        if battle.ending().is_some() || battle.is_replacing() || at < self.agreed {
            return;
        }
        for side in [Side::Enemy, Side::Player] {
            let is_told = scenario.faint_at(self.from, battle.creatures()) == Some(side);
            // In other words than the game's, only the log's last lines can be taken for an ending.
            let may_be_ending = scenario.oddity(at, battle.creatures()).is_some()
                && at.line + 3 > scenario.lines.len();
            let has_reserves = battle.reserves(side).next().is_some();
            if !has_reserves && (is_told || may_be_ending) {
                let ending = Ending::after_faint_of(side);
                let mut ended = KnownBattle::from(battle.battle.clone());
                ended.set_phase(Phase::Over(ending));
                let events = vec![Event::Ended { ending, turns: battle.turn() }];
                self.try_faint(battle, side, Moment { events, battle: ended });
            }
            if is_told && (has_reserves || self.scenario.hides_bench[side]) {
                let mut fainted = battle.clone();
                fainted.force_faint(side);
                let events = vec![Event::Fainted { side }];
                self.try_faint(battle, side, Moment { events, battle: fainted });
            }
        }
    }

    fn try_faint(&mut self, before: &KnownBattle, side: Side, faint: Moment) {
        let (scenario, at) = (self.scenario, self.at);
        let outcome = (&faint.events[..], &*faint.battle, &Forcing::default());
        let best = scenario.align(outcome, (self.from, self.agreed), Some(Cost::MAX)).best;
        let Some((_, end, mut offs)) = best else { return };
        // A win on the turn that has just ended is told with that turn's number.
        offs.retain(|(_, off)| !matches!(off, Off::Figure { .. }));
        let early = Some(Off::EarlyFaint { side }).filter(|&off| self.counts(off));
        let early = early.map(|off| off.at(at, &Moment::still(before)));
        self.add(Vec::from_iter(early), &offs, Arc::new(faint), (end, 1.0));
    }

    /// There is always this way on.
    fn pass_over_line(&mut self, battle: &KnownBattle) {
        let (scenario, start) = (self.scenario, self.from.max(self.agreed));
        let past = scenario.past_foreign(start);
        let at = if past < scenario.end() { past } else { start };
        let off = if scenario.is_message(at) { Off::Uncalled } else { Off::Added };
        if self.found.is_empty() || self.from >= self.agreed {
            let end = scenario.next_message(at);
            self.add(Vec::new(), &[(at, off)], Moment::still(battle), (end, 1.0));
        }
    }

    fn add(
        &mut self,
        mut departures: Vec<Departure>,
        offs: &[(Cursor, Off)],
        seen: Arc<Moment>,
        (end, probability): (Cursor, f64),
    ) {
        departures.extend(offs.iter().map(|&(at, off)| off.at(at, &seen)));
        let departures = sorted(departures, |departure| departure.at);
        let mut moment = seen;
        for &(_, off) in offs {
            // A total that the log shows is taken as fact.
            let Off::Figure { saying, hole, found, .. } = off else { continue };
            let battle = &mut Arc::make_mut(&mut moment).battle;
            match hole {
                Hole::Time => {
                    let late = 1000.0 * (found - figure(hole, &saying));
                    let time = (battle.time() as f64 + late).round().min(1e15);
                    battle.set_time(time as u64);
                }
                _ if found < 1.0 || battle.ending().is_some() => {}
                Hole::PlayerHp => battle.set_stat(Side::Player, Stat::Hp, found as u16),
                Hole::EnemyHp => battle.set_stat(Side::Enemy, Stat::Hp, found as u16),
                _ => {}
            }
        }
        let cost = departures.iter().map(|departure| departure.off.cost()).sum();
        self.found.push(Repair { cost, end, probability, moment, departures });
    }
}
