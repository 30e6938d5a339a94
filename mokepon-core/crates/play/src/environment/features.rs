//! What a side is shown of a battle. Nothing here can reach the dice or a choice that waits.

use mokepon_engine::battle::{Battle, Fighter, Inventory, Side};
use mokepon_rules::game::{Clock, Countdown, EffectId, Game, Hooks, Stat, TeamPlace};
use mokepon_rules::limits;

use super::writer::{Dotted, Scale, Writer};

const POINTS: Scale = Scale { unit: 100.0, most: limits::AMOUNT as f32 };
const ENERGY: Scale = Scale { unit: 10.0, most: limits::STAT as f32 };
const STAT: Scale = Scale { unit: 100.0, most: limits::STAT as f32 };
const SPEED: Scale = Scale { unit: 100.0, most: limits::SPEED as f32 };
const TIME: Scale = Scale { unit: 1000.0, most: u16::MAX as f32 };
const TURN: Scale = Scale { unit: 100.0, most: limits::TURNS as f32 };
const INSTANCES: Scale = Scale { unit: 1.0, most: limits::INSTANCES as f32 };
const ITEMS: Scale = Scale { unit: 1.0, most: limits::ITEM_COUNT as f32 };
const WEAR: Scale = Scale { unit: 100.0, most: u16::MAX as f32 };

/// Which features a game needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct FeatureSet {
    pub team_size: usize,
    has_tools: bool,
}

impl FeatureSet {
    pub fn new(game: &Game, team_size: usize) -> Self {
        Self { team_size, has_tools: game.items().any(|item| game[item].tool().is_some()) }
    }

    #[inline]
    pub fn write(self, out: &mut Writer, game: &Game, battle: &Battle, own: Side) {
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
            fighter(out, game, battle.fighter(side));
            self.inventory(out, game, battle.inventory(side));
            for place in (0..self.team_size).filter(|_| self.team_size > 1).map(TeamPlace::at) {
                out.section(Dotted(whose, Dotted("member", place)));
                let (from, member) = (out.at, battle.member(side, place));
                out.flag("fighting", place == battle.place(side));
                fighter(out, game, member.unwrap_or(battle.fighter(side)));
                if member.is_none() {
                    out.row[from..out.at].fill(0.0);
                }
            }
        }
    }

    #[inline(always)]
    fn inventory(self, out: &mut Writer, game: &Game, inventory: &Inventory) {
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
fn fighter(out: &mut Writer, game: &Game, fighter: &Fighter) {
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
    match game.settings().clock {
        Clock::Turns => {}
        Clock::Speed => out.number("speed", SPEED, fighter.speed(game) as f32),
        Clock::Cooldown => {
            out.number("interval", TIME, creature.interval.into());
            out.number("cooldown", TIME, fighter.cooldown().into());
        }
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

#[inline(always)]
fn amount(game: &Game, effect: EffectId) -> Scale {
    let unit = if game[effect].countdown == Countdown::Time { TIME.unit } else { 10.0 };
    Scale { unit, most: POINTS.most * INSTANCES.most }
}
