use mokepon_core::bundled::{self, Bundled};
use mokepon_core::*;
use proptest::test_runner::{Config, RngSeed};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use crate::scripted::{Answer, ScriptedDice, ScriptedDiceError};

pub const HIT: Answer = Answer::Chance(true);
pub const MISS: Answer = Answer::Chance(false);
/// A trigger's or a step's chance comes up.
pub const YES: Answer = Answer::Chance(true);
pub const NO: Answer = Answer::Chance(false);
/// The first of Wait's remarks.
pub const BORED: Answer = Answer::Pick(0);

pub const fn boost(points: u32) -> Answer {
    Answer::Pick(points - 1)
}

/// A word of the seed contract from `rand_chacha`, without its last bit.
pub fn contract_word(seed: u64, stream: u64, ninth_byte: u8, position: u128) -> u32 {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8] = ninth_byte;
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(stream);
    generator.set_word_pos(position);
    generator.next_u32() >> 1
}

/// Each probability and battle that a solver is shown of an action.
pub fn successors(game: &Game, battle: &Battle, action: Action) -> Vec<(f64, Battle)> {
    let mut all = Vec::new();
    let Ok(()) = battle.visit_successors(game, action, &mut battle.clone(), |chance, after, _| {
        all.push((chance, after.clone()));
        Ok::<_, std::convert::Infallible>(())
    });
    all
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// A file under `tests/samples`, or the files of a folder there.
#[allow(clippy::disallowed_methods, reason = "only the library is kept from files")]
pub fn samples(path: &str) -> Vec<(String, Vec<u8>)> {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(path);
    let files = match std::fs::read_dir(&path) {
        Ok(folder) => folder.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => vec![path],
    };
    let read = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(path).unwrap())
    };
    files.into_iter().map(read).collect()
}

pub fn sample(path: &str) -> String {
    String::from_utf8(samples(path).remove(0).1).unwrap()
}

/// A bundled game with overrides, which must load without a warning.
pub fn patched(pack: Bundled, overrides: &str) -> Game {
    let loaded = Loader::new(pack)
        .patch(Source::new("test", overrides))
        .load()
        .unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(loaded.warnings, []);
    loaded.game
}

pub fn classic(overrides: &str) -> Game {
    patched(bundled::CLASSIC, overrides)
}

/// The log of a random battle.
pub fn simulate(game: &Game, setup: &Setup, seed: u64, number: u64) -> String {
    let (mut dice, mut events) = (SeededDice::new(seed, number), Vec::new());
    let mut battle = Battle::start(game, setup, &mut dice, &mut events);
    battle.play_out(game, &mut dice, &mut events);
    Narrator::new(game, &battle).log(&events)
}

/// A battle in which every roll is scripted.
pub struct Fight {
    pub game: Game,
    pub battle: Battle,
    pub events: Vec<Event>,
    last_action: usize,
}

impl Fight {
    pub fn new(game: Game, player: &str, enemy: &str, terrain: &str) -> Self {
        let setup = Setup::default()
            .team(Side::Player, game.lineup(player).unwrap())
            .team(Side::Enemy, game.lineup(enemy).unwrap())
            .terrain(game.terrain(terrain).unwrap());
        let mut events = Vec::new();
        let battle = Battle::start(&game, &setup, &mut ScriptedDice::default(), &mut events);
        Self { game, battle, events, last_action: 0 }
    }

    /// Under the classic rules, on path.
    pub fn classic(player: &str, enemy: &str) -> Self {
        Self::new(Game::classic(), player, enemy, "path")
    }

    pub fn edit(mut self, change: impl FnOnce(&mut BattleState)) -> Self {
        let mut state = self.battle.state(&self.game);
        change(&mut state);
        self.battle = Battle::from_state(&self.game, &state).unwrap();
        self
    }

    pub fn with_stat(self, side: Side, stat: Stat, value: u16) -> Self {
        self.edit(|state| _ = state.fighters[side].stats.insert(stat, value))
    }

    /// With an effect that the other side applied.
    pub fn with_effect(self, side: Side, effect: &str, amount: u16) -> Self {
        self.edit(|state| {
            state.fighters[side].effects.push(EffectState::new(effect, amount, side.other()))
        })
    }

    pub fn with_item(self, item: &str, count: u16) -> Self {
        self.edit(|state| state.inventory.push(StackState::new(item, count)))
    }

    /// Takes an action that must use exactly these rolls.
    #[track_caller]
    pub fn act(&mut self, name: &str, rolls: &[Answer]) -> &mut Self {
        let (action, mut dice) = (self.action(name), ScriptedDice::new(rolls.to_vec()));
        self.last_action = self.events.len();
        self.battle.act(&self.game, action, &mut dice, &mut self.events).unwrap();
        dice.finish().unwrap();
        self
    }

    #[track_caller]
    pub fn wait(&mut self) -> &mut Self {
        self.act("Wait", &[BORED])
    }

    #[track_caller]
    pub fn refusal(&self, name: &str) -> String {
        self.battle.check(&self.game, self.action(name)).unwrap_err().to_string()
    }

    #[track_caller]
    fn action(&self, name: &str) -> Action {
        let side = self.battle.to_act().unwrap_or(Side::Player);
        self.battle.action_named(&self.game, side, name).unwrap()
    }

    /// Takes actions, between commas, that roll nothing.
    #[track_caller]
    pub fn play(&mut self, names: &str) -> &mut Self {
        let start = self.events.len();
        for name in names.split(", ") {
            self.act(name, &[]);
        }
        self.last_action = start;
        self
    }

    pub fn legal(&self) -> Vec<&str> {
        self.battle.legal_actions(&self.game).map(|action| action.name(&self.game)).collect()
    }

    pub fn stat(&self, side: Side, stat: Stat) -> u16 {
        self.battle.fighter(side).stats()[stat]
    }

    pub fn hp(&self, side: Side) -> u16 {
        self.stat(side, Stat::Hp)
    }

    /// Each instance as its key and amount, oldest first.
    pub fn effects(&self, side: Side) -> Vec<(&str, u16)> {
        self.battle
            .fighter(side)
            .effects()
            .iter()
            .map(|on| (self.game[on.effect].key.as_str(), on.amount))
            .collect()
    }

    /// The amounts of one effect's instances.
    pub fn amounts(&self, side: Side, effect: &str) -> Vec<u16> {
        self.effects(side)
            .into_iter()
            .filter(|&(key, _)| key == effect)
            .map(|(_, amount)| amount)
            .collect()
    }

    pub fn count(&self, item: &str) -> u16 {
        self.battle.inventory(Side::Player).count(self.game.item(item).unwrap())
    }

    pub fn log(&self) -> String {
        Narrator::new(&self.game, &self.battle).log(&self.events)
    }

    pub fn last_events(&self) -> &[Event] {
        &self.events[self.last_action..]
    }

    /// The log of the last action.
    pub fn said(&self) -> String {
        Narrator::new(&self.game, &self.battle).log(self.last_events())
    }
}
