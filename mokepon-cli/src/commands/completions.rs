use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::output::{self, Status};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(mokepon completions bash)
  mokepon completions fish > ~/.config/fish/completions/mokepon.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

/// Where a command takes a file and nothing is typed yet, clap's script offers only flags. With no
/// offer at all, bash lists the files.
const FILES_IN_BASH: &str = r#"
_mokepon_with_files() {
    _mokepon "$@"
    if [[ ${COMP_WORDS[1]} =~ ^(check|replay)$ && -z $2 && ${COMPREPLY[0]-} == -* ]]; then
        COMPREPLY=()
    fi
}
eval "$(complete -p mokepon | sed 's/-F _mokepon /-F _mokepon_with_files /')"
"#;

impl Completions {
    pub fn run(self) -> Result<Status> {
        // `generate` panics if a write fails, as it does into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "mokepon", &mut script);
        if self.shell == Shell::Bash {
            script.extend(FILES_IN_BASH.as_bytes());
        }
        output::print(String::from_utf8(script)?)?;
        Ok(Status::Done)
    }
}
