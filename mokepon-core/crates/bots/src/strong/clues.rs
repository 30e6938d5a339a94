//! A position as the network's inputs. They tell of what the engine keeps and does, and of no rule.

use mokepon_engine::battle::{Battle, BySide, Fighter, Side};
use mokepon_rules::game::{Clock, Fact, Game, Stat};
use mokepon_rules::limits;

use super::net::{Clue, GUESS};
use super::sweep::{Bout, Sweep};
use super::threats::{Danger, Threats};

/// Some rows of the network that are about one thing.
#[derive(Clone, Copy, Debug, Default)]
struct Rows {
    first: u32,
    count: u32,
}

/// The rows of a game's network. A pair has the viewer's and then its foe's.
#[derive(Clone, Debug)]
pub(super) struct RowLayout {
    /// The rows that mean the same in every game. They come first.
    pub common: usize,
    pub rows: usize,
    moment: Rows,
    order: Rows,
    endgame: Rows,
    race: Rows,
    margin: Rows,
    team_race: Rows,
    sweep: Rows,
    sides: [SideRows; 2],
    names: [NameRows; 2],
    /// One for each two creatures, unless there are too many for any to be met often.
    pairs: Rows,
    /// Only if some rule asks for the terrain. Otherwise it shows in the stats alone.
    terrains: Rows,
}

#[derive(Clone, Debug)]
struct SideRows {
    health: Rows,
    time_left: Rows,
    blows_left: Rows,
    energy: Rows,
    stats: Rows,
    block: Rows,
    cooldown: Rows,
    reserves: Rows,
    reserve_health: Rows,
    reserve_race: Rows,
    best_reserve_race: Rows,
}

#[derive(Clone, Debug)]
struct NameRows {
    creatures: Rows,
    skills: Rows,
    effects: Rows,
    items: Rows,
    /// Only an elaborate game has these two.
    own_stats: Rows,
    counts: Rows,
}

/// The largest roster that has such rows.
const PAIRED: usize = 40;

const CREATURE: u32 = 3;
const SKILL: u32 = 2;
const EFFECT: u32 = 11;
const ITEM: u32 = 4;
const OWN_STAT: u32 = 9;
const COUNT: u32 = 2;
const STATS: [Stat; 4] = [Stat::Strength, Stat::Accuracy, Stat::Defence, Stat::Dodge];

impl RowLayout {
    pub fn new(game: &Game) -> Self {
        let next = std::cell::Cell::new(GUESS + 1);
        let rows = |count: u32| Rows { first: next.replace(next.get() + count), count };
        let [moment, order, endgame, race, margin, team_race, sweep] =
            [4, 3, 48, 13, 9, 9, 13].map(rows);
        let sides = [(); 2].map(|()| SideRows {
            health: rows(17),
            time_left: rows(15),
            blows_left: rows(6),
            energy: rows(17),
            stats: rows(2 * STATS.len() as u32),
            block: rows(1),
            cooldown: rows(1),
            reserves: rows(limits::TEAM as u32),
            reserve_health: rows(5),
            reserve_race: rows(7),
            best_reserve_race: rows(7),
        });
        let common = next.get() as usize;
        let each = |things: usize, count: u32| rows(things as u32 * count);
        let names = [(); 2].map(|()| NameRows {
            creatures: each(game.creatures().len(), CREATURE),
            skills: each(game.skills().len(), SKILL),
            effects: each(game.effects().len(), EFFECT),
            items: each(game.items().len(), ITEM),
            own_stats: each(if game.is_elaborate() { game.own_stats().len() } else { 0 }, OWN_STAT),
            counts: each(if game.is_elaborate() { game.skills().len() } else { 0 }, COUNT),
        });
        let roster = game.creatures().len();
        let pairs = each(if roster <= PAIRED { roster * roster } else { 0 }, 1);
        let is_asked = game.asks(|fact| matches!(fact, Fact::Terrain(_)));
        let terrains = each(if is_asked { game.terrains().len() } else { 0 }, 1);
        Self {
            pairs,
            terrains,
            common,
            rows: next.get() as usize,
            moment,
            order,
            endgame,
            race,
            margin,
            team_race,
            sweep,
            sides,
            names,
        }
    }

