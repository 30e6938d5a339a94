//! The likely ways that actions can go, for a bot that cannot afford them all.

use mokepon_rules::game::{CreatureId, Fraction, Game, Hooks, ItemId, SkillId, Stat, TerrainId};

use super::inventory::Holding;
use super::outcomes::WalkingDice;
use super::viewpoint::Viewpoint;
use super::{Action, Battle, BySide, DamageSum, Fighter, Lineup, Phase, Side};

/// One likely way for a battle to go on, which a bot plays as far as it likes.
#[doc(hidden)]
pub struct Rehearsal<'a> {
    pub battle: &'a mut Battle,
    /// The [work](Battle::act_and_weigh) of its actions so far.
    pub work: u32,
    dice: &'a mut WalkingDice,
}

impl Rehearsal<'_> {
    /// Takes a legal action of `side`, which must be the side to act, or else a pass.
    #[inline]
    pub fn act(&mut self, game: &Game, side: Side, action: Action) {
        self.work += self.battle.act_one_way(game, side, action, self.dice);
    }

    /// How likely the rolls so far were.
    #[inline]
    pub fn probability(&self) -> f32 {
        self.dice.probability as f32
    }

    /// Hides what `side` has spent: it has all its energy, and of its items a new tool in hand.
    #[inline]
    pub fn refund(&mut self, side: Side) {
        let fighter = &mut self.battle.fighters[side];
        fighter.stats[Stat::Energy] = fighter.max_energy;
        if self.battle.has_items(side) {
            let tool = self.battle.tool(side);
            self.battle.hold_only(side, tool, None);
        }
    }
}

impl Battle {
    /// Takes some legal actions in a row in `scratch`, and shows `visit` each likely outcome, with its
    /// probability and its work. The probabilities add up to 1.
    #[inline]
    #[doc(hidden)]
    pub fn visit_likely(
        &self,
        game: &Game,
        actions: &[Action],
        forks: u32,
        scratch: &mut Self,
        mut visit: impl FnMut(f32, &Self, u32),
    ) {
        self.play_likely(forks, scratch, |way| {
            for &action in actions {
                if let Some(side) = way.battle.to_act() {
                    way.act(game, side, action);
                }
            }
            visit(way.probability(), way.battle, way.work);
        });
    }

    /// Has `play` go on from here in `scratch`, once for each likely way. A way forks at no more than
    /// `forks` chances. `play` must go by what it sees alone, and the probabilities then add up to 1.
    #[inline]
    #[doc(hidden)]
    pub fn play_likely(
        &self,
        forks: u32,
        scratch: &mut Self,
        mut play: impl FnMut(&mut Rehearsal),
    ) {
        each_likely(forks, |dice| {
            scratch.clone_from(self);
            play(&mut Rehearsal { battle: scratch, work: 0, dice });
        });
    }

    /// Whether both sides could pass for ever, with no harm done and a skill always open to each.
    #[inline]
    #[doc(hidden)]
    pub fn is_at_rest(&self, game: &Game) -> bool {
        let is_idle = |side| {
            !self.fighters[side].has(Hooks::UNPROMPTED)
                && !self.skills_open_to(game, side).is_empty()
        };
        // What a skill requires or costs may change with time.
        !game.hooks.contains(Hooks::SIFTS_SKILLS) && is_idle(Side::Player) && is_idle(Side::Enemy)
    }

