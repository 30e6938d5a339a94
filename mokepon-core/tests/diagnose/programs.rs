//! Made-up programs: a bundled pack in other words, with a few of its rules changed.

use std::collections::BTreeMap;

use mokepon_core::bundled::{self, Bundled};
use mokepon_core::*;

pub type Keys = BTreeMap<String, String>;

pub struct Program {
    pub pack: Bundled,
    pub wording: Keys,
    pub changes: Vec<(String, String)>,
    pub seed: u64,
}

struct Whim(SeededDice);

impl Whim {
    fn below(&mut self, n: usize) -> usize {
        self.0.one_of(n as u32, Roll::Other) as usize
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }
}

pub fn load<'k>(
    pack: Bundled,
    keys: impl IntoIterator<Item = (&'k String, &'k String)>,
) -> Option<Game> {
    let set = |loader: Loader, (key, value): (&String, &String)| {
        loader.set(&format!("{key}={}", value.replace('\n', "\\n")))
    };
    keys.into_iter().fold(Loader::new(pack), set).load().ok().map(|loaded| loaded.game)
}

impl Program {
    pub fn new(seed: u64) -> Self {
        let mut whim = Whim(SeededDice::new(seed, 0));
        let packs = [bundled::CLASSIC, bundled::DUEL, bundled::POWERS, bundled::GEAR];
        let pack = packs[seed as usize % packs.len()];
        let game = load(pack, []).unwrap();
        // Every third wording has no spaces between its words.
        let wording = reworded(&game, &mut whim, seed.is_multiple_of(3));
        let mut program = Self { pack, wording, changes: Vec::new(), seed };
        let wanted = whim.below(4);
        while program.changes.len() < wanted {
            let (key, value) = change(&game, &mut whim);
            let is_new = game.data().get(&key.to_lowercase()) != Some(&value)
                && program.changes.iter().all(|(known, _)| *known != key);
            if is_new {
                program.changes.push((key, value));
                program.changes.truncate(
                    program.changes.len() - usize::from(program.game_without(None).is_none()),
                );
            }
        }
        program
    }

    /// Its game, or that with one of its changes taken back.
    pub fn game_without(&self, change: Option<usize>) -> Option<Game> {
        let changes = self.changes.iter().enumerate().filter(|&(index, _)| Some(index) != change);
        load(self.pack, self.wording.iter().chain(changes.map(|(_, (key, value))| (key, value))))
    }
}

/// The logs of some of a seed's battles, in which the player now and then uses an item.
pub fn logs(game: &Game, seed: u64, battles: std::ops::Range<u64>, names_terrain: bool) -> String {
    let log = |number| {
        let mut setup = Setup { max_turns: 60.try_into().ok(), ..Setup::default() };
        let mut whim = Whim(SeededDice::new(seed + 1, number));
        let items: Vec<ItemId> = game.items().filter(|&item| game[item].tool().is_none()).collect();
        setup.inventories.player.add(whim.pick(&items), 1).unwrap();
        let (mut dice, mut events) = (SeededDice::new(seed, number), Vec::new());
        let mut battle = Battle::start(game, &setup, &mut dice, &mut events);
        while let Some(skill) = battle.random_action(game, &mut dice) {
            let item = battle.legal_actions(game).find(|action| matches!(action, Action::Item(_)));
            battle
                .act(
                    game,
                    item.filter(|_| whim.below(12) == 0).unwrap_or(skill),
                    &mut dice,
                    &mut events,
                )
                .unwrap();
        }
        let terrain = format!("# terrain: {}\n", game[battle.terrain()].name);
        (if names_terrain { terrain } else { String::new() })
            + &Narrator::new(game, &battle).log(&events)
    };
    battles.map(log).collect()
}

/// New words for every message of a game.
pub fn new_words(game: &Game, seed: u64) -> Keys {
    reworded(game, &mut Whim(SeededDice::new(seed, 0)), false)
}

/// The logs of battles in which each side now and then switches, or uses an item.
pub fn team_logs(game: &Game, battles: std::ops::Range<u64>) -> String {
    let log = |number| {
        let (mut setup, mut whim) = (Setup::default(), Whim(SeededDice::new(2, number)));
        game.items().for_each(|item| setup.inventories.player.add(item, 1).unwrap());
        if game.settings().enemy_items {
            setup.inventories.enemy = setup.inventories.player.clone();
        }
        let (mut dice, mut events) = (SeededDice::new(1, number), Vec::new());
        let mut battle = Battle::start(game, &setup, &mut dice, &mut events);
        while let Some(usual) = battle.random_action(game, &mut dice) {
            let is_other = |action: &Action| matches!(action, Action::Switch(_) | Action::Item(_));
            let others: Vec<Action> = battle.legal_actions(game).filter(is_other).collect();
            let is_usual = others.is_empty() || whim.below(8) > 0;
            let action = if is_usual { usual } else { whim.pick(&others) };
            battle.act(game, action, &mut dice, &mut events).unwrap();
        }
        Narrator::new(game, &battle).log(&events)
    };
    battles.map(log).collect()
}