    /// Replaces `clues` with those of a battle that is not over, as `viewer` has it.
    #[inline]
    pub fn describe(
        &self,
        game: &Game,
        threats: &Threats,
        battle: &Battle,
        viewer: Side,
        clues: &mut Vec<Clue>,
    ) {
        clues.clear();
        let sides = [viewer, viewer.other()];
        let fighters = sides.map(|side| battle.fighter(side));
        let threat =
            sides.map(|side| threats.of(side, battle.place(side), battle.place(side.other())));
        let danger = [1, 0]
            .map(|at| threat[at].danger(game, battle, sides[at], [fighters[at], fighters[1 - at]]));
        let time_left = danger.map(|it| it.time);
        let blows_left = [0, 1].map(|at| match danger[at].hardest {
            0.0 => 0,
            hardest => (f32::from(fighters[at].hp()) / hardest + 0.999) as u32,
        });

        let left = |side| battle.team(side).map(|(_, it)| health(game, it)).sum::<f32>() + 0.25;
        clues.push((GUESS, lead(sides.map(left))));
        let is_simultaneous = game.settings().clock == Clock::Speed;
        let seat = u32::from(viewer == Side::Enemy && !is_simultaneous);
        clues.push(self.moment.at(2 * u32::from(battle.is_replacing()) + seat));
        let speeds = is_simultaneous.then(|| battle.speeds(game));
        let order =
            speeds.map_or(seat, |it| (1 + it[viewer].cmp(&it[viewer.other()]) as i32) as u32);
        clues.push(self.order.at(order));
        let [own, foes] = blows_left.map(|blows| blows.wrapping_sub(1).min(3));
        clues.push(self.endgame.at(16 * order + 4 * own + foes));
        if self.pairs.count > 0 {
            let [own, foe] = fighters.map(|it| it.creature().index());
            clues.push(self.pairs.at((own * game.creatures().len() + foe) as u32));
        }
        if self.terrains.count > 0 {
            clues.push(self.terrains.at(battle.terrain().index() as u32));
        }
        self.race.spread(6.0 + 2.0 * lead(time_left), clues);
        self.margin.spread(4.0 + time_left[0] - time_left[1], clues);

        for (at, (rows, names)) in self.sides.iter().zip(&self.names).enumerate() {
            let (side, fighter) = (sides[at], fighters[at]);
            if fighter.hp() > 0 {
                clues.push(rows.blows_left.at(blows_left[at]));
                rows.describe(game, battle, fighter, danger[at], clues);
                names.describe(game, battle, side, clues);
            }
            if battle.has_items(side) {
                names.describe_items(game, battle, side, clues);
            }
        }
        if battle.has_teams() {
            self.describe_benches(game, threats, battle, sides, speeds, clues);
        }
    }

