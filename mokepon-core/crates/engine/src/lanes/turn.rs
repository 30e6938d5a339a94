//! One turn in every lane at once.

use fearless_simd::Simd;
use mokepon_rules::game::{Stat, Stats};
use mokepon_rules::limits;

use super::formula::Formula;
use super::lingering::Lingerer;
use super::numbers::{Modified, Rules};
use super::op::{FIRST_TIMER, LaneRegisters, Place, QUEUE, QUEUE_END, REGISTERS, Source};
use super::program::{COST_SHIFT, Fall, Field, MOST_WORDS, Program, Rise, Stage};
use super::rules::DEAREST;
use super::wide::{Ints, Mask};
use crate::battle::{BySide, Ending, Side};

/// If the player faints, if the enemy does, and at the turn limit.
const ENDINGS: [Ending; 3] = [Ending::Loss, Ending::Win, Ending::Draw];
const DRAWN: i32 = 3;

const OWN: Place = Place::new(false, 0);

/// Where one of a side's own registers is.
#[inline(always)]
const fn at(side: Side, register: usize) -> usize {
    OWN.beside(register).index(side)
}

/// The two fighters in each lane.
pub(super) struct Battles<'r, S: Simd> {
    rules: &'r Rules,
    simd: S,
    now: LaneRegisters<S>,
    most: LaneRegisters<S>,
    menus: BySide<Vec<Ints<S>>>,
    /// The words of the ops that are being followed.
    words: [Ints<S>; MOST_WORDS],
    /// For each slot of a menu, the affordable skills before it.
    before: [Ints<S>; limits::LIST],
    /// 0 while a battle goes on, and then 1 more than its ending's place in [`ENDINGS`]. A lane plays
    /// on after that, and the first ending counts.
    ending: Ints<S>,
    turns: Ints<S>,
}

impl<'r, S: Simd> Battles<'r, S> {
    #[inline(always)]
    pub fn new(simd: S, rules: &'r Rules) -> Self {
        let (zero, one) = (Ints::splat(simd, 0), Ints::splat(simd, 1));
        let mut most = [one; _];
        for (register, &cap) in most.iter_mut().zip(rules.caps.iter().cycle()) {
            *register = Ints::splat(simd, cap);
        }
        let menu = vec![zero; rules.menus.length];
        let menus = BySide { player: menu.clone(), enemy: menu };
        Self {
            rules,
            simd,
            now: std::array::from_fn(|register| if register < 2 * REGISTERS { one } else { zero }),
            most,
            menus,
            words: [zero; _],
            before: [zero; _],
            ending: Ints::splat(simd, DRAWN),
            turns: zero,
        }
    }

    #[inline(always)]
    pub fn playing(&self) -> Mask<S> {
        self.ending.equals(0)
    }

    /// The ending and the turns of a battle that is over.
    #[inline(always)]
    pub fn result(&self, lane: usize) -> (Ending, u32) {
        (ENDINGS[(self.ending[lane] - 1) as usize], self.turns[lane].cast_unsigned())
    }

    #[inline(always)]
    pub fn seat(&mut self, lane: usize, side: Side, stats: Stats, menu: &[i32]) {
        for stat in Stat::ALL {
            self.now[at(side, stat as usize)][lane] = stats[stat].into();
            if stat.is_pool() {
                self.most[at(side, stat as usize)][lane] = stats[stat].into();
            }
        }
        for (slot, &word) in self.menus[side].iter_mut().zip(menu) {
            slot[lane] = word;
            // Or the compiler turns these stores into a scatter, which is slower.
            std::hint::black_box(());
        }
    }

    /// Starts the battles of the fighters that have been seated in these lanes.
    #[inline(always)]
    pub fn start(&mut self, lanes: Mask<S>) {
        (self.ending, self.turns) = (lanes.select(0, self.ending), lanes.select(0, self.turns));
        let first = if self.rules.lingering.entry_bits == 0 { FIRST_TIMER } else { QUEUE };
        for side in Side::BOTH {
            for register in first..FIRST_TIMER + self.rules.has_bits.len() {
                let empty = i32::from(register == QUEUE_END);
                self.now[at(side, register)] = lanes.select(empty, self.now[at(side, register)]);
            }
        }
    }

    /// Takes each side's choice word and roll word.
    #[inline(always)]
    pub fn play_turn(
        &mut self,
        [choice, roll, enemy_choice, enemy_roll]: &[Ints<S>; 4],
        turn_limit: i32,
    ) {
        self.turns = self.turns - self.playing().select(-1, 0);
        self.act(Side::Player, choice, roll);
        self.act(Side::Enemy, enemy_choice, enemy_roll);
        if self.rules.lingering.entry_bits == 0 {
            self.linger_at_once(Side::Enemy);
            self.linger_at_once(Side::Player);
        } else {
            for side in [Side::Enemy, Side::Player] {
                self.linger_in_order(side);
            }
        }
        for (register, &has_bits) in (FIRST_TIMER..).zip(&self.rules.has_bits) {
            for side in Side::BOTH {
                let timer = &mut self.now[at(side, register)];
                *timer = if has_bits { *timer >> 1 } else { (*timer - 1).max(0) };
            }
        }
        self.end_where_zero(self.turns - turn_limit, DRAWN);
    }

