//! What actions do, found by having the engine play them against a foe that stands idle.

use mokepon_engine::battle::{Action, Battle, BySide, Fighter, Rehearsal, Side};
use mokepon_rules::game::{AnyStat, Game, Price};
use smallvec::SmallVec;

/// How many turns an action is followed for.
const TURNS: u32 = 6;
/// The work after which it is followed no further. Only very busy rules reach it.
const MOST_WORK: u32 = 256;
/// At how many chances it is followed both ways.
const FORKS: u32 = 4;
/// What harm is worth for coming one move later.
const PATIENCE: f32 = 0.95;

/// What an action does on average, beyond what comes of doing nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trial {
    /// The hp that the foe loses at once, and in the turns after.
    pub blow: f32,
    pub later: f32,
    /// What the user gains or loses at once. Energy is all that is in its [`purse`].
    pub healing: f32,
    pub energy: f32,
    /// The chances that the foe falls at once, and that the user does.
    pub fells: f32,
    pub peril: f32,
    /// The user's later actions that it uses up.
    pub delay: f32,
    /// The actions that the user gains on the foe, by holding it or by getting ahead of it.
    pub tempo: f32,
    /// Whether it can change more than hp and energy.
    pub lasts: bool,
    /// The most hp that the foe can lose at once.
    pub most: u16,
    /// The most that the user can lose at once, and the foe in all.
    pub reach: [u16; 2],
    /// The hp that each use takes. An effect is applied once, and takes several turns to do its harm.
    pub pace: f32,
}

/// The trials in one ring: of the item that the side to act can use, or else of its skills.
#[derive(Clone, Debug)]
pub(super) struct Trials {
    pub all: SmallVec<[(Action, Trial); 4]>,
    /// The one of the highest pace that its user is likely to outlive.
    pub hardest: (Action, Trial),
    /// The furthest reach of any.
    pub reach: [u16; 2],
    pub speeds: BySide<u32>,
    pub work: u32,
}

/// How things stand after a move. Each pair is the user's and then the foe's.
#[derive(Clone, Copy, Default, PartialEq)]
struct Moment {
    /// A digest of all but hp and energy.
    rest: u64,
    hp: [u16; 2],
    /// The actions so far in which each had no say.
    bound: [u8; 2],
}

type Course = SmallVec<[Moment; 2 * TURNS as usize]>;

impl Trials {
    #[inline(never)]
    pub fn new(game: &Game, ring: &Battle, scratch: &mut Battle) -> Self {
        let side = ring.to_act().expect("a ring is at a turn's start");
        let (speeds, hp) =
            (ring.speeds(game), [side, side.other()].map(|of| ring.fighter(of).hp()));
        let lead = |speeds: BySide<u32>| f32::from(speeds[side].cmp(&speeds[side.other()]) as i8);
        let (mut idle, mut course, mut idle_energy, mut work) =
            (Course::new(), Course::new(), 0.0, 0);
        let idle_rests = ring.is_at_rest(game);
        ring.play_likely(0, scratch, |way| {
            idle_energy = follow(game, way, (side, Action::Pass), (&[], idle_rests), &mut idle).0;
            work += way.work;
        });
        let item = ring.has_items(side).then(|| ring.legal_actions(game).last()).flatten();
        let item = item.filter(|action| matches!(action, Action::Item(_)));
        let usable = ring.usable_skills(game);
        let skills = usable.iter().filter(|_| item.is_none());
        let (mut all, mut reach) = (SmallVec::new(), [0; 2]);
        let mut hardest = None::<(Action, Trial)>;
        for action in item.into_iter().chain(skills.copied().map(Action::Skill)) {
            let mut it = Trial::default();
            ring.play_likely(FORKS, scratch, |way| {
                let (energy, new_speeds) =
                    follow(game, way, (side, action), (&idle, idle_rests), &mut course);
                let (chance, end) = (way.probability(), course.len() - 1);
                let (first, last, idle_last) =
                    (course[0], course[end], idle[end.min(idle.len() - 1)]);
                let gain =
                    |with: u16, without: u16| chance * (f32::from(with) - f32::from(without));
                let [delay, held] =
                    [0, 1].map(|of| gain(last.bound[of].into(), idle_last.bound[of].into()));
                it.blow -= gain(first.hp[1], idle[0].hp[1]);
                it.later += chance * later(&course, &idle);
                // A faint cuts the turn short, and what the user is spared by that is no cure.
                let spared = if first.hp[1] == 0 { idle[0].hp[0] } else { u16::MAX };
                it.healing += gain(first.hp[0].min(spared), idle[0].hp[0]);
                it.energy += chance * (energy - idle_energy);
                it.fells += if first.hp[1] == 0 { chance } else { 0.0 };
                it.peril += if first.hp[0] == 0 && idle[0].hp[0] > 0 { chance } else { 0.0 };
                it.delay += delay.max(0.0);
                // The first action held only makes up for the one spent. Getting ahead spares the
                // user one blow, and only if the lead lasts, so it counts as half an action.
                it.tempo += (held - chance).max(0.0);
                it.tempo += new_speeds.map_or(0.0, |new| chance * (lead(new) - lead(speeds)) / 4.0);
                it.lasts |= first.rest != idle[0].rest;
                it.most = it.most.max(hp[1].saturating_sub(first.hp[1]));
                it.reach[0] = it.reach[0].max(hp[0].saturating_sub(first.hp[0]));
                it.reach[1] = it.reach[1].max(hp[1].saturating_sub(last.hp[1])).max(it.most);
                work = work.saturating_add(way.work);
            });
            it.pace =
                (it.blow + it.later * (1.0 + 2.0 * it.delay.min(1.0)) / 3.0) / (1.0 + it.delay);
            if it.peril < 0.5 && hardest.is_none_or(|(_, best)| it.pace > best.pace) {
                hardest = Some((action, it));
            }
            reach = [0, 1].map(|of| it.reach[of].max(reach[of]));
            all.push((action, it));
        }
        let hardest = hardest.unwrap_or((Action::Pass, Trial::default()));
        Self { all, hardest, reach, speeds, work }
    }
}

