//! Standard output, standard error, colour and exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use mokepon_core::{Diagnostic, Ending, Line, LineKind, LoadError, Severity, Side, Tone};
pub use mokepon_rules::prose::{counted, grouped, percent};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const FIGURES: Style = AnsiColor::Cyan.on_default();

/// How a command went. The highest of several wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// The answer is no.
    No = 1,
    /// The call or its input could not be used.
    Unusable = 2,
}

/// Buffered standard output for a result. Once its reader has gone it drops the rest, so that the
/// command still reaches its exit code. Flush it at the end, so that a failed write is seen.
pub fn stdout() -> impl Write {
    OutlivesReader(Some(live_stdout()))
}

/// The same for a conversation, in which a closed pipe is an error that ends it quietly.
/// Both drop styles unless they reach a terminal that wants them.
pub fn live_stdout() -> Box<dyn Write> {
    buffered(io::stdout())
}

fn buffered(stream: impl RawStream + AsLockedWrite + 'static) -> Box<dyn Write> {
    match AutoStream::choice(&stream) {
        // Stripped before the buffer, since each piece between two styles is a write.
        ColorChoice::Never => {
            Box::new(AutoStream::never(Box::new(BufWriter::new(stream)) as Box<dyn Write>))
        }
        // Colour on Windows needs the console's own handle.
        choice => Box::new(BufWriter::new(AutoStream::new(stream, choice))),
    }
}

struct OutlivesReader(Option<Box<dyn Write>>);

impl OutlivesReader {
    fn unless_gone(
        &mut self,
        act: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.0.as_mut().map(|out| act(out)) {
            Some(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error),
            Some(Err(_)) => self.0 = None,
            Some(Ok(())) | None => {}
        }
        Ok(())
    }
}

impl Write for OutlivesReader {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_gone(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_gone(|out| out.flush())
    }
}

/// Writes a whole result to standard output.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = stdout();
    write!(out, "{text}")?;
    out.flush()
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn tell(text: impl Display) {
    let mut out = buffered(io::stderr());
    _ = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush());
}

pub fn note(text: impl Display) {
    tell(format_args!("{} {text}", paint(BOLD, "note:")));
}

pub fn warn(text: impl Display) {
    tell(format_args!("{} {text}", paint(DOUBTFUL, "warning:")));
}

pub fn write_lines(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    lines.iter().try_for_each(|line| {
        let style = style(line);
        writeln!(out, "{style}{line}{style:#}")
    })
}

pub fn style(line: &Line) -> Style {
    match (line.kind, line.tone) {
        (LineKind::Note, _) | (_, Tone::Miss) => DIM,
        (LineKind::Hidden, _) | (_, Tone::Ending(Ending::Draw)) => DOUBTFUL,
        (LineKind::Status, _) => FIGURES,
        (_, Tone::Opening) => BOLD,
        (_, Tone::Action(Side::Player)) => AnsiColor::Green.on_default(),
        (_, Tone::Action(Side::Enemy)) => AnsiColor::Magenta.on_default(),
        (_, Tone::Damage) => AnsiColor::Red.on_default(),
        (_, Tone::Ending(Ending::Win)) => GOOD,
        (_, Tone::Ending(Ending::Loss)) => BAD,
        _ => Style::new(),
    }
}

/// A diagnostic with its lines quoted and the value underlined.
pub fn render(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Note => Level::NOTE,
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let snippets = diagnostic.places.iter().enumerate().map(|(index, place)| {
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        Snippet::source(&place.text)
            .path(&place.file)
            .line_start(place.line)
            .annotation(kind.span(place.span.clone()))
    });
    let group = Group::with_title(level.primary_title(&diagnostic.message))
        .elements(snippets)
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[group]) + "\n"
}

pub fn tell_error(error: &anyhow::Error) {
    match error.downcast_ref::<LoadError>() {
        Some(error) => error.diagnostics.iter().for_each(|diagnostic| tell(render(diagnostic))),
        None => tell(format_args!("{} {error:#}", paint(BAD, "error:"))),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Done;
        }
        tell_error(&error);
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

/// Writes one line of JSON. A failure is an I/O error, so that a closed pipe is known for one.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    // In large pieces, since the colour filter costs something for each.
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    // Unlike `flush`, this leaves the buffer beneath alone.
    Ok(out.into_inner().map(drop)?)
}
