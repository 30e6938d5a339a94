//! The library's dice in a game that is no battle: pop groups of bubbles of one colour.
//!
//!     cargo run --example bubbles -- SEED [COLUMN,ROW | restart]...
//!
//! Columns count from the left and rows from the bottom, both from 0.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt;

use mokepon_core::{Dice, Roll, SeededDice};

const SIDE: usize = 12;
const COLOURS: [char; 5] = ['R', 'g', 'B', 'y', '+'];

/// A column, and a row from the bottom.
type Cell = (usize, usize);

struct Puzzle {
    dice: SeededDice,
    /// Each from the bottom up, so that bubbles fall and columns close by being removed.
    columns: Vec<Vec<char>>,
    score: usize,
    best: usize,
}

impl Puzzle {
    fn new(seed: u64) -> Self {
        let mut puzzle =
            Self { dice: SeededDice::new(seed, 0), columns: Vec::new(), score: 0, best: 0 };
        puzzle.restart();
        puzzle
    }

    /// Deals the seed's next board.
    fn restart(&mut self) {
        let mut bubble = || COLOURS[self.dice.one_of(COLOURS.len() as u32, Roll::Other) as usize];
        self.columns = (0..SIDE).map(|_| (0..SIDE).map(|_| bubble()).collect()).collect();
        self.score = 0;
    }

    fn colour(&self, (column, row): Cell) -> Option<char> {
        self.columns.get(column)?.get(row).copied()
    }

    /// The touching bubbles of this cell's colour.
    fn group(&self, start: Cell) -> BTreeSet<Cell> {
        let (mut group, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(cell @ (x, y)) = open.pop() {
            if self.colour(cell).is_some()
                && self.colour(cell) == self.colour(start)
                && group.insert(cell)
            {
                open.extend([
                    (x + 1, y),
                    (x.wrapping_sub(1), y),
                    (x, y + 1),
                    (x, y.wrapping_sub(1)),
                ]);
            }
        }
        group
    }

    fn pop(&mut self, cell: Cell) {
        let group = self.group(cell);
        let n = group.len();
        if n < 2 {
            return;
        }
        // From the top down, so that no removal moves a later one.
        for &(column, row) in group.iter().rev() {
            self.columns[column].remove(row);
        }
        self.columns.retain(|column| !column.is_empty());
        self.score += n * (n + 1) * (n + 2) / 6;
        if self.is_over() {
            self.score += 20 * 5usize.saturating_sub(self.columns.iter().map(Vec::len).sum());
        }
        self.best = self.best.max(self.score);
    }

    fn is_over(&self) -> bool {
        (0..SIDE).all(|column| (0..SIDE).all(|row| self.group((column, row)).len() < 2))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..SIDE).rev() {
            let bubbles: String = (0..SIDE)
                .map(|column| format!("{:>3}", self.colour((column, row)).unwrap_or('.')))
                .collect();
            writeln!(f, "{row:>2}{bubbles}")?;
        }
        writeln!(f, "  {}", (0..SIDE).map(|column| format!("{column:>3}")).collect::<String>())?;
        write!(
            f,
            "score {}, best {}{}",
            self.score,
            self.best,
            if self.is_over() { ", game over" } else { "" }
        )
    }
}

fn replay(seed: u64, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Puzzle, String> {
    let mut puzzle = Puzzle::new(seed);
    for word in moves {
        let word = word.as_ref();
        match word
            .split_once(',')
            .and_then(|(column, row)| column.parse().ok().zip(row.parse().ok()))
        {
            Some(cell) => puzzle.pop(cell),
            None if word == "restart" => puzzle.restart(),
            None => return Err(format!("`{word}` is neither COLUMN,ROW nor restart")),
        }
    }
    Ok(puzzle)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1);
    let seed = words
        .next()
        .and_then(|seed| seed.parse().ok())
        .ok_or("usage: bubbles SEED [COLUMN,ROW | restart]...")?;
    println!("{}", replay(seed, words)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Columns between spaces, each from the bottom up.
    fn popped(board: &str, cell: Cell) -> Puzzle {
        let mut puzzle = Puzzle {
            columns: board.split(' ').map(|column| column.chars().collect()).collect(),
            ..Puzzle::new(0)
        };
        puzzle.pop(cell);
        puzzle
    }

    fn board(puzzle: &Puzzle) -> String {
        puzzle.columns.iter().map(String::from_iter).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_12_by_12_board_is_dealt_from_a_seed() {
        assert_eq!(Puzzle::new(1).columns.iter().map(Vec::len).collect::<Vec<_>>(), [12; 12]);
        assert_ne!(Puzzle::new(1).columns, Puzzle::new(2).columns);
    }

    #[test]
    fn a_group_of_n_scores_n_times_n_plus_1_times_n_plus_2_over_6() {
        assert_eq!(
            ["aa bb", "aa a bb", "aaa aa bb"].map(|board| popped(board, (0, 0)).score),
            [4, 10, 35]
        );
    }

    #[test]
    fn bubbles_fall_and_empty_columns_close() {
        assert_eq!(board(&popped("bac aa cab ba", (1, 0))), "bc cb b");
    }

    #[test]
    fn an_empty_cell_or_a_lone_bubble_does_nothing() {
        for cell in [(0, 0), (0, 5), (40, 0)] {
            let puzzle = popped("ab cb", cell);
            assert_eq!((board(&puzzle).as_str(), puzzle.score), ("ab cb", 0));
        }
    }

    #[test]
    fn with_no_group_left_the_game_is_over_and_each_bubble_short_of_5_earns_20() {
        let ends = ["aa", "aa bc cb", "aa bc cb bc"].map(|board| popped(board, (0, 0)));
        assert!(ends.iter().all(Puzzle::is_over) && !popped("aa bb", (0, 0)).is_over());
        assert_eq!(ends.map(|puzzle| puzzle.score), [4 + 100, 4 + 20, 4]);
    }

    #[test]
    fn a_restart_clears_the_score_and_keeps_the_best_one() {
        let mut puzzle = popped("aa", (0, 0));
        puzzle.restart();
        assert_eq!((puzzle.score, puzzle.best, puzzle.columns.len()), (0, 104, 12));
    }

    #[test]
    fn a_seed_and_a_list_of_moves_replay_a_game() {
        let moves = ["0,0", "3,1", "restart", "5,5", "2,0", "7,3", "9,9", "4,4"];
        let [first, again] = [0; 2].map(|_| replay(3, moves).unwrap());
        assert!(first.score > 0);
        assert_eq!(first.to_string(), again.to_string());
        assert!(replay(3, ["left"]).is_err_and(|error| error.contains("`left`")));
    }
}
