//! What a side is shown of a battle. Nothing here can reach the dice or a choice that waits.

use mokepon_engine::battle::{Battle, Fighter, Inventory, Side};
use mokepon_rules::game::{
    Clock, Countdown, EffectId, Game, Holder, Hooks, OwnStat, Stat, TeamPlace,
};
use mokepon_rules::limits;

use super::writer::{Dotted, Scale, Writer};
use crate::play::speed_counts;

const POINTS: Scale = Scale::new(100.0, limits::AMOUNT as f32);
const ENERGY: Scale = Scale::new(10.0, limits::STAT as f32);
const STAT: Scale = Scale::new(100.0, limits::STAT as f32);
const SPEED: Scale = Scale::new(100.0, limits::SPEED as f32);
const TIME: Scale = Scale::new(1000.0, u16::MAX as f32);
const TURN: Scale = Scale::new(100.0, limits::TURNS as f32);
const INSTANCES: Scale = Scale::new(1.0, limits::INSTANCES as f32);
const ITEMS: Scale = Scale::new(1.0, limits::ITEM_COUNT as f32);
const WEAR: Scale = Scale::new(100.0, u16::MAX as f32);
const COUNT: Scale = Scale::new(10.0, u16::MAX as f32);

/// Which features a game needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct FeatureSet {
    pub team_size: usize,
    has_tools: bool,
    has_speed: bool,
}

impl FeatureSet {
    pub fn new(game: &Game, team_size: usize) -> Self {
        let has_tools = game.items().any(|item| game[item].tool().is_some());
        Self { team_size, has_tools, has_speed: speed_counts(game) }
    }

    #[inline]
    pub fn write(self, out: &mut impl Writer, game: &Game, battle: &Battle, own: Side) {
        let is_to_act = battle.to_act() == Some(own);
        out.flag("is_player", own == Side::Player);
        out.number("turn", TURN, battle.turn() as f32);
        if self.team_size > 1 {
            out.flag("replacing", is_to_act && battle.is_replacing());
        }
        if game.settings().clock == Clock::Speed {
            out.flag("choosing_again", is_to_act && battle.is_choosing_again());
        }
        let terrains = game.terrains().map(|id| &*game[id].name);
        out.flags("terrain", terrains, [battle.terrain().index()]);

        for (whose, side) in [("own", own), ("foe", own.other())] {
            out.section(whose);
            fighter(out, game, battle, (side, battle.fighter(side)), self.has_speed);
            if game.is_elaborate() {
                own_stats(out, game, battle, battle.fighter(side), |it| it != Holder::Fighter);
            }
            self.inventory(out, game, battle.inventory(side));
            for place in (0..self.team_size).filter(|_| self.team_size > 1).map(TeamPlace::at) {
                out.section(Dotted(whose, Dotted("member", place)));
                let member = battle.member(side, place);
                out.part(member.is_some(), |out| {
                    out.flag("fighting", place == battle.place(side));
                    let shown = (side, member.unwrap_or(battle.fighter(side)));
                    fighter(out, game, battle, shown, self.has_speed);
                });
            }
        }
    }

    #[inline(always)]
    fn inventory(self, out: &mut impl Writer, game: &Game, inventory: &Inventory) {
        let names = |what, scale| {
            game.items().map(move |id| (Dotted("item", Dotted(&game[id].key, what)), scale))
        };
        let held = || game.items().take_while(|_| !inventory.is_empty());
        out.each(
            names("count", ITEMS),
            held().map(|id| (id.index(), ITEMS, inventory.count(id).into())),
        );
        if self.has_tools {
            out.each(
                names("wear", WEAR),
                held().map(|id| (id.index(), WEAR, inventory.wear(id).into())),
            );
            let in_hand = inventory.equipped().map(|id| (id.index(), Scale::SHARE, 1.0));
            out.each(names("in_hand", Scale::SHARE), in_hand);
        }
    }
}

