//! The front for programs: JSON Lines, as docs/protocol.md describes them.

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::Result;
use mokepon_core::Game;
use mokepon_core::analysis::OneThread;
use mokepon_core::play::{Message, Request, Session};
use mokepon_core::world::Move;

use super::FrontEnd;
use super::lines::InputLines;
use crate::output::write_json;

pub struct Protocol<'g> {
    game: &'g Game,
    out: BufWriter<Stdout>,
    lines: InputLines,
}

impl<'g> Protocol<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, out: BufWriter::new(io::stdout()), lines: InputLines::default() }
    }
}

impl FrontEnd for Protocol<'_> {
    fn begin(&mut self, session: &Session) -> Result<()> {
        Ok(write_json(&mut self.out, &Message::start(self.game, session))?)
    }

    fn show(&mut self, session: &Session) -> Result<()> {
        Ok(write_json(&mut self.out, &Message::events(self.game, session))?)
    }

    fn ask(&mut self, session: &mut Session) -> Result<Option<Move>> {
        let question = Message::choose(self.game, session);
        loop {
            write_json(&mut self.out, &question)?;
            self.out.flush()?;
            let Some(line) = self.lines.read()? else { return Ok(None) };
            let answer = match line.and_then(|line| Ok(session.read_reply(self.game, &line)?)) {
                Ok(Request::Move(chosen)) => return Ok(Some(chosen)),
                Ok(Request::Hint) => {
                    session.hint(self.game, &OneThread).map_or_else(Message::error, Message::Hint)
                }
                Ok(_) => return Ok(None),
                Err(why) => Message::error(why),
            };
            write_json(&mut self.out, &answer)?;
        }
    }

    fn end(&mut self, session: &Session) -> Result<()> {
        write_json(&mut self.out, &Message::end(self.game, session))?;
        Ok(self.out.flush()?)
    }
}