    #[inline(always)]
    fn end_where_zero(&mut self, number: Ints<S>, ending: i32) {
        self.ending = (number | self.ending).equals(0).select(ending, self.ending);
    }

    #[inline(always)]
    fn act(&mut self, side: Side, choice: &Ints<S>, roll: &Ints<S>) {
        let Rules { menus, sight, hit, .. } = self.rules;
        self.choose(side, choice);
        let energy = at(side, Stat::Energy as usize);
        self.now[energy] =
            (self.now[energy] - (self.words[0] >> COST_SHIFT)).min(self.most[energy]);

        let (aim, tries) = if let Some(formula) = hit {
            let [above, below] = self.work_out(formula, side, Field::default());
            (above.min(below), below)
        } else {
            let accuracy = self.now[at(side, Stat::Accuracy as usize)];
            let dodge = self.now[at(side.other(), Stat::Dodge as usize)];
            (accuracy * accuracy, accuracy * accuracy + dodge * dodge)
        };
        let skill = self.read(menus.aim);
        let rolled = roll.one_of(tries * (sight.usual * menus.sure_aim));
        let lands =
            rolled.is_below(self.modified(aim * (skill - 1), sight, OWN, side)) | skill.equals(0);
        self.follow(&menus.program, side, lands, Some(roll), None);
    }

    /// Takes the words of the random policy's skill, or 0 for a pass.
    #[inline(always)]
    fn choose(&mut self, side: Side, choice: &Ints<S>) {
        let (mut menu, slots) = (self.menus[side].as_slice(), self.rules.menus.slots);
        let too_dear = (self.now[at(side, Stat::Energy as usize)].min(DEAREST) + 1) << COST_SHIFT;
        let mut affordable = Ints::splat(self.simd, 0);
        for (before, skill) in self.before.iter_mut().zip(&menu[..slots]) {
            *before = affordable;
            affordable = affordable - skill.is_below(too_dear).select(-1, 0);
        }
        // The pick is the last slot with just so many affordable skills before it.
        let pick = choice.one_of(affordable).min(affordable - 1);
        for word in &mut self.words[..self.rules.menus.program.words()] {
            let mut chosen = Ints::splat(self.simd, 0);
            for (before, &skill) in self.before.iter().zip(&menu[..slots]) {
                chosen = before.equals(pick).select(skill, chosen);
            }
            (*word, menu) = (chosen, &menu[slots..]);
        }
    }

    #[inline(always)]
    fn linger_at_once(&mut self, side: Side) {
        for effect in &self.rules.lingering.effects {
            let timer = self.now[at(side, effect.timer)];
            // A number less all its halvings is the count of its bits.
            let mut instances = if effect.has_bits { timer } else { timer.min(1) };
            for halvings in 1..effect.instances {
                instances = instances - (timer >> halvings);
            }
            self.take_words_of(effect);
            self.follow(
                &effect.program,
                side,
                Mask::from_bits(self.simd, u64::MAX),
                None,
                Some(instances),
            );
        }
    }

    /// Goes through the queue, and leaves in it the instances that outlast the turn.
    #[inline(always)]
    fn linger_in_order(&mut self, side: Side) {
        let (effects, bits) = (&self.rules.lingering.effects, self.rules.lingering.entry_bits);
        // A bit for each effect whose oldest instance is in its last turn.
        let mut ending = Ints::splat(self.simd, 0);
        for (number, effect) in effects.iter().enumerate() {
            let timer = self.now[at(side, effect.timer)];
            let is_last = if effect.has_bits { timer & 1 } else { timer }.equals(1);
            ending = is_last.select(ending | 1 << number, ending);
        }
        // A lane with no battle may hold anything, but its bits run out too.
        let mut waiting = self.now[at(side, QUEUE)] & i32::MAX;
        self.now[at(side, QUEUE)] = Ints::splat(self.simd, 0);
        self.now[at(side, QUEUE_END)] = Ints::splat(self.simd, 1);
        while (!waiting.equals(0)).bits() != 0 {
            for (number, effect) in effects.iter().enumerate() {
                let is_due = (waiting & ((1 << bits) - 1)).equals(number as i32 + 1);
                if is_due.bits() != 0 {
                    self.take_words_of(effect);
                    self.follow(&effect.program, side, is_due, None, None);
                    self.enqueue(is_due & (ending & 1 << number).equals(0), OWN, side, number);
                    ending = is_due.select(ending & !(1 << number), ending);
                }
            }
            waiting = waiting >> bits;
        }
    }

    #[inline(always)]
    fn take_words_of(&mut self, effect: &Lingerer) {
        for (word, &bits) in self.words.iter_mut().zip(&effect.words[..effect.program.words()]) {
            *word = Ints::splat(self.simd, bits);
        }
    }

