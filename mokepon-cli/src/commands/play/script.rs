//! `--script`: a front whose moves come from a list.

use anyhow::{Context, Result};
use mokepon_core::record::Recorder;
use mokepon_core::world::Move;
use mokepon_core::{Action, Game, Script, text};

use super::{Front, input};
use crate::output::{self, counted};

pub struct Scripted<'g> {
    game: &'g Game,
    script: Script,
    used: usize,
    view: Box<dyn Front + 'g>,
}

impl<'g> Scripted<'g> {
    /// `view` shows the game, and is never asked for a move.
    pub fn new(game: &'g Game, script: Script, view: Box<dyn Front + 'g>) -> Self {
        Self { game, script, used: 0, view }
    }

    fn place(&self, index: usize) -> String {
        format!("step {} of the script, {}", index + 1, text::quote(&self.script.steps()[index]))
    }
}

impl Front for Scripted<'_> {
    fn begin(&mut self, now: &Recorder) -> Result<()> {
        // All at once, so that a short game hides no typo.
        for (index, word) in self.script.steps().iter().enumerate() {
            now.move_named(self.game, word).with_context(|| self.place(index))?;
        }
        self.view.begin(now)
    }

    fn show(&mut self, now: &Recorder) -> Result<()> {
        self.view.show(now)
    }

    fn ask(&mut self, now: &Recorder) -> Result<Option<Move>> {
        let word = self.script.steps().get(self.used);
        let next = word.map(|word| now.move_named(self.game, word)).transpose()?;
        let pass = Move::Act(Action::Pass);
        Ok(match next {
            // A forced pass uses no step.
            None | Some(Move::Act(Action::Skill(_))) if now.check(self.game, pass).is_ok() => {
                Some(pass)
            }
            None => None,
            Some(next) => {
                if let Err(why) = now.check(self.game, next) {
                    let possible = input::legal_names(self.game, now).join(", ");
                    anyhow::bail!("{}: {why}; possible: {possible}", self.place(self.used));
                }
                self.used += 1;
                Some(next)
            }
        })
    }

    fn end(&mut self, now: &Recorder) -> Result<()> {
        self.view.end(now)?;
        if let left @ [next, ..] = &self.script.steps()[self.used..] {
            let steps = counted(left.len() as u64, "step");
            output::note(format_args!(
                "the script has {steps} left, from {} on",
                text::quote(next)
            ));
        }
        Ok(())
    }
}
