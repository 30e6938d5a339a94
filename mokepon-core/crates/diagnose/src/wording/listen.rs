//! The likeliest way for a battle to have printed a stretch of lines, whatever their words.
//!
//! The rules may be off too, so any action may come, and a fighter may faint early or late.

use mokepon_engine::battle::{Action, BySide, Ending, Event, Lineup, Side};
use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Thing};
use mokepon_replay::follow::hidden::{self, Unknowns};
use mokepon_replay::follow::{Act, Forcing, KnownBattle, LOOSE_HP, Move, Play, go_on_if};
use mokepon_rules::game::{CreatureId, DamageRoll, Fraction};
use mokepon_rules::sorted::Set;

use super::{Dictionary, Meaning, Sample, Stretch, Unit};

/// The states that are kept at each place, and how much dearer than the best they may be.
const BEAM: usize = 4;
const WIDTH: f32 = 6.0;
/// The pieces that one action may take, and those from the end at which a battle may end early.
const REACH: usize = 14;
const NEAR_END: usize = 12;
/// The outcomes of one action that are tried.
const OUTCOMES: usize = 120;
/// The damage rolls that are looked through for each of those.
const ROLLS: usize = 16;

/// A saying, and the index of the piece that tells it, if any does.
pub(super) type Told = (Saying, Option<usize>);

/// The cost of a way through the log so far, and its last entry in `BeamSearch::trail`.
#[derive(Clone, Copy, Default)]
struct Path {
    cost: f32,
    last: Option<usize>,
}

/// The work on one stretch.
pub(super) struct BeamSearch<'h> {
    pub sample: &'h Sample<'h>,
    /// What earlier passes have found.
    pub dictionary: &'h Dictionary,
    pub stretch: &'h Stretch,
    /// For each piece, the likeliest battles that have got to it.
    beams: Vec<Vec<(KnownBattle, Path)>>,
    /// What each action on some path says, with the entry before it.
    trail: Vec<(Option<usize>, Vec<Told>)>,
}

impl Path {
    fn plus(self, cost: f32) -> Self {
        Self { cost: self.cost + cost, ..self }
    }
}

impl Sample<'_> {
    /// The cost of the likeliest battle, and all that it says. The log names `first` first.
    pub fn hear(&self, known: &Dictionary, stretch: &Stretch, first: Side) -> (f32, Vec<Told>) {
        let leads = BySide::from_fn(|side| stretch.creatures[usize::from(side != first)]);
        let length = stretch.units.len();
        let (beams, trail) = (vec![vec![]; length + 1], vec![]);
        let mut search = BeamSearch { sample: self, dictionary: known, stretch, beams, trail };
        stretch.benches(&self.bench_shapes).into_iter().for_each(|it| search.begin(leads, it));
        for at in 1..length {
            for (battle, path) in std::mem::take(&mut search.beams[at]) {
                search.act(at, &battle, path);
                // After the end, lines are more often the program's own.
                let rebate = if battle.ending().is_some() { 0.5 } else { 0.0 };
                let cost = search.skip(stretch.units[at].shape) - rebate;
                search.keep(at + 1, &battle, path.plus(cost));
            }
        }
        // Most logs go on to their battle's end.
        let merit = |(battle, path): &(KnownBattle, Path)| {
            (*path, -path.cost - if battle.ending().is_none() { 2.0 } else { 0.0 })
        };
        let Path { cost, last } =
            first_best(search.beams[length].iter().map(merit)).unwrap_or_default();
        let back: Vec<_> = std::iter::successors(last, |&entry| search.trail[entry].0).collect();
        (cost, back.iter().rev().flat_map(|&entry| &search.trail[entry].1).copied().collect())
    }
}