    fn describe_benches(
        &self,
        game: &Game,
        threats: &Threats,
        battle: &Battle,
        sides: [Side; 2],
        speeds: Option<BySide<u32>>,
        clues: &mut Vec<Clue>,
    ) {
        // By the side, and the place: how a member would do against the other side's fighter.
        let (mut races, mut total, mut pairs) = ([[0.0; limits::TEAM]; 2], 0.0, 0.0);
        let standing = |side| battle.team(side).filter(|(_, member)| member.hp() > 0);
        let mut sweep = Sweep::default();
        for (all, side) in sweep.health.iter_mut().zip(sides) {
            standing(side).for_each(|(place, member)| all[place.index()] = health(game, member));
        }
        for (own_place, own) in standing(sides[0]) {
            for (foe_place, foe) in standing(sides[1]) {
                let is_near =
                    own_place == battle.place(sides[0]) || foe_place == battle.place(sides[1]);
                let time = |side, [user, target]: [_; 2], members: [&Fighter; 2]| {
                    let threat = threats.of(side, user, target);
                    match is_near {
                        true => threat.danger(game, battle, side, members).time,
                        false => threat.time_afresh(members[1]),
                    }
                };
                let lasts = [
                    time(sides[1], [foe_place, own_place], [foe, own]),
                    time(sides[0], [own_place, foe_place], [own, foe]),
                ];
                let race = lead(lasts);
                let first = speeds.map_or(0.5, |speeds| {
                    let speed = |side, user, target| {
                        if user == battle.place(side) {
                            speeds[side]
                        } else {
                            threats.of(side, user, target).speed
                        }
                    };
                    let order = speed(sides[0], own_place, foe_place)
                        .cmp(&speed(sides[1], foe_place, own_place));
                    f32::from(order as i8 + 1) / 2.0
                });
                let loss = [
                    sweep.health[0][own_place.index()] / lasts[0],
                    sweep.health[1][foe_place.index()] / lasts[1],
                ];
                sweep.bouts[own_place.index()][foe_place.index()] = Bout { loss, first };
                (total, pairs) = (total + race.clamp(-2.0, 2.0), pairs + 1.0);
                if foe_place == battle.place(sides[1]) {
                    races[0][own_place.index()] = race;
                }
                if own_place == battle.place(sides[0]) {
                    races[1][foe_place.index()] = -race;
                }
            }
        }
        let places = sides.map(|side| battle.place(side).index());
        if speeds.is_none() && !battle.is_replacing() {
            sweep.bouts[places[0]][places[1]].first = 1.0;
        }
        let margin = sweep.margin(places);
        self.sweep.spread(6.0 + 3.0 * margin, clues);
        // The first clue is the guess.
        clues[0].1 += 0.5 * margin;
        self.team_race.spread(4.0 + 2.0 * total / pairs, clues);
        for (at, (rows, names)) in self.sides.iter().zip(&self.names).enumerate() {
            let (mut reserves, mut best) = (0, f32::MIN);
            for (place, member) in battle.bench(sides[at]).filter(|(_, member)| member.hp() > 0) {
                let (health, race) = (health(game, member), races[at][place.index()]);
                (reserves, best) = (reserves + 1, best.max(race));
                rows.reserve_health.spread(4.0 * health, clues);
                rows.reserve_race.spread(3.0 + race, clues);
                clues.push((
                    names.creatures.of(member.creature().index(), CREATURE).first + 2,
                    health,
                ));
                for instance in member.effects() {
                    clues.push(names.effects.of(instance.effect.index(), EFFECT).at(1));
                }
            }
            clues.push(rows.reserves.at(reserves));
            if reserves > 0 {
                rows.best_reserve_race.spread(3.0 + best, clues);
            }
        }
    }
}

impl SideRows {
    #[inline(always)]
    fn describe(
        &self,
        game: &Game,
        battle: &Battle,
        fighter: &Fighter,
        Danger { time: time_left, hardest }: Danger,
        clues: &mut Vec<Clue>,
    ) {
        self.health.spread(16.0 * health(game, fighter), clues);
        self.time_left.spread(2.0 * (1.0 + doublings(time_left)), clues);
        // Each point counts while there are few.
        let energy = f32::from(fighter.energy());
        self.energy
            .spread(if energy > 8.0 { 2.0 + 2.0 * doublings(energy) } else { energy }, clues);

        let creature = &game[fighter.creature()];
        let (now, start) = (fighter.stats(), creature.stats_on(battle.terrain()));
        for (at, stat) in (0..).zip(STATS) {
            if now[stat] != start[stat] {
                let change = lead([now[stat], start[stat]].map(|it| f32::from(it) + 1.0));
                clues.push((
                    self.stats.first + 2 * at + u32::from(change < 0.0),
                    (2.0 * change.abs()).min(3.0),
                ));
            }
        }
        if fighter.block() > 0 {
            clues.push((self.block.first, (f32::from(fighter.block()) / (hardest + 1.0)).min(1.5)));
        }
        if fighter.cooldown() > 0 {
            clues.push((
                self.cooldown.first,
                f32::from(fighter.cooldown()) / f32::from(creature.interval),
            ));
        }
    }
}

