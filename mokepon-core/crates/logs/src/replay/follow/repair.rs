//! The ways on from a state whose lawful moves all disagree with the log.

use std::ops::ControlFlow;
use std::sync::Arc;

use mokepon_engine::battle::{Event, Side, Standing};
use mokepon_rules::game::{DamageRoll, Hole, Stat};

use super::align::{Latitude, Offs, Wish};
use super::departure::{Cost, Departure, Off};
use super::moment::Moment;
use super::moves::Move;
use super::stage::{Forcing, Stage};
use super::text::{Cursor, FAINTS};
use crate::replay::phrase::figure;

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

struct Repairer<'r, 'g> {
    stage: &'r Stage<'g>,
    battle: Option<&'r Standing>,
    from: Cursor,
    agreed: Cursor,
    outcomes: usize,
    found: Vec<Repair>,
}

impl Stage<'_> {
    /// The cheapest ways on from `from`, where some lawful move agrees with the log up to `agreed`.
    pub(super) fn repairs(
        &self,
        battle: Option<&Standing>,
        from: Cursor,
        agreed: Cursor,
    ) -> Vec<Repair> {
        let mut repairer =
            Repairer { stage: self, battle, from, agreed, outcomes: OUTCOMES, found: Vec::new() };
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
        let dearest = repairer.cheapest().saturating_add(MARGIN);
        repairer.found.retain(|repair| repair.cost <= dearest);
        battle.inspect(|battle| repairer.pass_over_line(battle));
        repairer.found
    }
}