impl BeamSearch<'_> {
    fn begin(&mut self, leads: BySide<CreatureId>, benched: Vec<(Side, CreatureId)>) {
        let (game, stretch, mut seen) = (self.sample.game, self.stretch, Vec::new());
        let is_named = |tool| {
            let mut fills = stretch.units.iter().take(REACH).flat_map(|unit| &unit.fills);
            fills.any(|fill| fill.meaning == Meaning::Thing(Thing::Item(tool)))
        };
        let members: Vec<_> =
            benched.iter().map(|it| it.1).chain([leads.player, leads.enemy]).collect();
        for terrain in game.terrains().filter(|&id| stretch.terrain.is_none_or(|it| it == id)) {
            let lineup = Lineup { leads, terrain, benched: benched.clone() };
            if !seen.iter().any(|&other| hidden::are_alike(game, [other, terrain], &members)) {
                for start in hidden::starts(game, &lineup, &is_named).take(OUTCOMES) {
                    self.go_on(0, Path::default(), start.battle.into(), &start.events);
                }
                seen.push(terrain);
            }
        }
    }

    /// Each move that the piece at `at` might announce, with what counts against it beforehand.
    fn moves(&self, at: usize, battle: &KnownBattle) -> Vec<(Move, f32)> {
        let (game, unit, mut moves) = (self.sample.game, &self.stretch.units[at], Vec::new());
        let is_due = |side| battle.may_act(game, side);
        // Where no skill comes for long, passes are likelier than so many of the program's own lines.
        let ahead = self.stretch.units.get(at..at + 2 * REACH);
        let is_stall =
            ahead.is_some_and(|units| units.iter().all(|it| it.lone_creature().is_some()));
        for side in Side::BOTH.into_iter().filter(|_| !battle.is_replacing()) {
            let out_of_turn = if is_due(side) { 0.0 } else { 4.0 };
            let mut known = game[battle.creatures()[side]].skills.clone();
            let open = battle.skills_open_to(game, side);
            known.extend(open.first().filter(|it| !known.contains(it)));
            let others = unit.skills().filter(|it| !known.contains(it)).map(|it| (it, 3.0));
            let skills = known.iter().map(|&skill| (skill, 0.0)).chain(others);
            let act = |action| Move::Act(side, action);
            moves.extend(skills.map(|(it, cost)| (act(Action::Skill(it)), cost + out_of_turn)));
            let must_pass = is_due(side) && battle.refusal(game, side, Action::Pass).is_none();
            let doubt = if is_stall { 0.9 } else { 2.0 };
            moves.push((act(Action::Pass), if must_pass { 0.0 } else { doubt + out_of_turn }));
        }
        for side in Side::BOTH.into_iter().filter(|&side| is_due(side)) {
            let has_items = !battle.is_replacing() && !hidden::items(game, side).is_empty();
            let items = game.items().filter(|_| has_items);
            let cost = if battle.race.is_some() || battle.has_chosen(side) { 5.0 } else { 1.0 };
            moves.extend(items.map(|item| (Move::Act(side, Action::Item(item)), cost)));
            let by_choice = if battle.is_replacing() { 0.0 } else { 1.0 };
            let switches = battle.reserves(side).map(Action::Switch);
            moves.extend(switches.map(|switch| (Move::Act(side, switch), by_choice)));
            let newcomers = unit.creatures().filter(|_| self.sample.hides_benches());
            let doubt =
                |id| if battle.team(side).any(|(_, it)| it.creature() == id) { 2.5 } else { 0.0 };
            moves.extend(newcomers.map(|id| (Move::Recruit(side, id), by_choice + doubt(id))));
        }
        moves
    }

    /// Tries the moves that the piece at `at` is likeliest to announce.
    fn act(&mut self, at: usize, battle: &KnownBattle, path: Path) {
        let game = self.sample.game;
        if battle.ending().is_some() || !self.stretch.units[at].starts_line {
            return;
        }
        // Where messages share lines, the telling piece may be the second or the third.
        let later = self.stretch.units[at + 1..].iter();
        let pieces = later.take_while(|unit| !unit.starts_line).take(2).count();
        let opening = |(next, cost): (Move, f32)| {
            let tellings = next.headings(game, battle).map(|heading| {
                (at..=at + pieces).map(|at| self.telling(&heading, at)).fold(f32::MAX, f32::min)
            });
            (next, cost, cost + tellings.reduce(f32::min).unwrap_or(0.0))
        };
        let moves: Vec<_> = self.moves(at, battle).into_iter().map(opening).collect();
        let dearest = moves.iter().fold(5.0_f32, |lowest, it| lowest.min(it.2)) + 1.5;
        for (next, cost, _) in moves.into_iter().filter(|it| it.2 <= dearest) {
            if let Some((battle, act)) = next.in_battle(game, battle) {
                self.play(at, path.plus(cost), &battle, act);
            }
        }
    }

    fn play(&mut self, at: usize, path: Path, battle: &KnownBattle, act: Act) {
        let (game, is_near_end) = (self.sample.game, at + NEAR_END >= self.stretch.units.len());
        let guesses =
            hidden::guesses(game, battle, act, Unknowns { may_draw: is_near_end, may_break: true });
        let mut fainted = Vec::new();
        for (index, guess) in guesses.iter().enumerate() {
            let doubt = if index == 0 { 0.0 } else { 0.5 };
            fainted.extend(self.each_way(at, path.plus(doubt), guess, (act, &Forcing::default())));
        }
        let mut soon =
            self.stretch.units[at + 1..].iter().take(REACH / 2).flat_map(Unit::creatures);
        let is_new = |id| Side::BOTH.iter().all(|&side| battle.creatures()[side] != id);
        let may_faint =
            is_near_end || (battle.has_teams() || self.sample.hides_benches()) && soon.any(is_new);
        for side in Side::BOTH {
            for (hp, may_be) in [(LOOSE_HP, fainted.contains(&side)), (1, may_faint)] {
                let hps = BySide::from_fn(|of| (of == side).then_some(hp));
                let play = (act, &Forcing { hp: hps, ..Forcing::default() });
                if may_be {
                    self.each_way(at, path.plus(2.0), &guesses[0], play);
                }
            }
        }
    }

    /// Goes on from each way that an action can go, and returns the sides that can faint in it.
    fn each_way(&mut self, at: usize, path: Path, before: &KnownBattle, play: Play) -> Set<Side> {
        let (game, hides_benches) = (self.sample.game, self.sample.hides_benches());
        let must_faint = Side::BOTH.iter().any(|&side| play.1.hp[side] == Some(1));
        let (mut ways, mut heard) = (0..ROLLS * OUTCOMES, 0);
        let mut visit = |_, after: &mut KnownBattle, events: &[Event]| {
            let is_worth_it = self.is_worth_hearing(at, events);
            heard += usize::from(is_worth_it);
            if is_worth_it && (!must_faint || loser(after).is_some()) {
                let doubt = if after.ending() == Some(Ending::Draw) { 1.0 } else { 0.0 };
                self.go_on(at, path.plus(doubt), after.clone(), events);
            }
            go_on_if(heard < OUTCOMES && ways.next().is_some())
        };
        let mut fainted = Set::default();
        _ = before.each_way(game, play, &mut |chance, after, events| {
            fainted.extend(loser(after));
            visit(chance, after, events)
        });
        for &side in fainted.iter().filter(|_| hides_benches) {
            _ = before.each_spared_way(game, &[side], play, &mut visit);
        }
        fainted
    }

    /// Of the damage rolls, only the middle one is heard, and those whose figure is in sight.
    fn is_worth_hearing(&self, at: usize, events: &[Event]) -> bool {
        let DamageRoll { low, high } = self.sample.game.settings().damage_roll;
        let blow = events.iter().find_map(|event| match *event {
            Event::Damaged { amount, sum: Some(sum), .. } => Some((amount, sum.roll)),
            _ => None,
        });
        let Some((amount, roll)) = blow.filter(|_| low < high) else { return true };
        let mut fills = self.stretch.units[at..].iter().take(REACH / 2).flat_map(|it| &it.fills);
        [Fraction::percents(low.midpoint(high).into()), Fraction::ONE].contains(&roll)
            || fills.any(|fill| fill.meaning == Meaning::Number(amount.into()))
    }

    /// Lays an action's sayings along the pieces from `from` on, and keeps each way that it can end.
    fn go_on(&mut self, from: usize, path: Path, mut after: KnownBattle, events: &[Event]) {
        let mut sayings = Vec::with_capacity(8);
        Saying::each_before(self.sample.game, events, &after, |saying| sayings.push(saying));
        sayings.truncate(2 * REACH);
        let units = &self.stretch.units[from..];
        let reach = units.len().min(REACH).min(sayings.len() + 5);
        // For each number of sayings and of pieces: the lowest cost, and the step that gives it.
        let mut table = vec![[(f32::INFINITY, (0, 0)); REACH + 1]; sayings.len() + 1];
        table[0][0].0 = path.cost;
        for (said, saying) in sayings.iter().enumerate() {
            let silence = self.silence(saying.topic);
            let lowest = table[said].iter().fold(f32::INFINITY, |lowest, cell| lowest.min(cell.0));
            for taken in 0..=reach {
                let so_far = table[said][taken].0;
                let mut step = |(more_said, more_taken): (usize, usize), cost: f32| {
                    let cell = &mut table[said + more_said][taken + more_taken];
                    if so_far + cost < cell.0 {
                        *cell = (so_far + cost, (more_said, more_taken));
                    }
                };
                if so_far > lowest + 2.5 * WIDTH {
                    continue;
                }
                // A log may stop anywhere.
                step((1, 0), if taken == units.len() { silence.min(1.0) } else { silence });
                if taken < reach {
                    step((1, 1), self.telling(saying, from + taken));
                    // Of two lines that could tell it, the first does.
                    step((0, 1), self.skip(units[taken].shape) + 0.1);
                }
            }
        }
        hidden::settle(&mut after);
        for end in 1..=reach {
            let (cost, last) = (table[sayings.len()][end].0, Some(self.trail.len()));
            if !cost.is_finite() || !self.keep(from + end, &after, Path { cost, last }) {
                continue;
            }
            let (mut said, mut taken, mut told) = (sayings.len(), end, Vec::new());
            while said > 0 {
                let (more_said, more_taken) = table[said][taken].1;
                (said, taken) = (said - more_said, taken - more_taken);
                let piece = (more_taken > 0).then_some(from + taken);
                told.extend((more_said > 0).then(|| (sayings[said], piece)));
            }
            told.reverse();
            self.trail.push((path.last, told));
        }
    }

    /// Returns whether the battle is among the likeliest at that piece.
    fn keep(&mut self, at: usize, battle: &KnownBattle, path: Path) -> bool {
        let beam = &mut self.beams[at];
        let place = beam.partition_point(|(_, other)| other.cost <= path.cost);
        let is_beaten =
            |(other, its): &(KnownBattle, Path)| other == battle || its.cost + WIDTH < path.cost;
        if place >= BEAM || beam[..place].iter().any(is_beaten) {
            return false;
        }
        beam.retain(|(other, its)| other != battle && its.cost <= path.cost + WIDTH);
        beam.insert(place, (battle.clone(), path));
        beam.truncate(BEAM);
        true
    }
}

/// The side whose fighter has just fainted.
fn loser(battle: &KnownBattle) -> Option<Side> {
    let replacing = battle.to_act().filter(|_| battle.is_replacing());
    replacing.or_else(|| Some(battle.ending()?.winner()?.other()))
}
