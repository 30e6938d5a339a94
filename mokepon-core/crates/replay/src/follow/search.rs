//! Follows every battle that could have printed the lines so far, and repairs the last to fail.

use mokepon_engine::battle::{Action, Battle, Side};
use mokepon_rules::game::Stat;

use super::frontier::{Candidate, Frontier, Link, Via};
use super::repair::{MARGIN, Repair};
use super::text::Agreement;
use super::{
    Cost, Cursor, Departure, Forcing, KnownBattle, Move, Off, Scenario, Score, go_on_if, hidden,
};
use crate::phrase::figure;

/// With more states than this at a wrong line, too little is known to go on from it.
const MOST_REPAIRED: usize = 40;
/// The events that may be looked at for each state allowed: in a burst, and for each line.
const BURST: usize = 1_200;
const PACE: usize = 100;
/// Off the cost of a battle's first refused skill, and of each later one. One fault of energy makes
/// many, and they must not outweigh a figure, or a terrain with more energy is guessed against it.
const REBATES: [Cost; 2] = [Off::RULE * 4 / 10, Off::RULE * 98 / 100];
/// Aligning one outcome with a wrong text takes as long as looking at so many events.
const EVENTS_A_REPAIR: usize = 25;

/// How far a search goes past what the rules do not give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leniency {
    /// Past lines of which only the wording is off.
    Wording,
    /// Past anything, until the cost is above this.
    UpTo(Cost),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It can go no further than this at the depth that was asked for.
    Stuck(Cursor),
    /// There were too many candidates here.
    GaveUp(Cursor),
    /// The log stops before the battle's end.
    Unfinished,
    Ended,
}

pub struct Search<'s> {
    pub scenario: Scenario<'s>,
    pub progress: Reach,
    max_states: usize,
    pub meter: Meter,
    frontier: Frontier,
    pub(super) links: Vec<Link>,
    /// The cheapest candidates that have failed, of those the ones that got furthest.
    stuck: Vec<Failed>,
    reach: Cursor,
    /// The best explanation so far, with its last link, once there is nothing more to search.
    pub(super) best: Option<(Reach, Score, Option<u32>)>,
}

#[derive(Default)]
pub struct Meter {
    /// The events that have been looked at, or their worth in repairs.
    pub work: usize,
    /// Those that the lines so far have not made up for.
    strain: usize,
    /// A checksum of the figures and the hp that have come up. Rules that give the same one differ in
    /// nothing that this much of the log can show.
    pub gist: u64,
}

/// A candidate with no lawful way on, where it stands, and its last link.
type Failed = (Candidate, Cursor, Option<u32>);

impl<'s> Search<'s> {
    /// Follows a log as far as it is lawful.
    pub fn new(scenario: Scenario<'s>, max_states: usize) -> Self {
        let (meter, frontier, stuck, reach, best) = Default::default();
        let links = Vec::with_capacity(scenario.lines.len().min(64));
        let progress = Reach::Stuck(reach);
        let mut search =
            Self { scenario, progress, max_states, meter, frontier, links, stuck, reach, best };
        search.frontier.add(reach, Candidate::default(), 1);
        search.deepen(Leniency::UpTo(0));
        search
    }

    /// Searches on, if it is stuck.
    pub fn deepen(&mut self, depth: Leniency) {
        if self.is_stuck() {
            self.progress = self.run(depth);
        }
    }

    pub fn is_stuck(&self) -> bool {
        matches!(self.progress, Reach::Stuck(_))
    }

    /// Of the best explanation, once a run has not got stuck.
    pub fn score(&self) -> Option<Score> {
        self.best.map(|(_, score, _)| score)
    }

