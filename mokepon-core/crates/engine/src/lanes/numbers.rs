//! Compiles the covered rules into the few numbers that a lane needs.

use mokepon_rules::game::code::Powers;
use mokepon_rules::game::{FormulaId, Fraction, Game, Stat, Stats};
use mokepon_rules::order::Order;

use super::formula::Formula;
use super::frame;
use super::lingering::Lingering;
use super::menus::Menus;
use super::op::{FIRST_TIMER, Place, REGISTERS, Source};
use super::program::{Extent, common_denominator};
use super::rules::{Ailment, Covered};

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub menus: Menus,
    pub lingering: Lingering,
    /// By the terrain and then the creature, in one list, which is quicker to look up.
    pub stats: Vec<Stats>,
    /// The most that each register can be. A fighter has its own for hp and energy.
    pub caps: [i32; REGISTERS],
    /// For each timer, whether it has a bit for each instance.
    pub has_bits: Vec<bool>,
    pub dealt: Modified,
    pub taken: Modified,
    /// The share of hits that is not missed.
    pub sight: Modified,
    /// These two are absent while they are the classic ones.
    pub damage: Option<Formula>,
    pub hit: Option<Formula>,
}

/// A factor that effects replace, as a count of some fraction.
#[derive(Clone, Debug)]
pub(super) struct Modified {
    pub usual: i32,
    /// By the timer's register. Of the timers that are running, the last here counts.
    pub by_timer: Vec<(usize, i32)>,
}

impl Rules {
    pub fn new(game: &Game) -> Result<Self, String> {
        frame::check(game)?;
        Self::with_numbers(game, &Covered::read(game)?)
    }

    fn with_numbers(
        game: &Game,
        covered @ Covered { ailments, skills }: &Covered,
    ) -> Result<Self, String> {
        let too_much = || "numbers this large or this fine".to_owned();
        let modified = |factors: fn(&Ailment) -> &[Fraction], lowest_counts| {
            let timers = (FIRST_TIMER..).zip(ailments);
            let factors = timers.flat_map(|(at, it)| factors(it).iter().map(move |&by| (at, by)));
            Modified::new(factors.collect(), lowest_counts).ok_or_else(too_much)
        };
        let dealt = modified(|it| &it.damage_dealt, true)?;
        let taken = modified(|it| &it.damage_taken, false)?;
        let sight = modified(|it| &it.sight, true)?;

        let has_bits: Vec<bool> = ailments.iter().map(|ailment| ailment.has_bits).collect();
        let caps = std::array::from_fn(|register| match Stat::ALL.get(register) {
            Some(&stat) => game.settings().stat_caps[stat].into(),
            None => register
                .checked_sub(FIRST_TIMER)
                .and_then(|at| ailments.get(at))
                .map_or(0, |it| it.cap),
        });
        let cap = |place: Place| caps[place.register()] as u64;
        let ops = skills.values().chain(ailments.iter().map(|it| &it.at_turn_end)).flatten();
        let unit = common_denominator(ops.clone().map(|op| op.power)).ok_or_else(too_much)?;
        let most = ops.map(|op| op.power.of(unit)).max().unwrap_or(0);
        let powers = Powers { unit, most: most.try_into().map_err(|_| too_much())? };
        let formula = |id: FormulaId| {
            let name = || game[id].key.clone().unwrap_or_else(too_much);
            Formula::new(game, id, powers).ok_or_else(name)
        };
        let damage = game.formulas.damage.map(formula).transpose()?;
        let hit = game.formulas.hit.map(formula).transpose()?;
        let extent = |source| match source {
            Source::One | Source::Dealt => Extent::up_to(1),
            Source::Now(place) | Source::Most(place) => Extent::up_to(cap(place)),
            Source::Blow(strength, defence) => {
                let [above, below] =
                    damage.as_ref().map_or([strength, defence].map(cap), |it| it.most);
                Extent {
                    above: (above * dealt.highest()).saturating_mul(taken.highest()),
                    below,
                    divisor: dealt.usual as u64 * taken.usual as u64,
                    unit_of_power: unit,
                }
            }
        };
        let menus = Menus::new(game, covered, extent).ok_or_else(too_much)?;
        let lingering = Lingering::new(ailments, damage.as_ref(), extent)?.ok_or_else(too_much)?;

        let squared = |stat: Stat| u128::from(game.settings().stat_caps[stat]).pow(2);
        let classic = squared(Stat::Accuracy) + squared(Stat::Dodge);
        let widest_roll = hit.as_ref().map_or(classic, |it| it.most[1].into())
            * u128::from(sight.highest())
            * menus.sure_aim as u128;
        if widest_roll >= 1 << 31 {
            return Err(too_much());
        }
        let on = |terrain| game.creatures().map(move |creature| game[creature].stats_on(terrain));
        let stats = game.terrains().flat_map(on).collect();
        Ok(Self { menus, lingering, stats, caps, has_bits, dealt, taken, sight, damage, hit })
    }
}

impl Modified {
    fn new(mut factors: Vec<(usize, Fraction)>, lowest_counts: bool) -> Option<Self> {
        factors.order_by(|a, b| if lowest_counts { b.1.cmp(&a.1) } else { a.1.cmp(&b.1) });
        let unit = common_denominator(factors.iter().map(|&(_, factor)| factor))?;
        let count =
            |&(at, factor): &(usize, Fraction)| Some((at, factor.of(unit).try_into().ok()?));
        Some(Self {
            usual: unit.cast_signed(),
            by_timer: factors.iter().map(count).collect::<Option<_>>()?,
        })
    }

    fn highest(&self) -> u64 {
        self.by_timer.iter().map(|&(_, value)| value).fold(self.usual, i32::max) as u64
    }
}