impl NameRows {
    #[inline(always)]
    fn describe(&self, game: &Game, battle: &Battle, side: Side, clues: &mut Vec<Clue>) {
        let fighter = battle.fighter(side);
        let own = self.creatures.of(fighter.creature().index(), CREATURE);
        clues.extend([own.at(0), (own.first + 1, health(game, fighter))]);
        let mut usable = &*battle.skills_open_to(game, side);
        for skill in &game[fighter.creature()].skills {
            let is_usable = usable.first() == Some(skill);
            usable = &usable[usize::from(is_usable)..];
            clues.push((self.skills.of(skill.index(), SKILL).first + u32::from(is_usable), 0.5));
        }
        for instance in fighter.effects() {
            let Rows { first, count } = self.effects.of(instance.effect.index(), EFFECT);
            let usual = game[instance.effect].amount.max(4);
            clues.push((first, 1.0));
            let amounts = Rows { first: first + 2, count: count - 2 };
            amounts.spread(4.0 * f32::from(instance.amount) / f32::from(usual), clues);
        }
        if game.is_elaborate() {
            self.describe_counters(game, battle, fighter, clues);
        }
    }

    fn describe_counters(
        &self,
        game: &Game,
        battle: &Battle,
        fighter: &Fighter,
        clues: &mut Vec<Clue>,
    ) {
        for stat in game.own_stats() {
            let first = game.first_value(fighter.creature(), stat, battle.terrain()) as f32;
            // A small stat goes by points, and a large one by quarters.
            let change =
                (fighter.own_stat(game, stat) as f32 - first) / (first.abs() / 4.0).max(1.0);
            if change != 0.0 {
                self.own_stats.of(stat.index(), OWN_STAT).spread(4.0 + change, clues);
            }
        }
        for &skill in &game[fighter.creature()].skills {
            let Some(count) = fighter.count_of(game, skill) else { continue };
            let first = self.counts.of(skill.index(), COUNT).first;
            let few = count.uses.filter(|&left| left < 4);
            clues.extend(few.map(|left| (first, f32::from(4 - left) / 4.0)));
            let wait = || f32::from(count.cooling) / f32::from(game[skill].cooldown);
            clues.extend((count.cooling > 0).then(|| (first + 1, wait())));
        }
    }

    fn describe_items(&self, game: &Game, battle: &Battle, side: Side, clues: &mut Vec<Clue>) {
        let inventory = battle.inventory(side);
        for stack in inventory.stacks(game) {
            let rows = self.items.of(stack.item.index(), ITEM);
            if inventory.equipped() == Some(stack.item) {
                clues.push(rows.at(0));
            } else if game[stack.item].tool().is_none() {
                clues.extend((1..=u32::from(stack.count).min(ITEM - 1)).map(|nth| rows.at(nth)));
            }
        }
    }
}

impl Rows {
    /// Those of one thing, where each has `count`.
    #[inline(always)]
    fn of(self, index: usize, count: u32) -> Self {
        Self { first: self.first + index as u32 * count, count }
    }

    /// One of them, or the last.
    #[inline(always)]
    fn at(self, place: u32) -> Clue {
        (self.first + place.min(self.count - 1), 1.0)
    }

    /// Shares a clue between the two rows around `place`, so that near numbers look alike.
    #[inline(always)]
    fn spread(self, place: f32, clues: &mut Vec<Clue>) {
        let place = place.clamp(0.0, (self.count - 1) as f32);
        let below = (place as u32).min(self.count - 2);
        let share = place - below as f32;
        clues.extend([(self.first + below, 1.0 - share), (self.first + below + 1, share)]);
    }
}

#[inline(always)]
fn health(game: &Game, fighter: &Fighter) -> f32 {
    f32::from(fighter.hp()) / f32::from(fighter.max(game, Stat::Hp))
}

/// How many doublings the first number is ahead of the second.
#[inline(always)]
fn lead([first, second]: [f32; 2]) -> f32 {
    doublings(first) - doublings(second)
}

/// The base-2 logarithm at each power of two, and a straight line between. `log2` itself may round
/// differently from one machine to the next.
#[inline(always)]
fn doublings(number: f32) -> f32 {
    (number.to_bits().cast_signed() - 1.0_f32.to_bits().cast_signed()) as f32 / (1 << 23) as f32
}