    fn run(&mut self, depth: Leniency) -> Reach {
        loop {
            let floor = self.frontier.floor();
            let failed = self.stuck.first().map(|failed| failed.0.score.cost);
            let to_beat = self.best.map(|(_, score, _)| score.cost);
            let is_due = |cost: &Cost| floor.into_iter().chain(to_beat).all(|other| *cost < other);
            if let Some(cost) = failed.filter(is_due) {
                match depth {
                    Leniency::UpTo(most) if cost >= most => return Reach::Stuck(self.reach),
                    Leniency::Wording | Leniency::UpTo(_) => self.repair(),
                }
                continue;
            }
            let floor = match (floor, self.best) {
                (Some(floor), Some((progress, score, _))) if floor > score.cost => return progress,
                (Some(floor), _) => floor,
                (None, best) => return best.map_or(Reach::GaveUp(self.reach), |best| best.0),
            };
            match (depth == Leniency::Wording).then(|| self.frontier.first_breach(floor)) {
                Some(Some(breach)) => return Reach::Stuck(breach),
                _ => self.advance(floor),
            }
        }
    }

    fn advance(&mut self, floor: Cost) {
        let Some((at, mut candidates, count)) = self.frontier.take() else { return };
        let pace = self.max_states.max(50).saturating_mul(PACE);
        self.meter.strain = self.meter.strain.saturating_sub(pace);
        for candidate in candidates.iter_mut().filter(|it| it.score.cost <= floor + MARGIN) {
            let link = self.keep(candidate.link.take());
            let has_ended = candidate.battle.as_ref().map(|battle| battle.ending().is_some());
            if let Some(has_ended) = has_ended.filter(|_| self.scenario.is_over(at)) {
                let progress = if has_ended { Reach::Ended } else { Reach::Unfinished };
                self.finish(progress, candidate.score, link);
            } else if at.line > 0 && count > self.max_states || !self.expand(at, candidate, link) {
                (self.frontier, self.stuck) = Default::default();
                return self.finish(Reach::GaveUp(at), candidate.score, link);
            }
        }
    }

    /// Adds every lawful way on that the log agrees with. Returns false if they are too many.
    fn expand(&mut self, at: Cursor, candidate: &Candidate, link: Option<u32>) -> bool {
        let Self { scenario, frontier, meter: Meter { work, strain, gist }, max_states, .. } = self;
        let (battle, mut reach, mut fits) = (candidate.battle.as_ref(), None, true);
        let (mut cut_short, mut went_on, unforced) = (None, false, Forcing::default());
        let (mut chance_of_last_lines, mut opening) = (0.0, None);
        for next in scenario.lawful_moves(battle, Some(at)) {
            let (mut way, choice) = (0, choice_chance(scenario, battle, next));
            scenario.each_way(battle, (next, &unforced), &mut |chance, after, events| {
                let link = Some(Link { before: link, from: at, by: Via::Lawful(next, way) });
                let mut note = |figure| *gist = gist.wrapping_mul(1_000_003).wrapping_add(figure);
                Side::BOTH.into_iter().for_each(|side| note(after.fighter(side).hp().into()));
                match scenario.agreement((events, after), at, &mut opening) {
                    Agreement::Whole(end) => {
                        hidden::settle(after);
                        let mut next = Candidate { battle: None, link, ..*candidate };
                        next.score.likelihood += (choice * chance).ln();
                        next.score.distance += borrowed_time(scenario, after);
                        next.battle = Some(after.clone());
                        fits &= frontier.add(end, next, *max_states);
                        went_on |= end > at;
                    }
                    Agreement::CutShort => {
                        cut_short = cut_short.take().or(link);
                        chance_of_last_lines += choice * chance;
                    }
                    Agreement::Until(until, saying, line) => {
                        let holes = scenario.book.phrases(&saying)[line].numbers();
                        holes.for_each(|hole| note(saying.number(hole)));
                        reach = reach.max(Some(until));
                    }
                }
                (way, *work, *strain) = (way + 1, *work + events.len(), *strain + events.len());
                fits &= *strain / BURST < 50.max(*max_states);
                go_on_if(fits)
            });
        }
        if let Some(link) = self.keep(cut_short) {
            let likelihood = candidate.score.likelihood + chance_of_last_lines.ln();
            self.finish(Reach::Unfinished, Score { likelihood, ..candidate.score }, Some(link));
        } else if let Some(reach) = reach.or((!went_on).then_some(at)) {
            self.fail(reach, candidate, (at, link));
        }
        fits
    }

