//! The loop of a game: get a move, save, show.

use std::path::PathBuf;

use anyhow::Result;
use mokepon_core::play::{Session, Step};
use mokepon_core::{ChooseError, Game};

use super::Front;
use crate::files::{Output, Save};
use crate::workers::Workers;

/// Plays until the game is over or the front stops. Returns the file that it is saved in.
pub fn run(
    game: &Game,
    session: &mut Session,
    front: &mut dyn Front,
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
    front: &mut dyn Front,
    save: Option<&Save>,
) -> Result<()> {
    session.prepare(game, &Workers::new(Some(1)))?;
    front.begin(session)?;
    while let Some(side) = session.recorder().to_act() {
        match session.step(game) {
            Ok(Step::Moved) => {}
            Ok(Step::Ask(_)) => match front.ask(session)? {
                Some(chosen) => session.act(game, chosen)?,
                None => break,
            },
            Ok(Step::Stopped) => break,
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
