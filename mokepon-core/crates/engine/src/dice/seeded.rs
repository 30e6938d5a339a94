use mokepon_rules::game::{Side, TeamPlace};
use mokepon_rules::text::as_string;
use serde::{Deserialize, Serialize};

use super::chacha::{SpareBlocks, Stream};
use super::{Dice, Roll};

/// The dice of the seed contract: a seed and a battle number name every roll, for good.
///
/// Serde saves their position, and a restored pair goes on with the same rolls.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "DicePosition", from = "DicePosition")]
pub struct SeededDice {
    at: DicePosition,
    /// At the choice word and the roll word of the coming action.
    main: Stream,
    set_up: SetUpWords,
    roll_word: u32,
    /// Made on first use, since the classic rules never read it.
    spare: Option<Box<SpareBlocks>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DicePosition {
    #[serde(with = "as_string")]
    seed: u64,
    #[serde(with = "as_string")]
    battle: u64,
    actions: u32,
    roll_unread: bool,
    /// Spare words read since the last action began.
    spare_read: u32,
}

impl SeededDice {
    /// The dice for battle number `battle`, from 0, of `seed`.
    #[inline(always)]
    pub fn new(seed: u64, battle: u64) -> Self {
        let mut dice = Self {
            at: DicePosition { seed, battle, actions: 0, roll_unread: false, spare_read: 0 },
            main: Stream::new(seed),
            set_up: SetUpWords([0; 3]),
            roll_word: 0,
            spare: None,
        };
        dice.restart(battle);
        dice
    }

    /// Becomes the dice for another battle of the same seed, which is quicker than new ones.
    #[inline(always)]
    #[doc(hidden)]
    pub fn restart(&mut self, battle: u64) {
        self.at = DicePosition { battle, actions: 0, roll_unread: false, spare_read: 0, ..self.at };
        self.spare = None;
        self.main.seek(battle, 0);
        let [[player, enemy], [terrain, _]] = [(); 2].map(|()| {
            let pair = self.main.pair();
            self.main.advance();
            pair
        });
        self.set_up = SetUpWords([player, enemy, terrain]);
    }

    #[inline(always)]
    fn word(&mut self, roll: Roll) -> u32 {
        match roll {
            Roll::Player | Roll::Enemy | Roll::Terrain => self.set_up.word(roll),
            Roll::Choice => self.main.pair()[0],
            Roll::Skill if std::mem::take(&mut self.at.roll_unread) => self.roll_word,
            Roll::Skill | Roll::Other => self.spare_word(),
        }
    }

    #[inline]
    fn spare_word(&mut self) -> u32 {
        let DicePosition { actions, spare_read, .. } = self.at;
        self.at.spare_read = spare_read.wrapping_add(1);
        self.spare_word_at(actions, spare_read)
    }

    #[inline]
    fn spare_word_at(&mut self, action: u32, read: u32) -> u32 {
        let known = self.spare.as_ref().and_then(|spare| spare.word(action, read));
        known.unwrap_or_else(|| self.new_spare_word(action, read))
    }

    #[cold]
    fn new_spare_word(&mut self, action: u32, read: u32) -> u32 {
        let spare = self.spare.get_or_insert_default();
        spare.fill(self.at.seed, self.at.battle, action, read);
        spare.word(action, read).expect("its block was just made")
    }
}

/// The spare words that are set aside for each side's bench.
const BENCH_WORDS: usize = 5;

impl Dice for SeededDice {
    #[inline(always)]
    fn one_of(&mut self, n: u32, roll: Roll) -> u32 {
        super::one_of(self.word(roll), n)
    }

    #[inline(always)]
    fn chance(&mut self, a: u64, b: u64, roll: Roll) -> bool {
        super::chance(self.word(roll), a, b)
    }

    fn member(&mut self, n: u32, side: Side, place: TeamPlace) -> u32 {
        // Each place has a word of its own, further on than the rolls of an action can read.
        let position = (1 << 31) + BENCH_WORDS * side as usize + place.index() - 1;
        super::one_of(self.spare_word_at(0, position as u32), n)
    }

    #[inline]
    fn as_seeded(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    #[inline(always)]
    fn begin_action(&mut self) {
        self.roll_word = self.main.pair()[1];
        self.main.advance();
        self.at.actions = self.at.actions.wrapping_add(1);
        self.at.roll_unread = true;
        self.at.spare_read = 0;
    }
}

/// A battle's first words, which answer the questions of its set-up and no others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SetUpWords(pub [u32; 3]);

impl SetUpWords {
    #[inline(always)]
    fn word(self, roll: Roll) -> u32 {
        let [player, enemy, terrain] = self.0;
        match roll {
            Roll::Player => player,
            Roll::Enemy => enemy,
            _ => terrain,
        }
    }

    #[inline(always)]
    pub fn one_of(self, n: u32, roll: Roll) -> u32 {
        super::one_of(self.word(roll), n)
    }
}

impl PartialEq for SeededDice {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for SeededDice {}

impl From<SeededDice> for DicePosition {
    fn from(dice: SeededDice) -> Self {
        dice.at
    }
}

impl From<DicePosition> for SeededDice {
    fn from(at: DicePosition) -> Self {
        let mut dice = Self::new(at.seed, at.battle);
        if let Some(earlier_actions) = at.actions.checked_sub(1) {
            dice.main.seek(at.battle, 4 + 2 * u64::from(earlier_actions));
            dice.begin_action();
        }
        Self { at, ..dice }
    }
}