    fn fail(&mut self, reach: Cursor, failed: &Candidate, (at, link): (Cursor, Option<u32>)) {
        let rank = |failed: &Candidate, reach| (std::cmp::Reverse(failed.score.cost), reach);
        let order =
            self.stuck.first().map(|first| rank(failed, reach).cmp(&rank(&first.0, self.reach)));
        if order.is_none_or(|order| order.is_gt()) {
            (self.stuck, self.reach) = (Vec::new(), reach);
        }
        if order.is_none_or(|order| order.is_ge()) && self.stuck.len() <= MOST_REPAIRED {
            self.stuck.push((failed.clone(), at, link));
        }
    }

    fn repair(&mut self) {
        let (stuck, agreed) = (std::mem::take(&mut self.stuck), self.reach);
        let is_guess = stuck.len() > MOST_REPAIRED;
        for (candidate, at, link) in stuck {
            let (repairs, outcomes) = self.scenario.repairs(candidate.battle.as_ref(), at, agreed);
            self.meter.work += outcomes * EVENTS_A_REPAIR;
            for repair in repairs {
                let (mut next, end) = (candidate.after(&self.scenario, &repair), repair.end);
                let breaks_rule = repair.departures.iter().any(|it| !it.off.is_of_wording());
                next.link = Some(Link { before: link, from: at, by: Via::Repaired(repair.into()) });
                if is_guess && breaks_rule {
                    let link = self.keep(next.link);
                    self.finish(Reach::GaveUp(end), next.score, link);
                } else {
                    self.frontier.add(end, next, usize::MAX);
                }
            }
        }
    }

    fn keep(&mut self, link: Option<Link>) -> Option<u32> {
        self.links.push(link?);
        Some(self.links.len() as u32 - 1)
    }

    fn finish(&mut self, progress: Reach, score: Score, link: Option<u32>) {
        let rank = |progress, score: Score| (std::cmp::Reverse(score.cost), progress);
        match &mut self.best {
            Some((known, best, _)) if rank(*known, *best) == rank(progress, score) => {
                best.add_chance(score.likelihood)
            }
            Some((known, best, _)) if rank(*known, *best) > rank(progress, score) => {}
            best => *best = Some((progress, score, link)),
        }
    }
}

impl Candidate {
    fn after(&self, scenario: &Scenario, repair: &Repair) -> Self {
        let mut next = Self { battle: Some(repair.moment.battle.clone()), link: None, ..*self };
        next.battle.iter_mut().for_each(hidden::settle);
        next.score.cost += repair.cost;
        next.score.likelihood += repair.probability.ln();
        for departure @ &Departure { at, off, .. } in &repair.departures {
            next.score.distance += distance(scenario, departure);
            next.first_breach = next.first_breach.or((!off.is_of_wording()).then_some(at));
            if let Off::Refused { action: Action::Skill(_), .. } = off {
                next.score.cost -= REBATES[usize::from(self.has_overspent)];
                next.has_overspent = true;
            }
        }
        next
    }
}

fn choice_chance(scenario: &Scenario, battle: Option<&KnownBattle>, next: Move) -> f64 {
    let played = battle.and_then(|battle| next.in_battle(scenario.game, battle));
    played.map_or(1.0, |(battle, (side, action))| battle.chance_of(scenario.game, side, action))
}

/// A little for each action that a fighter lives past its faint.
fn borrowed_time(scenario: &Scenario, battle: &Battle) -> f64 {
    let is_loose = |&side: &Side| {
        battle.fighter(side).hp() > battle.fighter(side).max(scenario.game, Stat::Hp)
    };
    0.03 * Side::BOTH.into_iter().filter(is_loose).count() as f64
}

fn distance(scenario: &Scenario, Departure { off, seen, .. }: &Departure) -> f64 {
    match *off {
        Off::Figure { saying, hole, found, .. } => {
            ((found.max(0.0) + 1.0) / (figure(hole, &saying) + 1.0)).ln().abs().min(4.0)
        }
        Off::EarlyFaint { side } => {
            let fighter = seen.battle.fighter(side);
            f64::from(fighter.hp()) / f64::from(fighter.max(scenario.game, Stat::Hp))
        }
        _ => 0.0,
    }
}