impl<'g> Repairer<'_, 'g> {
    fn cheapest(&self) -> Cost {
        self.found.iter().map(|repair| repair.cost).min().unwrap_or(Cost::MAX)
    }

    /// The actions that the text announces, allowed or not.
    fn told_moves(&self, battle: &Standing) -> Vec<(Move, Option<Off>)> {
        let stage = self.stage;
        let at = stage.text.past_foreign(self.from);
        let is_message = stage.text.lines.get(at.line).is_some_and(|line| line.oddity().is_none());
        if battle.ending().is_some() || !is_message {
            return Vec::new();
        }
        let told = stage.announced(battle, self.from);
        let mut told: Vec<_> = told.map(|next| (next, stage.objection(battle, next))).collect();
        // A message that names no skill announces them all.
        if told.iter().any(|(_, off)| off.is_none()) {
            told.retain(|(_, off)| off.is_none());
        }
        told
    }

    /// The lawful moves whose skill or item an odd line names, or else all.
    fn untold_moves(&self) -> Vec<Move> {
        let (stage, text) = (self.stage, &self.stage.text);
        let all = stage.lawful_moves(self.battle, None);
        let Some(battle) = self.battle else { return all.into_vec() };
        let places = [self.from, text.past_foreign(self.from)]
            .map(|at| Some((text.oddity(at, battle.creatures())?, at)));
        let is_named = |next: &&Move| {
            let heading = next.heading(stage.game, battle).filter(|it| it.thing.is_some());
            let mut odd = places.iter().flatten();
            heading.is_some_and(|it| odd.any(|(oddity, at)| text.mentions_thing(&it, oddity, *at)))
        };
        let named: Vec<Move> = all.iter().filter(is_named).copied().collect();
        if named.is_empty() { all.into_vec() } else { named }
    }

    /// Unless `is_open`, only figures may be off.
    fn try_move(&mut self, next: Move, off: Option<Off>, is_open: bool) {
        let (stage, at) = (self.stage, self.stage.text.past_foreign(self.from));
        let standing = off.zip(self.battle).map(|(off, battle)| Departure {
            at,
            off,
            seen: Moment::still(battle),
        });
        if standing.is_some() && at < self.agreed {
            return;
        }
        let (mut plays, mut events) =
            (vec![(Forcing::default(), Vec::from_iter(standing))], Vec::new());
        for index in 0..REPLAYS {
            let Some((forcing, earlier)) = plays.get(index).cloned() else { break };
            let so_far: Cost = earlier.iter().map(|departure| departure.off.cost()).sum();

            stage.each_way(
                self.battle,
                (next, &forcing),
                &mut events,
                |probability, battle, events| {
                    // What follows from a figure that was taken as fact is not held against it.
                    let ceiling =
                        if so_far > 0 { Cost::MAX } else { self.cheapest().saturating_add(MARGIN) };
                    let latitude =
                        if is_open { Latitude::Below(ceiling) } else { Latitude::Figures };
                    let alignment = stage.text.align(
                        (events, &battle),
                        &forcing.facts,
                        (self.from, self.agreed),
                        latitude,
                    );
                    let seen = std::cell::LazyCell::new(|| {
                        Arc::new(Moment { events: events.to_vec(), battle })
                    });
                    for (wish, at, off) in alignment.wishes {
                        let forcing = forcing.with(wish);
                        let known = plays.iter().position(|(known, _)| known.is_same(&forcing));
                        let departures = || {
                            let own = self.counts(off).then(|| Departure {
                                at,
                                off,
                                seen: Arc::clone(&seen),
                            });
                            earlier.iter().cloned().chain(own).collect()
                        };
                        match known {
                            None => plays.push((forcing, departures())),
                            Some(known) if self.is_nearer(off, plays[known].1.last()) => {
                                plays[known].1 = departures();
                            }
                            Some(_) => {}
                        }
                    }
                    if let Some((cost, end, offs)) = alignment.best
                        && (index > 0 || so_far + cost > 0)
                    {
                        self.add(earlier.clone(), &offs, Arc::clone(&seen), (end, probability));
                    }
                    self.outcomes = self.outcomes.saturating_sub(1);
                    if self.outcomes > 0 {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                },
            );
        }
    }

    /// With a damage roll, a wrong figure is held against the roll that comes nearest to it.
    fn is_nearer(&self, off: Off, known: Option<&Departure>) -> bool {
        let gap = |off| match off {
            Off::Figure { saying, hole, found, .. } => Some((found - figure(hole, &saying)).abs()),
            _ => None,
        };
        self.stage.game.settings().damage_roll != DamageRoll::NONE
            && gap(off).zip(known.and_then(|it| gap(it.off))).is_some_and(|(new, old)| new < old)
    }

    /// A fighter that has outlived a faint may faint at any time.
    fn counts(&self, off: Off) -> bool {
        let (Off::EarlyFaint { side }, Some(battle)) = (off, self.battle) else { return true };
        battle.fighter(side).hp() <= battle.fighter(side).max(self.stage.game, Stat::Hp)
    }

    /// The log may have a fighter faint while it still stands.
    fn try_faints(&mut self, battle: &Standing) {
        let (text, at) = (&self.stage.text, self.stage.text.past_foreign(self.from));
        if battle.ending().is_some() || battle.is_replacing() || at < self.agreed {
            return;
        }
        for (side, ending) in FAINTS {
            let is_told = text.faint_at(self.from, battle.creatures()) == Some(side);
            // In other words than the game's, only the log's last lines can be taken for an ending.
            let may_be_ending =
                text.oddity(at, battle.creatures()).is_some() && at.line + 3 > text.lines.len();
            let has_reserves = battle.reserves(side).next().is_some();
            if !has_reserves && (is_told || may_be_ending) {
                let mut ended = battle.clone();
                ended.force_ending(ending);
                let events = vec![Event::Ended { ending, turns: battle.turn() }];
                self.try_faint(battle, side, Moment { events, battle: ended });
            }
            if is_told && (has_reserves || self.stage.hides_bench[side]) {
                let mut fainted = battle.clone();
                fainted.force_faint(side);
                let events = vec![Event::Fainted { side }];
                self.try_faint(battle, side, Moment { events, battle: fainted });
            }
        }
    }

    fn try_faint(&mut self, before: &Standing, side: Side, faint: Moment) {
        let (text, at) = (&self.stage.text, self.stage.text.past_foreign(self.from));
        let (places, latitude) = ((self.from, self.agreed), Latitude::Below(Cost::MAX));
        let alignment = text.align((&faint.events, &faint.battle), &[], places, latitude);
        let Some((_, end, mut offs)) = alignment.best else { return };
        // A win on the turn that has just ended is told with that turn's number.
        offs.retain(|(_, off)| !matches!(off, Off::Figure { .. }));
        let early = Some(Off::EarlyFaint { side }).filter(|&off| self.counts(off));
        let early = early.map(|off| Departure { at, off, seen: Moment::still(before) });
        self.add(Vec::from_iter(early), &offs, Arc::new(faint), (end, 1.0));
    }

    /// There is always this way on.
    fn pass_over_line(&mut self, battle: &Standing) {
        let text = &self.stage.text;
        let at = text.past_foreign(self.from.max(self.agreed));
        let (at, off) = match text.lines.get(at.line) {
            Some(line) if line.oddity().is_none() => (at, Off::Uncalled),
            Some(_) => (at, Off::Added),
            None => (self.from.max(self.agreed), Off::Added),
        };
        if self.found.is_empty() || self.from >= self.agreed {
            self.add(
                Vec::new(),
                &[(at, off)][..].into(),
                Moment::still(battle),
                (text.next_message(at), 1.0),
            );
        }
    }

    fn add(
        &mut self,
        mut departures: Vec<Departure>,
        offs: &Offs,
        seen: Arc<Moment>,
        (end, probability): (Cursor, f64),
    ) {
        departures.extend(offs.iter().map(|&(at, off)| Departure {
            at,
            off,
            seen: Arc::clone(&seen),
        }));
        departures.sort_by_key(|departure| departure.at);
        let mut moment = seen;
        for &(_, off) in offs {
            // A total that the log shows is taken as fact.
            let Off::Figure { saying, hole, found, .. } = off else { continue };
            let battle = &mut Arc::make_mut(&mut moment).battle;
            match hole {
                Hole::Time => {
                    let late = 1000.0 * (found - figure(hole, &saying));
                    let time = (battle.time() as f64 + late).round().min(1e15);
                    battle.force_time(time as u64);
                }
                _ if found < 1.0 || battle.ending().is_some() => {}
                Hole::PlayerHp => battle.force_stat(Side::Player, Stat::Hp, found as u16),
                Hole::EnemyHp => battle.force_stat(Side::Enemy, Stat::Hp, found as u16),
                _ => {}
            }
        }
        let cost = departures.iter().map(|departure| departure.off.cost()).sum();
        self.found.push(Repair { cost, end, probability, moment, departures });
    }
}

impl<'g> Forcing<'g> {
    fn with(&self, wish: Wish<'g>) -> Self {
        let mut forcing = self.clone();
        match wish {
            Wish::Fact(fact) => forcing.facts.push(fact),
            Wish::Hp(side, hp) => forcing.hp[side] = Some(hp),
        }
        forcing
    }

    fn is_same(&self, other: &Self) -> bool {
        let pairs = || self.facts.iter().zip(&other.facts);
        (self.hp, self.facts.len()) == (other.hp, other.facts.len())
            && pairs().all(|(a, b)| a.is_about(b.step, b.occurrence) && a.number == b.number)
    }
}
