use std::fmt;

/// A `mokepon` command that can be pasted into a POSIX shell, whatever its names and paths hold.
///
/// ```
/// let command = mokepon_core::CommandLine::new("play").flag("resume", "my save.json");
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
        quoted(word)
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
        self.0.iter().try_for_each(|word| write!(f, " {}", quoted(word)))
    }
}

impl serde::Serialize for CommandLine {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// `shlex` would quote every `KEY=VALUE`, and let a control character reach the terminal.
fn quoted(word: &str) -> String {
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
