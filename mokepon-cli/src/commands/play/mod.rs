//! `play` and `adventure`. [`host`] runs a game, and a [`FrontEnd`] shows it and asks for moves.

mod adventure;
mod battle;
mod console;
mod flags;
mod lines;
mod protocol;
mod screen;
mod terminal;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

pub use adventure::Adventure;
use anyhow::Result;
pub use battle::Play;
use mokepon_core::play::{Session, SessionStep};
use mokepon_core::world::Move;
use mokepon_core::{ChooseError, Game};

use crate::files::{Output, Save};
use crate::output::Status;
use crate::workers::Workers;

/// A terminal that closes is an end of input, even if a write is the first to notice.
pub fn while_open(play: impl FnOnce() -> Result<()>) -> Result<Status> {
    let had_terminal = io::stdin().is_terminal();
    let played = play();
    let has_closed = had_terminal && !io::stdin().is_terminal();
    played.or_else(|error| if has_closed { Ok(()) } else { Err(error) }).map(|()| Status::Done)
}

/// What a person or a program sees of a game, and plays it through.
trait FrontEnd {
    /// A game starts, or is resumed.
    fn begin(&mut self, session: &Session) -> Result<()>;

    /// A move has been made, by either side, and is no secret.
    fn show(&mut self, session: &Session) -> Result<()>;

    /// A legal move for the side to act, or `None` to stop.
    fn ask(&mut self, session: &mut Session) -> Result<Option<Move>>;

    /// The game is over, or has been stopped.
    fn end(&mut self, session: &Session) -> Result<()>;
}

/// The loop of a game: get a move, save, show. It plays until the game is over or the front end
/// stops. Returns the file that it is saved in.
fn host(
    game: &Game,
    session: &mut Session,
    front: &mut dyn FrontEnd,
    output: Option<Output>,
) -> Result<Option<PathBuf>> {
    let save = output.map(|output| Save::start(output, session.recorder().record())).transpose()?;
    let played = play(game, session, front, save.as_ref());
    let saved_in = save.map_or(Ok(None), Save::finish)?;
    played.and_then(|()| front.end(session)).map(|()| saved_in)
}

fn play(
    game: &Game,
    session: &mut Session,
    front: &mut dyn FrontEnd,
    save: Option<&Save>,
) -> Result<()> {
    session.prepare(game, &Workers::new(Some(1)))?;
    front.begin(session)?;
    while let Some(side) = session.recorder().to_act() {
        match session.step(game) {
            Ok(SessionStep::Moved) => {}
            Ok(SessionStep::Ask(_)) => match front.ask(session)? {
                Some(chosen) => session.act(game, chosen)?,
                None => break,
            },
            Ok(SessionStep::Stopped) => break,
            Err(ChooseError::Policy(why)) => anyhow::bail!("the {side}'s policy: {why}"),
            Err(why) => return Err(why.into()),
        }
        if let Some(save) = save {
            save.update(session.recorder().record())?;
        }
        if !session.is_last_move_secret() {
            front.show(session)?;
        }
    }
    Ok(())
}
