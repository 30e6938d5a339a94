//! The `mokepon` command.

fn main() -> std::process::ExitCode {
    mokepon::run()
}