    /// Adds an instance of a lingering effect to the queue of the fighter that has `place`.
    #[inline(always)]
    fn enqueue(&mut self, lanes: Mask<S>, place: Place, side: Side, effect: usize) {
        let (queue, end) = (place.beside(QUEUE).index(side), place.beside(QUEUE_END).index(side));
        self.now[queue] = self.now[queue] + lanes.select(self.now[end] * (effect as i32 + 1), 0);
        self.now[end] =
            lanes.select(self.now[end] << self.rules.lingering.entry_bits, self.now[end]);
    }

    /// Does what `words` say for `side` in these lanes, perhaps so many times over.
    #[inline(always)]
    fn follow(
        &mut self,
        program: &Program,
        side: Side,
        lanes: Mask<S>,
        roll: Option<&Ints<S>>,
        times: Option<Ints<S>>,
    ) {
        let mut dealt = Ints::splat(self.simd, 0);
        for stage in &program.stages {
            let mut amount = self.amount(stage, side, dealt);
            if let Some(roll) = roll
                && stage.ways.mask != 0
            {
                amount = amount + roll.one_of(self.read(stage.ways));
            }
            if let Some(times) = times {
                // No more than any register holds, so that many instances cannot overflow.
                amount = amount.min(i32::from(limits::AMOUNT)) * times;
            }
            let choice = match stage.choice.mask {
                0 => lanes.select(0, -1),
                _ => lanes.select(self.read(stage.choice), -1),
            };
            if roll.is_some() && self.rules.lingering.entry_bits > 0 {
                self.enqueue_new(stage, side, choice, amount);
            }
            for &Rise { code, place } in &stage.clears {
                self.now[place.index(side)] =
                    choice.equals(code).select(0, self.now[place.index(side)]);
            }
            for &Rise { code, place } in &stage.rises {
                let (now, most) = (&mut self.now[place.index(side)], self.most[place.index(side)]);
                *now = (*now + choice.equals(code).select(amount, 0)).min(most);
            }
            for &Fall { code, place, floor, harms } in &stage.falls {
                let (now, taken) =
                    (&mut self.now[place.index(side)], choice.equals(code).select(amount, 0));
                *now = (*now - taken).max(floor);
                if harms {
                    let (hp, target) = (*now, place.index(side) / REGISTERS);
                    self.end_where_zero(hp, target as i32 + 1);
                    dealt = dealt + taken;
                }
            }
        }
    }

    /// Queues the instances that a stage is about to make.
    #[inline(always)]
    fn enqueue_new(&mut self, stage: &Stage, side: Side, choice: Ints<S>, amount: Ints<S>) {
        for &Rise { code, place } in &stage.rises {
            let effects = &self.rules.lingering.effects;
            if let Some(number) = effects.iter().position(|it| it.timer == place.register()) {
                let merged =
                    self.now[place.index(side)] & if effects[number].has_bits { 0 } else { -1 };
                self.enqueue(
                    choice.equals(code) & !amount.equals(0) & merged.equals(0),
                    place,
                    side,
                    number,
                );
            }
        }
    }

    #[inline(always)]
    fn amount(&mut self, stage: &Stage, side: Side, dealt: Ints<S>) -> Ints<S> {
        let (number, one) = (self.read(stage.number), Ints::splat(self.simd, 1));
        let (above, below) = match stage.source {
            Source::One => return number,
            Source::Blow(strength, defence) => {
                let [force, guard] = match &self.rules.damage {
                    None => [self.now[strength.index(side)], self.now[defence.index(side)]],
                    Some(formula) => {
                        let dealer = if strength.is_of_foe() { side.other() } else { side };
                        self.work_out(formula, dealer, stage.power)
                    }
                };
                let force = self.modified(force, &self.rules.dealt, strength, side);
                (self.modified(force, &self.rules.taken, defence, side), guard)
            }
            Source::Now(place) => (self.now[place.index(side)], one),
            Source::Most(place) => (self.most[place.index(side)], one),
            Source::Dealt => (dealt, one),
        };
        let quotient = above.scaled(number, below, stage.float_divisor);
        if !stage.is_rough {
            return quotient;
        }
        // The products may wrap, but their difference is small.
        let below = below * stage.divisor;
        let left = above * number - quotient * below;
        left.is_below(0).select(quotient - 1, left.is_below(below).select(quotient, quotient + 1))
    }

    /// One copy serves all its callers, which is sooner compiled.
    #[inline(never)]
    fn work_out(&mut self, formula: &Formula, side: Side, power: Field) -> [Ints<S>; 2] {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let power = self.read(power);
                formula.work_out(self.simd, (&mut self.now, &self.most), side, power)
            },
        )
    }

    /// `number` times a factor of the fighter that has `place`.
    #[inline(always)]
    fn modified(&self, number: Ints<S>, factor: &Modified, place: Place, side: Side) -> Ints<S> {
        if factor.by_timer.is_empty() {
            return number;
        }
        let mut value = Ints::splat(self.simd, factor.usual);
        for &(timer, instead) in &factor.by_timer {
            value = self.now[place.beside(timer).index(side)].equals(0).select(value, instead);
        }
        number * value
    }

    #[inline(always)]
    fn read(&self, Field { word, shift, mask }: Field) -> Ints<S> {
        self.words[word % MOST_WORDS] >> shift & mask
    }
}
