//! The ways on from a state whose lawful moves all disagree with the log.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::align::{Latitude, Offs, Wish};
use super::departure::{Cost, Departure, Off};
use super::moment::Moment;
use super::moves::{Forcing, Move, Stage};
use super::text::{Cursor, FAINTS};
use crate::battle::{Battle, Event, Side};
use crate::game::{Hole, Stat};
use crate::log::Saying;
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
    battle: Option<&'r Battle>,
    from: Cursor,
    agreed: Cursor,
    outcomes: usize,
    found: Vec<Repair>,
}

impl Stage<'_> {
    /// The cheapest ways on from `from`, where some lawful move agrees with the log up to `agreed`.
    pub(super) fn repairs(
        &self,
        battle: Option<&Battle>,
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
        battle.inspect(|battle| repairer.try_endings(battle));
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
    fn told_moves(&self, battle: &Battle) -> Vec<(Move, Option<Off>)> {
        let stage = self.stage;
        let at = stage.text.past_foreign(self.from);
        let is_message = stage.text.lines.get(at.line).is_some_and(|line| line.oddity().is_none());
        let Some(to_act) = battle.to_act().filter(|_| is_message) else { return Vec::new() };
        let off = |(side, action)| match side == to_act {
            true => stage.refusal(battle, action).map(|_| Off::Refused { side, action }),
            false => Some(Off::OutOfTurn { side }),
        };
        let told = stage.announced(battle, self.from);
        let mut told: Vec<_> = told.map(|act| (Move::Act(act.0, act.1), off(act))).collect();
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
        let places =
            [self.from, text.past_foreign(self.from)].map(|at| Some((text.oddity(at)?, at)));
        let is_named = |next: &&Move| match (**next, self.battle) {
            (Move::Act(side, action), Some(battle)) => {
                let heading = Saying::heading(stage.game, battle, side, action);
                let mut odd = places.iter().flatten();
                heading.thing.is_some()
                    && odd.any(|(oddity, at)| text.mentions_thing(&heading, oddity, *at))
            }
            _ => false,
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
                        events,
                        &forcing.facts,
                        (self.from, self.agreed),
                        latitude,
                    );
                    let seen = std::cell::LazyCell::new(|| {
                        Arc::new(Moment { events: events.to_vec(), battle })
                    });
                    for (wish, at, off) in alignment.wishes {
                        let forcing = forcing.with(wish);
                        if !plays.iter().any(|(known, _)| known.is_same(&forcing)) {
                            let departure = self.counts(off).then(|| Departure {
                                at,
                                off,
                                seen: Arc::clone(&seen),
                            });
                            plays.push((
                                forcing,
                                earlier.iter().cloned().chain(departure).collect(),
                            ));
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

    /// A fighter that has outlived a faint may faint at any time.
    fn counts(&self, off: Off) -> bool {
        let (Off::EarlyFaint { side }, Some(battle)) = (off, self.battle) else { return true };
        battle.fighter(side).hp() <= battle.fighter(side).max(self.stage.game, Stat::Hp)
    }

    /// The log may end the battle while both still stand.
    fn try_endings(&mut self, battle: &Battle) {
        let (text, at) = (&self.stage.text, self.stage.text.past_foreign(self.from));
        for (side, ending) in FAINTS {
            let turns = battle.turn();
            let events = vec![Event::Ended { ending, turns }];
            let is_told = text.ending_at(self.from) == Some((side, ending));
            // In other words than the game's, only the log's last lines can be taken for an ending.
            let may_be_told =
                is_told || text.oddity(at).is_some() && at.line + 3 > text.lines.len();
            if battle.ending().is_some() || !may_be_told || at < self.agreed {
                continue;
            }
            let Some((_, end, mut offs)) =
                text.align(&events, &[], (self.from, self.agreed), Latitude::Below(Cost::MAX)).best
            else {
                continue;
            };
            // A win on the turn that has just ended is told with that turn's number.
            offs.retain(|(_, off)| !matches!(off, Off::Figure { .. }));
            let early = Some(Off::EarlyFaint { side }).filter(|&off| self.counts(off));
            let early = early.map(|off| Departure { at, off, seen: Moment::still(battle) });
            let mut battle = battle.clone();
            battle.force_ending(ending);
            self.add(Vec::from_iter(early), &offs, Arc::new(Moment { events, battle }), (end, 1.0));
        }
    }

    /// There is always this way on.
    fn pass_over_line(&mut self, battle: &Battle) {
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
                    battle.force_time((battle.time() as f64 + late).round().min(1e15) as u64);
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
