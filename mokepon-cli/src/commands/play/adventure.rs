use anyhow::{Context, Result};
use clap::Args;
use mokepon_core::Game;
use mokepon_core::record::Recorder;
use mokepon_core::world::{AdventureSetup, NoMap};

use super::flags::{Flags, Opened};
use super::host::Host;
use super::screen::{self, Screen, Terminal};
use super::script::Scripted;
use crate::options::{self, Format, TermArgs};
use crate::output;

/// Walk the map, open boxes, and fight your way to the exit
#[derive(Args)]
#[command(after_help = "\
Walk with the arrow keys. When input is not a terminal, one action is read from each line. The
actions are up, down, left, right, fight, run, and the names of skills and items.

Examples:
  mokepon adventure
  mokepon adventure --data gear --record quest.json
  mokepon adventure --resume quest.json
  mokepon adventure --player Impike --script \"up, up, left, fight, Lance, run\"")]
pub struct Adventure {
    /// Play these actions in order, or those in @FILE, and print the messages and logs
    #[arg(long, value_name = "STEPS")]
    script: Option<String>,

    /// Your creature [default: you choose, or without a terminal the seed does]
    #[arg(long, value_name = "NAME", help_heading = "Set-up")]
    player: Option<String>,

    #[command(flatten)]
    terms: TermArgs,

    #[command(flatten)]
    flags: Flags,
}

impl Adventure {
    pub fn run(self) -> Result<()> {
        let script = self.script.as_deref().map(options::script).transpose()?;
        let Opened { game, resumed, output } = self.flags.open("adventure")?;
        game.map().ok_or_else(NoMap::default)?;
        let mut host = Host::new(&game, &self.flags, resumed.as_ref())?;
        let mut setup = self.setup(&game)?;
        let seed = match &resumed {
            Some(resumed) => resumed.record().seed(),
            None => options::seed_or_fresh(self.flags.seed),
        };
        let is_text = self.flags.format == Format::Text;
        let mut terminal = if is_text && script.is_none() { Terminal::open()? } else { None };
        let is_open = resumed.is_none() && setup.player.is_none();
        if let Some(terminal) = terminal.as_mut().filter(|_| is_open) {
            let Some(chosen) = screen::choose_creature(&game, terminal)? else { return Ok(()) };
            setup.player = Some(chosen);
        }
        let mut now = resumed.map_or_else(|| Recorder::start_adventure(&game, &setup, seed), Ok)?;
        if let Some(drawn) = now.adventure().filter(|_| is_open && is_text && terminal.is_none()) {
            let name = &game[drawn.player()].name;
            output::note(format_args!("the seed drew {name}; choose your own with --player"));
        }

        let saved_in = if let Some(terminal) = terminal {
            let is_saved = output.is_some();
            let saved_in =
                host.run(&mut now, &mut Screen::new(&game, terminal, is_saved), output)?;
            // The screen is gone now, and the last word should not be.
            if let Some(last) = now.record().log().last().filter(|_| now.to_act().is_none()) {
                output::print(format_args!("{last}\n"))?;
            }
            saved_in
        } else if let Some(script) = script {
            host.run(
                &mut now,
                &mut Scripted::new(&game, script, self.flags.line_front(&game)),
                output,
            )?
        } else {
            host.run(&mut now, self.flags.line_front(&game).as_mut(), output)?
        };
        self.flags.note_stop(&now, saved_in.as_deref());
        Ok(())
    }

    fn setup(&self, game: &Game) -> Result<AdventureSetup> {
        let terms = self.terms.resolve(game)?;
        let mut setup = AdventureSetup::default();
        let player = self.player.as_deref().map(|name| game.creature(name));
        setup.player = player.transpose().context("--player")?;
        (setup.inventory, setup.max_turns) = (terms.inventory, terms.max_turns);
        Ok(setup)
    }
}