/// Every message in new words, with its placeholders in a new order. Messages share words.
fn reworded(game: &Game, whim: &mut Whim, is_unspaced: bool) -> Keys {
    let word = |whim: &mut Whim| match is_unspaced {
        true => (0..2)
            .map(|_| char::from_u32(0x4e00 + whim.below(2000) as u32).unwrap())
            .collect::<String>(),
        false => (0..2 + whim.below(2))
            .map(|_| {
                format!(
                    "{}{}",
                    whim.pick(&["b", "d", "k", "l", "m", "r", "s", "t", "v"]),
                    whim.pick(&["a", "e", "i", "o", "u", "é"])
                )
            })
            .collect(),
    };
    let words: Vec<String> = (0..80).map(|_| word(whim)).collect();
    let (space, stops) = if is_unspaced { ("", ["。", "！", ""]) } else { (" ", [".", "!", ""]) };
    let mut line = |old: &str| {
        let mut holes: Vec<String> = old
            .split('{')
            .skip(1)
            .map(|rest| format!("{{{}}}", rest.split('}').next().unwrap()))
            .collect();
        let mut parts: Vec<String> = (0..whim.below(2)).map(|_| whim.pick(&words)).collect();
        while !holes.is_empty() {
            parts.extend([holes.remove(whim.below(holes.len())), whim.pick(&words)]);
        }
        parts.extend((0..2).map(|_| whim.pick(&words)));
        parts.join(space) + whim.pick(&stops)
    };
    let messages =
        game.data().iter().filter(|(key, _)| key.starts_with("message.") || key.contains(".says"));
    let mut wordings = |old: &String| {
        let wordings = old
            .split('|')
            .map(|wording| wording.lines().map(&mut line).collect::<Vec<_>>().join("\n"));
        wordings.collect::<Vec<_>>().join(" | ")
    };
    messages.map(|(key, old)| (key.clone(), wordings(old))).collect()
}

/// Another value for a number, a choice or a list of steps that the game's battles use.
fn change(game: &Game, whim: &mut Whim) -> (String, String) {
    let creature = whim.pick(&Vec::from_iter(game.creatures()));
    let skill = &game[whim.pick(&game[creature].skills)];
    let mut effects: Vec<EffectId> = game[creature].traits.iter().map(|it| it.effect).collect();
    let steps = game[creature].skills.iter().flat_map(|&id| &game[id].deed.steps);
    effects.extend(steps.filter_map(|step| {
        if let rules::Verb::Apply(effect, _) = step.verb { Some(effect) } else { None }
    }));
    effects.extend(effects.is_empty().then(|| whim.pick(&Vec::from_iter(game.effects()))));
    let effect = format!("effect.{}.", game[whim.pick(&effects)].key);
    let choice = |whim: &mut Whim, key: String, words: &[&str]| (key, whim.pick(words).to_owned());
    let does = format!("skill.{}.does", skill.key);
    let sections = match whim.below(12) {
        0 => return choice(whim, format!("{effect}stacking"), &["refresh", "add", "separate"]),
        1 => return choice(whim, format!("{effect}countdown"), &["after-acting", "never"]),
        2 => {
            return whim.pick(
                &[
                    ("rounding", "nearest"),
                    ("rounding", "up"),
                    ("lingersFirst", "player"),
                    ("playerGrace", "true"),
                ]
                .map(|(key, value)| (format!("battle.{key}"), value.to_owned())),
            );
        }
        3 if skill.deed.steps.len() > 1 => {
            let mut steps: Vec<&str> = game.data()[&does].split('|').map(str::trim).collect();
            steps.remove(1 + whim.below(steps.len() - 1));
            return (does, steps.join(" | "));
        }
        3 if skill.is_attack => {
            return (
                does.clone(),
                format!("{} | apply {}", game.data()[&does], game[whim.pick(&effects)].key),
            );
        }
        3..=6 => vec![format!("skill.{}.", skill.key)],
        7..=9 => vec![effect],
        10 => ["battle.damagescale", "battle.advantage", "battle.disadvantage"]
            .map(str::to_owned)
            .into(),
        _ => ["hp", "strength", "defence", "interval"]
            .map(|stat| format!("mokepon.{}.{stat}", creature.index()))
            .into(),
    };
    let is_number = |word: &&str| word.trim_end_matches('%').parse::<i32>().is_ok();
    let numbers = game
        .data()
        .iter()
        .filter(|(key, _)| sections.iter().any(|it| key.starts_with(it)) && !key.contains("says"));
    let numbers = numbers.flat_map(|(key, value)| {
        value.split([' ', '.']).filter(is_number).map(move |word| (key, value, word))
    });
    let numbers: Vec<_> = numbers.collect();
    if numbers.is_empty() {
        return change(game, whim);
    }
    let (key, value, word) = whim.pick(&numbers);
    let old: i32 = word.trim_end_matches('%').parse().unwrap();
    let new = match (word.ends_with('%'), old.abs()) {
        (true, _) => {
            format!("{}%", whim.pick(&[old / 2, old * 3 / 2, old * 2, old + 25, (old - 20).max(5)]))
        }
        (false, ..12) => (old + whim.pick(&[-2, -1, 1, 2, 3])).to_string(),
        (false, _) => (old * whim.pick(&[50, 75, 80, 120, 130, 150]) / 100).to_string(),
    };
    let at = word.as_ptr().addr() - value.as_ptr().addr();
    (key.clone(), format!("{}{new}{}", &value[..at], &value[at + word.len()..]))
}
