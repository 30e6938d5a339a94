//! Standard input, a line at a time.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use mokepon_core::limits;
use mokepon_rules::text;

use crate::{files, output};

#[derive(Default)]
pub struct InputLines {
    /// Lines that came together: those of a UTF-16 file, or of one whose lines end in CR.
    pending: VecDeque<String>,
    has_begun: bool,
}

impl InputLines {
    /// The next line, trimmed, or why it is not text. `None` at the end of input.
    pub fn read(&mut self) -> Result<Option<Result<String>>> {
        if self.pending.is_empty() {
            let text = match self.read_bytes().context("cannot read standard input")? {
                Some(bytes) if bytes.is_empty() => return Ok(None),
                Some(bytes) => text::decode(&bytes).map_err(Into::into),
                None => Err(anyhow!("a line may hold at most {} KiB", limits::LOG_LINE >> 10)),
            };
            let text::Decoded { text, guess, .. } = match text {
                Ok(decoded) => decoded,
                Err(why) => return Ok(Some(Err(why))),
            };
            guess.iter().for_each(|guess| output::note(guess.note("standard input")));
            let lines = text.lines().flat_map(|line| line.trim().split('\r'));
            self.pending.extend(lines.map(|line| line.trim().to_owned()));
        }
        Ok(Some(Ok(self.pending.pop_front().unwrap_or_default())))
    }

    /// `None` for a line that is too long, which is then skipped.
    fn read_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        input.by_ref().take(limits::LOG_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_first && matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            // Only a saved file is in UTF-16, so nobody waits for an answer to its first line.
            let whole = bytes.as_slice().chain(input);
            return files::read_all(Path::new("-"), whole, limits::DATA_BYTES, "a script")
                .map(Some);
        }
        if bytes.len() > limits::LOG_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(None);
        }
        Ok(Some(bytes))
    }
}