/// What a course takes from the foe after its first move. Harm counts for less the later it comes,
/// so it is worth something to hasten an end that would come anyway.
fn later(course: &[Moment], idle: &[Moment]) -> f32 {
    let hp = |of: &[Moment], at: usize| f32::from(of[at.min(of.len() - 1)].hp[1]);
    let behind = |at| hp(idle, at) - hp(course, at);
    let has_fallen = hp(course, usize::MAX) == 0.0;
    let moves = 1..course.len().max(if has_fallen { idle.len() } else { 0 });
    moves.rfold(0.0, |sum: f32, at| PATIENCE * (sum + behind(at) - behind(at - 1))).max(0.0)
}

/// Takes an action and lets time pass, until nothing more can come of it that does not come in `idle`.
/// Gives the user's purse just after it, and the speeds if they count and may have changed.
#[inline]
fn follow(
    game: &Game,
    way: &mut Rehearsal,
    (side, action): (Side, Action),
    (idle, idle_rests): (&[Moment], bool),
    course: &mut Course,
) -> (f32, Option<BySide<u32>>) {
    let (mut bound, mut speeds) = ([0; 2], None);
    play_move(game, way, (side, Some(action)), &mut bound);
    let energy = purse(game, way.battle.fighter(side));
    course.clear();
    loop {
        way.refund(side);
        let mut rest = 0_u64;
        way.battle.pack(|word| rest = digest(rest, word));
        let now =
            Moment { rest, hp: [side, side.other()].map(|of| way.battle.fighter(of).hp()), bound };
        let is_as_idle = idle.get(course.len()).is_some_and(|it| it.rest == rest);
        let is_settled = course.iter().rev().take(2).any(|&it| it == now);
        if course.is_empty() && !is_as_idle && super::has_speed_clock(game) {
            speeds = Some(way.battle.speeds(game));
        }
        course.push(now);
        let is_spent = way.battle.turn() > TURNS || way.work > MOST_WORK;
        let is_over = way.battle.ending().is_some() || idle_rests && way.battle.is_at_rest(game);
        if is_as_idle || is_settled || is_spent || is_over {
            return (energy, speeds);
        }
        play_move(game, way, (side, None), &mut bound);
    }
}

/// What a fighter has to pay for its skills with.
fn purse(game: &Game, fighter: &Fighter) -> f32 {
    let own =
        game[fighter.creature()].skills.iter().filter_map(|&skill| match game[skill].price? {
            Price { stat: AnyStat::Own(stat), .. } => Some(fighter.own_stat(game, stat) as f32),
            Price { stat: AnyStat::Classic(_) | AnyStat::Uses, .. } => None,
        });
    f32::from(fighter.energy()) + own.sum::<f32>()
}

/// Plays one action, or under the speed clock one of each side's. Apart from `first` they are passes,
/// unless an effect forces a skill on `side`, as in the second turn of a skill that takes two.
#[inline]
pub(super) fn play_move(
    game: &Game,
    way: &mut Rehearsal,
    (side, mut first): (Side, Option<Action>),
    bound: &mut [u8; 2],
) {
    while let Some(actor) = way.battle.to_act() {
        let action = first.take().unwrap_or_else(|| {
            let is_forced = actor == side && way.battle.fighter(actor).forced_skill(game).is_some();
            let forced = match *way.battle.usable_skills(game) {
                [] => Some(Action::Pass),
                [only] if is_forced => Some(Action::Skill(only)),
                _ => None,
            };
            bound[usize::from(actor != side)] += u8::from(forced.is_some());
            forced.unwrap_or(Action::Pass)
        });
        way.act(game, actor, action);
        if matches!(action, Action::Item(_)) {
            first = Some(Action::Pass);
        } else if !way.battle.has_waiting_choice() {
            return;
        }
    }
}

/// Adds a word to a hash that is the same on every machine.
#[inline]
pub(super) fn digest(sum: u64, word: u64) -> u64 {
    (sum.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
