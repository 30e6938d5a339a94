//! Fills a [book](super::book) by best-first minimax. A battle is played by what is known so far, and
//! its positions are then judged anew, the last first. So the loser tries something else the next time.

use mokepon_engine::battle::{Battle, BySide, Setup};
use mokepon_engine::dice::{Dice, Roll};

use super::book::{Book, Key};
use super::lessons::Subject;
use super::outlook::{Evaluator, Judge, Manner, Outlook};
use super::practice::{PATIENCE, any_side, plain_setup, viewers};
use crate::solver::{Cost, Unsolved, Watch};

/// The most stretches of a drill, and the work of each.
const STRETCHES: u64 = 30;
const STRETCH: u64 = 250_000;
/// In so many turns of a hundred it takes any action, in case the network underrates the best.
const CURIOSITY: u64 = 4;
/// A battle whose surprise is this large is all but sure to be played again from the same start.
const STARTLING: f32 = 0.1;
/// A book pays if its positions come up again, or if the network is far out on them. The share of the
/// first and the mean surprise add up to about 0.35 in `classic` and `league`, and 0.7 in `powers`.
const WORTHWHILE: f32 = 0.5;
/// With less surprise than this, little is left to find.
const SETTLED: f32 = 0.015;

struct Drill<'d> {
    subject: Subject<'d>,
    judge: &'d mut Judge,
    evaluator: Evaluator,
    /// The positions of this stretch, and those of them that were in the book.
    written: u32,
    known: u32,
}

/// The most work of a drill. A very hasty learning has none.
pub(super) fn work(haste: u32) -> u64 {
    (STRETCHES >> haste) * STRETCH
}

/// Leaves the book empty if the game has too many positions for one.
pub(super) fn drill(
    subject: Subject,
    judge: &mut Judge,
    haste: u32,
    dice: &mut impl Dice,
    watch: Watch,
) -> Result<(), Unsolved> {
    let (evaluator, written, known) = Default::default();
    let mut drill = Drill { subject, judge, evaluator, written, known };
    let mut left = work(haste);
    while left > 0 {
        let surprise = drill.stretch(dice);
        left -= STRETCH;
        watch(Cost::work(STRETCH))?;
        if drill.known as f32 / drill.written.max(1) as f32 + surprise < WORTHWHILE {
            drill.judge.book = Book::default();
            break;
        } else if surprise < SETTLED {
            break;
        }
    }
    watch(Cost::work(left))
}

/// Now and then one team is a member short, which no battle of full teams comes to unhurt.
fn start(Subject { game, team_size, .. }: Subject, dice: &mut impl Dice) -> Battle {
    let lineup = plain_setup(team_size).lineup(game, dice);
    let mut teams = BySide::from_fn(|side| Vec::from_iter(lineup.members(side)));
    if team_size > 1 && dice.chance(1, 3, Roll::Other) {
        teams[any_side(dice)].truncate(team_size - 1);
    }
    Battle::start(game, &Setup { teams, ..plain_setup(1) }, dice, &mut ())
}

impl Drill<'_> {
    /// Returns the mean surprise of its battles.
    fn stretch(&mut self, dice: &mut impl Dice) -> f32 {
        let (mut battles, mut surprises, mut again) = (0, 0.0, None);
        (self.evaluator.work, self.written, self.known) = (0, 0, 0);
        while self.evaluator.work < STRETCH {
            let start = again.take().unwrap_or_else(|| start(self.subject, dice));
            let surprise = self.play(start.clone(), dice);
            let odds = (100.0 * surprise / STARTLING).min(99.0);
            again = dice.chance(odds as u64, 100, Roll::Other).then_some(start);
            (battles, surprises) = (battles + 1, surprises + surprise);
        }
        surprises / battles as f32
    }

    /// Returns its surprise, which is the most that any chance has moved by.
    fn play(&mut self, start: Battle, dice: &mut impl Dice) -> f32 {
        let Self { subject: Subject { game, team_size, .. }, judge, evaluator, .. } = self;
        let (manner, viewer) = (Manner::in_drill(game, *team_size), any_side(dice));
        let (mut prospects, mut surprise) = (Vec::new(), 0.0_f32);
        let mut outlook = Outlook { game, judge, evaluator, manner, viewer };
        for visited in outlook.practise(start, CURIOSITY, 2 * STRETCH, dice).iter().rev() {
            let mut outlook = Outlook { game, judge, evaluator, manner, viewer };
            let worth = outlook.weigh(&visited.battle, visited.side, &mut prospects);
            for viewer in viewers(game, &visited.battle) {
                let clues = evaluator.describe(game, &judge.layout, &visited.battle, viewer);
                let found = [viewer, viewer.other()].map(|side| PATIENCE * worth[side]);
                let key = Key::of(&visited.battle, viewer, clues);
                let known = judge.book.chances(|| key);
                let [own, foes] = known.unwrap_or_else(|| judge.net.chances(clues));
                judge.book.write(key, found);
                surprise = surprise.max((own - found[0]).abs()).max((foes - found[1]).abs());
                self.written += 1;
                self.known += u32::from(known.is_some());
            }
        }
        surprise
    }
}
