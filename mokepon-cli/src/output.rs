//! Standard output, standard error, colour and exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use mokepon_core::world::MoveReport;
use mokepon_core::{Diagnostic, Game, Line, LineKind, LoadError, Severity};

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

/// Buffered standard output, which drops styles unless it is a terminal that wants them.
/// Flush it at the end, so that a failed write is seen.
pub fn stdout() -> impl Write {
    let choice = AutoStream::choice(&io::stdout());
    AutoStream::new(Box::new(BufWriter::new(io::stdout())) as Box<dyn Write>, choice)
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
    _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn note(text: impl Display) {
    tell(format_args!("{} {text}", paint(BOLD, "note:")));
}

pub fn warn(text: impl Display) {
    tell(format_args!("{} {text}", paint(DOUBTFUL, "warning:")));
}

/// One action's lines: the log, or with `explain` the log and what it hides.
pub fn narrate(game: &Game, report: &MoveReport, explain: bool) -> Vec<Line> {
    if explain { report.explain(game) } else { report.lines(game) }
}

pub fn write_lines(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    lines.iter().try_for_each(|line| {
        let style = match line.kind {
            LineKind::Note => DIM,
            LineKind::Hidden => DOUBTFUL,
            LineKind::Status => FIGURES,
            _ => Style::new(),
        };
        writeln!(out, "{style}{line}{style:#}")
    })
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

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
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

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 battle`, `2,000 battles`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A share from 0 to 1 as `51.40%`.
pub fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
