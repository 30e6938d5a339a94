//! Commands to print, which a shell can run as they stand.

use std::fmt;

/// A `mokepon` command that can be pasted into a POSIX shell, or on Windows into `cmd` or
/// PowerShell.
///
/// ```
/// let command = mokepon_core::CommandLine::new("play").flag("resume", "my save.json");
/// # #[cfg(unix)]
/// assert_eq!(command.to_string(), "mokepon play --resume 'my save.json'");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// Starts with a subcommand, such as `simulate`.
    pub fn new(subcommand: &str) -> Self {
        Self(vec![subcommand.to_owned()])
    }

    /// Adds `--name value`.
    pub fn flag(mut self, name: &str, value: impl fmt::Display) -> Self {
        match value.to_string() {
            // On its own it would be taken for another flag.
            value if is_like_a_flag(&value) => self.0.push(format!("--{name}={value}")),
            value => self.0.extend([format!("--{name}"), value]),
        }
        self
    }

    /// Adds the flag once for each value.
    pub fn flags(self, name: &str, values: impl IntoIterator<Item: fmt::Display>) -> Self {
        values.into_iter().fold(self, |command, value| command.flag(name, value))
    }

    /// Adds `--name`.
    pub fn switch(mut self, name: &str) -> Self {
        self.0.push(format!("--{name}"));
        self
    }

    /// Adds a path that goes with no flag.
    pub fn path(mut self, path: &str) -> Self {
        self.0.push(if is_like_a_flag(path) { format!("./{path}") } else { path.to_owned() });
        self
    }

    /// One word, quoted if a shell needs that.
    pub fn quote(word: &str) -> String {
        if cfg!(windows) { quoted_for_windows(word) } else { quoted_for_posix(word) }
    }

    /// The arguments after `mokepon`, as the program gets them.
    pub fn arguments(&self) -> &[String] {
        &self.0
    }
}

fn is_like_a_flag(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("mokepon")?;
        self.0.iter().try_for_each(|word| write!(f, " {}", Self::quote(word)))
    }
}

impl serde::Serialize for CommandLine {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// `shlex` would quote every `KEY=VALUE`, and let a control character reach the terminal.
fn quoted_for_posix(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./,=%+:".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let spell = |c: char| match c {
        '\'' => r"'\''".to_owned(),
        c if c.is_control() => {
            let bytes: String = c.to_string().bytes().map(|b| format!("\\{b:03o}")).collect();
            format!("'$'{bytes}''")
        }
        c => c.to_string(),
    };
    format!("'{}'", word.chars().map(spell).collect::<String>())
}

/// Double quotes are the only ones that `cmd` and PowerShell share.
fn quoted_for_windows(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_./\=+:".contains(c);
    let word = word.replace(char::is_control, "\u{fffd}");
    let in_quotes = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let has_variable = word.contains('$') || word.matches('%').count() > 1;
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if word.contains('`') || (has_variable && !word.starts_with(is_plain)) {
        // No spelling suits both, and PowerShell is the usual one.
        format!("'{}'", word.replace('\'', "''"))
    } else if has_variable {
        // A quote after the sign keeps either shell from seeing a variable's name.
        let letters: Vec<char> = word.chars().collect();
        let runs = letters.chunk_by(|&one, &next| is_plain(one) == is_plain(next));
        let runs = runs.map(String::from_iter);
        let spelled = runs.map(|run| if run.starts_with(is_plain) { run } else { in_quotes(&run) });
        keep_backslashes(&spelled.collect::<String>())
    } else {
        keep_backslashes(&in_quotes(&word))
    }
}

/// Doubles the backslashes before a quote, which would otherwise escape it.
fn keep_backslashes(word: &str) -> String {
    let double = |part: &str| match part.strip_suffix('"') {
        Some(text) => format!("{text}{}\"", &text[text.trim_end_matches('\\').len()..]),
        None => part.to_owned(),
    };
    word.split_inclusive('"').map(double).collect()
}

#[cfg(test)]
mod tests {
    use super::quoted_for_windows;

    #[test]
    fn a_word_is_spelled_for_both_of_the_shells_of_windows() {
        for (word, spelled) in [
            (r"saves\game.json", r"saves\game.json"),
            ("", r#""""#),
            ("Owlet,Impike", r#""Owlet,Impike""#),
            ("it's a & b.json", r#""it's a & b.json""#),
            ("does=damage 50% | heal 5", r#""does=damage 50% | heal 5""#),
            (r"my logs\", r#""my logs\\""#),
            (r#"say "hi""#, r#""say ""hi""""#),
            ("a$x %OS%", r#"a"$"x" %"OS"%""#),
            ("$it's", "'$it''s'"),
        ] {
            assert_eq!(quoted_for_windows(word), spelled);
        }
    }
}
