use anyhow::{Context, Result};
use clap::Args;
use mokepon_core::NamedSetup;
use mokepon_core::record::Recorder;
use mokepon_core::world::NoMap;

use super::flags::{Opened, PlayArgs};
use super::host;
use super::screen::{self, Screen};
use super::terminal::Terminal;
use crate::options::{self, Format, PlayerTermArgs};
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
    terms: PlayerTermArgs,

    #[command(flatten)]
    flags: PlayArgs,
}

impl Adventure {
    pub fn run(self) -> Result<()> {
        let script = self.script.as_deref().map(options::script).transpose()?;
        let Opened { game, resumed, policies, output } = self.flags.open("adventure")?;
        game.map().ok_or_else(NoMap::default)?;
        let named = NamedSetup { player: self.player.clone(), ..self.terms.named() };
        let mut setup = named.resolve_adventure(&game)?;
        let seed = match &resumed {
            Some(resumed) => resumed.record().seed(),
            None => options::seed_or_fresh(self.flags.seed),
        };
        let is_text = self.flags.format == Format::Text;
        let terminal = if is_text && script.is_none() { Terminal::whole_screen()? } else { None };
        let is_open = resumed.is_none() && setup.teams.player.is_empty();
        if let Some(terminal) = terminal.as_ref().filter(|_| is_open) {
            let first = game.creatures().next().context("the game has no creature")?;
            let Some(team) = screen::choose_team(&game, terminal, "your", 1, |_| first)? else {
                return Ok(());
            };
            setup.teams.player = team;
        }
        let start = resumed.map_or_else(|| Recorder::start_adventure(&game, &setup, seed), Ok)?;
        if let Some(drawn) = start.adventure().filter(|_| is_open && is_text && terminal.is_none())
        {
            let name = &game[drawn.player()].name;
            output::note(format_args!("the seed drew {name}; choose your own with --player"));
        }
        let mut session = self.flags.session(&game, start, policies)?;
        if let Some((script, argument)) = script.zip(self.script.as_deref()) {
            let followed = session.follow(&game, script);
            followed.map_err(|why| options::script_error(why, "--script", argument))?;
        }

        let is_on_screen = terminal.is_some();
        let mut front = match terminal {
            Some(terminal) => Box::new(Screen::new(&game, terminal, output.is_some())),
            None => self.flags.line_front(&game),
        };
        let saved_in = host(&game, &mut session, front.as_mut(), output)?;
        drop(front);
        let now = session.recorder();
        // The screen is gone now, and the last word should not be.
        if let Some(last) =
            now.record().log().last().filter(|_| is_on_screen && now.result().is_some())
        {
            output::print(format_args!("{last}\n"))?;
        }
        options::note_unused_steps("the script", session.unused_steps());
        self.flags.note_stop(now, saved_in.as_deref());
        Ok(())
    }
}
