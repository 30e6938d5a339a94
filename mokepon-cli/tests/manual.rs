//! The README and the manual say what the program does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// Runs the README's `sh` blocks that write a log.
fn write_the_readmes_logs() {
    for block in page("README.md").split("```").filter(|block| block.contains(".log")) {
        let Some(script) = block.strip_prefix("sh\n") else { continue };
        let script = script.replace("mokepon ", "\"$0\" ");
        let shell =
            Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_mokepon")]).status();
        assert!(shell.unwrap().success(), "{script}");
    }
}

/// Saves a tutorial's `properties` blocks. A comment at the top of one names the file that it begins.
fn write_the_files_of(tutorial: &str) {
    let tutorial = page(tutorial);
    for part in tutorial.split("```properties\n# ").skip(1) {
        let (name, rest) = part.split_once('\n').unwrap();
        let blocks = rest.split("```properties\n").filter_map(|rest| rest.split("```").next());
        fs::write(name, format!("# {name}\n{}", blocks.collect::<String>())).unwrap();
    }
}

/// Runs each `console` block in a folder with the files that the pages speak of.
#[test]
fn the_commands_print_what_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(folder.path()).unwrap();
    write_the_files_of("docs/tutorial.md");
    write_the_files_of("docs/own-game.md");
    write_the_readmes_logs();
    trycmd::TestCases::new().case(root().join("README.md")).case(root().join("docs/*.md")).run();
}

#[test]
fn the_data_format_page_lists_every_key() {
    let page = page("docs/data-format.md");
    let is_listed = |key: &String| {
        let field = key.rsplit('.').find(|&part| part != "*").unwrap();
        ["`{}`", ".{}`", ".{}.N`", ".{}.B`"]
            .iter()
            .any(|form| page.contains(&form.replace("{}", field)))
    };
    let missing: Vec<String> =
        mokepon_core::known_keys().into_iter().filter(|key| !is_listed(key)).collect();
    assert_eq!(missing, [""; 0]);
}
