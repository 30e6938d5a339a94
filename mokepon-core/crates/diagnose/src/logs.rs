use mokepon_replay::ReadError;
use mokepon_replay::read::{Lines, TextLine};
use mokepon_rules::limits;
use mokepon_rules::text::Guess;

/// The logs of one program. They are held whole, since they are gone through many times.
#[derive(Clone, Debug, Default)]
pub struct Logs {
    pub(super) program: String,
    pub(super) files: Vec<LogFile>,
    /// The files in folders that are no logs, each with the reason.
    pub(super) passed_over: Vec<String>,
    /// Each encoding that is not Unicode, with the first file that has it.
    guesses: Vec<(Guess, String)>,
    bytes: usize,
}

#[derive(Clone, Debug)]
pub(super) struct LogFile {
    pub name: String,
    pub lines: Vec<TextLine>,
}

impl Logs {
    /// What to call a program that is known only by the names of its logs.
    #[doc(hidden)]
    pub fn program_of(names: &[String]) -> String {
        match names {
            [first, rest @ ..] if rest.len() > 2 => format!("{first} and {} more", rest.len()),
            _ => names.join(" "),
        }
    }

    /// No logs yet. `program` is what the report calls their program.
    pub fn new(program: &str) -> Self {
        Self { program: program.to_owned(), ..Self::default() }
    }

    /// How many more bytes fit.
    pub fn room(&self) -> usize {
        limits::PROGRAM_LOGS - self.bytes
    }

    /// Adds a file's bytes, in any encoding. After an error nothing has been added.
    pub fn add(&mut self, file: &str, bytes: &[u8]) -> Result<(), ReadError> {
        if bytes.len() > self.room() {
            return Err(ReadError::TooLarge);
        }
        let (mut reader, mut lines) = (Lines::default(), Vec::new());
        reader.feed(bytes, true, &mut lines)?;
        self.files.push(LogFile { name: file.to_owned(), lines });
        let new = reader.decoder.guess().filter(|new| self.guesses.iter().all(|it| it.0 != *new));
        self.guesses.extend(new.map(|guess| (guess, file.to_owned())));
        self.bytes += bytes.len();
        Ok(())
    }

    /// What to tell the user: each encoding that is not Unicode, with the first file that has it.
    pub fn notes(&self) -> Vec<String> {
        self.guesses.iter().map(|(guess, file)| guess.note(file)).collect()
    }
}
