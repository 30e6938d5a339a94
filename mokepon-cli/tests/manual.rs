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

/// Runs a page's `sh` blocks that write a log.
fn write_the_logs_of(name: &str) {
    for block in page(name).split("```").filter(|block| block.contains(".log")) {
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
    write_the_logs_of("docs/checking.md");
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
        mokepon_rules::load::known_keys().into_iter().filter(|key| !is_listed(key)).collect();
    assert_eq!(missing, [""; 0]);
}

/// The lines of a page that are outside its code blocks.
fn prose(path: &Path) -> String {
    fs::read_to_string(path).unwrap().split("```").step_by(2).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(path: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && it != '-' && it != '_', "")
    };
    prose(path).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for from in pages().into_iter().chain(["README.md", "CHANGELOG.md"].map(|it| root().join(it))) {
        let text = prose(&from);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let to = if file.is_empty() { from.clone() } else { from.with_file_name(file) };
            if !to.exists() || !anchor.is_empty() && !anchors(&to).iter().any(|it| it == anchor) {
                broken.push(format!("{}: {link}", from.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = page("README.md");
    for path in pages() {
        let link = format!("(docs/{})", path.file_name().unwrap().display());
        assert!(readme.contains(&link), "{link}");
    }
}