#[inline(always)]
fn fighter(
    out: &mut impl Writer,
    game: &Game,
    battle: &Battle,
    (side, fighter): (Side, &Fighter),
    has_speed: bool,
) {
    let (creature, stats) = (&game[fighter.creature()], fighter.stats());
    let share = |stat| f32::from(stats[stat]) / f32::from(fighter.max(game, stat).max(1));
    out.number("hp_share", Scale::SHARE, share(Stat::Hp));
    out.number("hp", POINTS, fighter.hp().into());
    out.number("max_hp", POINTS, fighter.max(game, Stat::Hp).into());
    out.number("energy", ENERGY, fighter.energy().into());
    out.number("max_energy", ENERGY, fighter.max(game, Stat::Energy).into());
    out.number("strength", STAT, stats[Stat::Strength].into());
    out.number("accuracy", STAT, stats[Stat::Accuracy].into());
    out.number("defence", STAT, stats[Stat::Defence].into());
    out.number("dodge", STAT, stats[Stat::Dodge].into());
    if game.hooks.contains(Hooks::BLOCK) {
        out.number("block", POINTS, fighter.block().into());
    }
    if has_speed {
        out.number("speed", SPEED, battle.speed_of(game, side, fighter) as f32);
    }
    if game.settings().clock == Clock::Cooldown {
        out.number("interval", TIME, creature.interval.into());
        out.number("cooldown", TIME, fighter.cooldown().into());
    }
    if game.is_elaborate() {
        own_stats(out, game, battle, fighter, |holder| holder == Holder::Fighter);
        skill_counts(out, game, fighter);
    }
    let (types, skills) = (game.types(), game.skills());
    out.flags("type", types.map(|id| &*game[id].name), creature.types.iter().map(|id| id.index()));
    out.flags(
        "skill",
        skills.map(|id| &*game[id].key),
        creature.skills.iter().map(|id| id.index()),
    );

    let name = |id: EffectId, what| Dotted("effect", Dotted(&game[id].key, what));
    let effects = || fighter.effects().iter().map(|it| (it.effect, f32::from(it.amount)));
    out.each(
        game.effects().map(|id| (name(id, "count"), INSTANCES)),
        effects().map(|(id, _)| (id.index(), INSTANCES, 1.0)),
    );
    out.each(
        game.effects().map(|id| (name(id, "amount"), amount(game, id))),
        effects().map(|(id, sum)| (id.index(), amount(game, id), sum)),
    );
}

/// The stats that the data makes, of some holders.
fn own_stats(
    out: &mut impl Writer,
    game: &Game,
    battle: &Battle,
    fighter: &Fighter,
    is_wanted: fn(Holder) -> bool,
) {
    for stat in game.made_stats().filter(|&stat| is_wanted(game[stat].holder)) {
        let &OwnStat { ref name, min, max, is_pool, .. } = &game[stat];
        let unit = if min.abs().max(max.abs()) <= 10 { 10.0 } else { 100.0 };
        // An empty place in a team is all zeros, and a space needs some width.
        let scale = Scale { unit, least: min.min(0) as f32, most: max.max(1) as f32 };
        out.number(Dotted("stat", name), scale, fighter.own_stat(game, stat) as f32);
        if is_pool {
            let most = battle.own_max(game, fighter, stat);
            out.number(Dotted("stat", Dotted(name, "max")), scale, most as f32);
        }
    }
}

fn skill_counts(out: &mut impl Writer, game: &Game, fighter: &Fighter) {
    for id in game.skills().filter(|&id| game[id].is_counted()) {
        let (skill, count) = (&game[id], fighter.count_of(game, id));
        let name = |what| Dotted("skill", Dotted(&skill.key, what));
        if skill.uses.is_some() {
            out.number(name("uses"), COUNT, count.and_then(|it| it.uses).unwrap_or(0).into());
        }
        if skill.cooldown > 0 {
            out.number(name("cooling"), COUNT, count.map_or(0, |it| it.cooling).into());
        }
    }
    if game.hooks.contains(Hooks::FORCES) {
        let last = fighter.last_skill(game).map(|id| id.index());
        out.flags("last_skill", game.skills().map(|id| &*game[id].key), last);
    }
}

#[inline(always)]
fn amount(game: &Game, effect: EffectId) -> Scale {
    let unit = if game[effect].countdown == Countdown::Time { TIME.unit } else { 10.0 };
    Scale::new(unit, POINTS.most * INSTANCES.most)
}