    /// Makes this [ring](Self::ring) a fight between two members of `battle`, each with the hp and the
    /// energy given. The first is of `side`, and is to act at a turn's start. The only items are its
    /// tool in hand and `item`, which takes that one's place if it is a tool.
    #[inline(always)]
    #[doc(hidden)]
    pub fn pair_off(
        &mut self,
        game: &Game,
        battle: &Self,
        side: Side,
        members: [(&Fighter, [u16; 2]); 2],
        item: Option<ItemId>,
    ) {
        // A new part of a battle must be copied here, if it bears on what an action does.
        let Self {
            terrain,
            fighters: _,
            inventory: _,
            extras: _,
            phase: _,
            turn: _,
            max_turns: _,
            time: _,
        } = battle;
        for (of, (source, pools)) in [side, side.other()].into_iter().zip(members) {
            let fighter = &mut self.fighters[of];
            fighter.clone_from(source);
            [fighter.stats[Stat::Hp], fighter.stats[Stat::Energy]] = pools;
            fighter.cooldown = 0;
            if self.has_items(of) {
                self.hold_only(of, None, None);
            }
        }
        (self.terrain, self.phase, self.max_turns) = (*terrain, Phase::ToAct(side), u32::MAX);
        match item {
            Some(tool) if game[tool].tool().is_some() => self.hold_only(side, item, None),
            _ if battle.has_items(side) => self.hold_only(side, battle.tool(side), item),
            _ => {}
        }
    }

    fn hold_only(&mut self, side: Side, tool: Option<ItemId>, other: Option<ItemId>) {
        let holdings = &mut self.inventory_mut(side).holdings;
        holdings.clear();
        let is_in_order = tool.map(ItemId::index) <= other.map(ItemId::index);
        for item in if is_in_order { [tool, other] } else { [other, tool] }.into_iter().flatten() {
            holdings.push(Holding { item, count: 1, wear: 0, in_hand: Some(item) == tool });
        }
    }

    /// What the damage and the chance to hit are in proportion to, from one member of this battle to
    /// one of the other side. Neither is 0.
    #[inline]
    #[doc(hidden)]
    pub fn force(&self, game: &Game, side: Side, user: &Fighter, target: &Fighter) -> [f32; 2] {
        let (own, foe) = ((side, user), (side.other(), target));
        let (sum, chance) = if game.is_elaborate() {
            let view = Viewpoint { own, foe, ..self.viewpoint(game, side, None) };
            (view.damage_sum(game.formulas.damage.map(|it| view.value(it))), view.hit_chance(None))
        } else {
            (
                user.damage_sum(game, target, Fraction::ONE),
                user.hit_chance(game, target, Fraction::ONE),
            )
        };
        let DamageSum { strength, defence, formula, dealt, taken, .. } = sum;
        let classic = (f32::from(strength), f32::from(defence));
        let (above, below) = formula.map_or(classic, |it| (it.0.max(0) as f32, it.1.get() as f32));
        let above = above * dealt.numerator() as f32 * taken.numerator() as f32;
        let below = below * dealt.denominator() as f32 * taken.denominator() as f32;
        let (hits, tries) = chance.odds();
        [above / below + 1e-6, hits as f32 / tries as f32 + 1e-6]
    }

    /// Two fresh creatures with no items, for the first to [`spar`](Self::spar) with the second.
    #[doc(hidden)]
    pub fn ring(game: &Game, [player, enemy]: [CreatureId; 2], terrain: TerrainId) -> Self {
        Self::lined_up(game, &Lineup::pair(BySide { player, enemy }, terrain), 1)
    }

    /// Has the player use a skill with just the energy for it, if it can have that much. `visit` is
    /// shown each likely outcome: its probability, the hp that it took and the energy that it spent.
    #[doc(hidden)]
    pub fn spar(&self, game: &Game, skill: SkillId, mut visit: impl FnMut(f32, u16, i32)) {
        let mut start = self.clone();
        let energy = game[skill].cost.try_into().unwrap_or(0);
        if energy > start.fighters.player.energy() {
            return;
        }
        start.fighters.player.stats[Stat::Energy] = energy;
        each_likely(4, |dice| {
            let mut battle = start.clone();
            battle.perform_one_way(game, Action::Skill(skill), dice);
            let BySide { player, enemy } = &battle.fighters;
            let spent = i32::from(energy) - i32::from(player.energy());
            visit(dice.probability as f32, start.fighters.enemy.hp() - enemy.hp(), spent);
        });
    }
}

#[inline(always)]
fn each_likely(forks: u32, mut play: impl FnMut(&mut WalkingDice)) {
    let mut dice = WalkingDice::new(false);
    dice.most_forks = Some(forks);
    loop {
        play(&mut dice);
        if !dice.advance() {
            return;
        }
    }
}
