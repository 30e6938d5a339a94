use mokepon_rules::command::CommandLine;
use mokepon_rules::prose::{counted, grouped};
use serde::Serialize;

use super::findings::FEWEST;
use super::rules::Subject;

/// What rules a program plays. It serialises to a line of `diagnose --format json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Diagnosis {
    /// What its [`Logs`](super::Logs) call it.
    pub program: String,
    /// The battles that were found.
    pub battles: usize,
    /// Those that are lawful under the patch.
    pub explained: usize,
    /// The program's wording and rules as data, with comments, to lay over the game.
    pub patch: String,
    /// One for each cause, the worst first.
    pub findings: Vec<Finding>,
    /// The rules that these logs do not settle.
    pub untested: Vec<Untested>,
    /// Each part of the logs that could not be checked, and why.
    pub unread: Vec<String>,
    /// Why faults may have gone unseen, the weightiest first.
    pub caveats: Vec<String>,
}

/// One way in which a program departs from the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Finding {
    /// What sort of finding it is.
    pub kind: FindingKind,
    /// What the program does, in a sentence or two.
    pub summary: String,
    /// The keys that the patch sets for it.
    pub keys: Vec<String>,
    /// How many different battles show it.
    pub battles: usize,
    /// The shortest of them, if one line shows it.
    pub example: Option<Example>,
    /// A few words that are the same in every program with this fault.
    pub cause: String,
    /// The rule that it breaks, unless the summary gives that.
    pub rule: Option<String>,
    /// Whether it gives a cause that the logs confirm. If not, it only says what they show.
    pub confirmed: bool,
    /// Whether the logs only bound a number, so that the patch has one of several that fit.
    pub guess: bool,
    /// The house rule that says the same, if that explains all of the logs.
    pub house_rule: Option<&'static str>,
    /// The skills, effects, items and creatures that it is about.
    #[serde(skip)]
    pub(super) subjects: Vec<Subject>,
}

/// What sort of finding a [`Finding`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    /// Lines that another rule explains. The patch has that rule.
    #[default]
    Rule,
    /// Wrong lines, whose cause is not known or is none that data can say.
    Unexplained,
    /// No one line shows it, but the counts over all the battles do.
    Rate,
    /// The battles go by the rules, and are told in other words.
    Wording,
}

/// How sure it is that a program has a cause, or is free of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sureness {
    /// The logs confirm the cause.
    Confirmed,
    /// They show it, and do not say what is behind it.
    Seen,
    /// Only one or two battles show it.
    Rare,
    /// They do not show it, but another fault or a caveat could hide it.
    Open,
    /// They do not show it, and nothing hides it.
    Absent,
}

/// A line that shows a [`Finding`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Example {
    /// The log's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// What it says.
    pub text: String,
    /// The sum or the ledger behind what the rules give there. One may run over several lines.
    pub reasons: Vec<String>,
}

/// A rule for which a neighbouring value fits the logs as well.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Untested {
    /// Its key.
    pub key: String,
    /// A short scripted battle that goes differently with the other value.
    pub command: CommandLine,
    /// The other value.
    pub alternative: String,
    /// What would be so with it.
    pub summary: String,
    /// Whether a log of that battle can be refused. If not, only its chances differ.
    pub decisive: bool,
    /// What a finding on it would be about, and its cause.
    #[serde(skip)]
    pub(super) about: (Subject, String),
}

impl Diagnosis {
    /// What it comes to, in a few words.
    #[doc(hidden)]
    pub fn verdict(&self) -> String {
        match self.caveats.first() {
            _ if self.breaks_rules() => "it departs from the rules".to_owned(),
            Some(caveat) if 2 * self.explained < self.battles => {
                format!("no verdict, since {caveat}")
            }
            Some(caveat) => format!("no departure from the rules shows, but {caveat}"),
            None => "no departure from the rules shows".to_owned(),
        }
    }

    /// The caveats that the verdict does not give.
    #[doc(hidden)]
    pub fn further_caveats(&self) -> &[String] {
        self.caveats.get(usize::from(!self.breaks_rules())..).unwrap_or_default()
    }

    /// `98 of 100 battles are lawful`. Where that takes the patch it adds `with` and `patch`, which
    /// is what the caller calls that.
    #[doc(hidden)]
    pub fn lawful(&self, patch: &str) -> String {
        let (explained, battles) =
            (grouped(self.explained as u64), counted(self.battles as u64, "battle"));
        let is_patched = self.findings.iter().any(|finding| !finding.keys.is_empty());
        let with = if is_patched { format!(" with {patch}") } else { String::new() };
        let are = if self.battles == 1 { "is" } else { "are" };
        format!("{explained} of {battles} {are} lawful{with}.")
    }

    /// How many battles show the cause of any program's finding, if any do, and how sure that is.
    pub fn shows(&self, like: &Finding) -> (Option<usize>, Sureness) {
        let same = self.findings.iter().filter(|it| it.cause == like.cause);
        let finding = same.max_by_key(|it| it.battles);
        // Another rule of the same thing may be broken, or left open.
        let is_shared = |it: &Subject| *it != Subject::Game && like.subjects.contains(it);
        let hides_it = |it: &Finding| {
            it.kind != FindingKind::Wording && (!it.confirmed || it.subjects.iter().any(is_shared))
        };
        let is_open = |it: &Untested| is_shared(&it.about.0) || it.about.1 == like.cause;
        let sureness = match finding {
            Some(finding) if finding.confirmed => Sureness::Confirmed,
            Some(finding) if finding.battles < FEWEST => Sureness::Rare,
            Some(_) => Sureness::Seen,
            None if self.findings.iter().any(hides_it) => Sureness::Open,
            None if !self.caveats.is_empty() || self.untested.iter().any(is_open) => Sureness::Open,
            None => Sureness::Absent,
        };
        (finding.map(|it| it.battles), sureness)
    }

    /// Whether the program does more than word things its own way.
    pub fn breaks_rules(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind != FindingKind::Wording)
    }
}

impl Finding {
    pub(super) fn new(kind: FindingKind, cause: &str, summary: String, battles: usize) -> Self {
        Self { kind, cause: cause.to_owned(), summary, battles, ..Self::default() }
    }
}

impl std::fmt::Display for FindingKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl std::fmt::Display for Sureness {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
