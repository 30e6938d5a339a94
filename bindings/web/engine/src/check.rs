//! The Check screen: a program's rules, from its logs.

use mokepon_core::analysis::OneThread;
use mokepon_core::diagnose::{self, DiagnoseError, FindingKind, Logs};
use mokepon_core::play::Simulation;
use mokepon_core::{BySide, Loader, Setup, Source, bundled};
use mokepon_rules::prose::counted;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Place};
use crate::files::{Bytes, HOW_TO_LOG};
use crate::games::{GameFiles, Text};
use crate::host::Worker;
use mokepon_analysis::edits::joined;

const EXAMPLE_BATTLES: u64 = 24;
const PATCH_NAME: &str = "program.patch";

#[derive(Deserialize, Tsify)]
pub struct CheckRequest {
    game: GameFiles,
    /// With none, the logs of an example are made up.
    logs: Vec<Bytes>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    program: String,
    breaks_rules: bool,
    verdict: String,
    lawful: String,
    /// With the rules of the patches that were given. There is none unless the logs add to those.
    patch: Option<Text>,
    /// The game that the program plays, as far as the logs show it.
    game: GameFiles,
    findings: Vec<Finding>,
    untested: Vec<Untested>,
    unread: Vec<String>,
    example: Option<Bytes>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    #[tsify(type = "'rule' | 'unexplained' | 'rate' | 'wording'")]
    kind: FindingKind,
    battles: String,
    summary: String,
    rule: Option<String>,
    house_rule: Option<String>,
    place: Option<Place>,
    reasons: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Untested {
    summary: String,
    command: String,
    decisive: bool,
}

pub fn diagnose(CheckRequest { mut game, logs }: CheckRequest) -> Result<Diagnosis, Failure> {
    let example = logs.is_empty().then(example).transpose()?;
    let files = || logs.iter().chain(&example);
    let names: Vec<_> = files().map(|file| file.name.clone()).collect();
    let mut logs = Logs::new(&Logs::program_of(&names));
    files().try_for_each(|it| logs.add(&it.name, &it.bytes).map_err(Failure::at(&it.name)))?;
    let simulate = game.recipe().command("simulate");
    let found = diagnose::diagnose(&*game.load()?, &logs, &simulate, &Worker::default());
    let mut found = found.map_err(|why| {
        let failure = Failure::at(&Logs::program_of(&names))(&why);
        let data =
            "drop the data file that your program reads, or choose its game under “Its game”";
        match why {
            DiagnoseError::Empty => failure.help(HOW_TO_LOG),
            DiagnoseError::NoBattles => failure
                .help(HOW_TO_LOG)
                .help(format_args!("if that is what this is, and it has other creatures, {data}")),
            DiagnoseError::OtherCreatures(_) => failure.help(data),
            _ => failure,
        }
    })?;
    // A reader goes down the log, and what is only worded otherwise can wait.
    found.findings.sort_by_cached_key(|finding| {
        let place =
            |it: &diagnose::Example| (names.iter().position(|name| *name == it.file), it.line);
        let place = finding.example.as_ref().map(place);
        (finding.kind == FindingKind::Wording, place.is_none(), place)
    });
    let patch = found.findings.iter().any(|it| !it.keys.is_empty()).then(|| {
        let given = game.patches.iter().filter(|it| !it.source().is_table());
        let texts: Vec<_> = given.map(|it| it.text.as_str()).chain([&*found.patch]).collect();
        Text { name: PATCH_NAME.to_owned(), text: joined(&texts) }
    });
    if let Some(patch) = &patch {
        game.patches.retain(|it| it.source().is_table());
        game.patches.push(patch.clone());
    }
    let untested = |it: &diagnose::Untested| Untested {
        summary: it.summary.clone(),
        command: it.command.to_string(),
        decisive: it.decisive,
    };
    Ok(Diagnosis {
        breaks_rules: found.breaks_rules(),
        verdict: found.verdict(),
        lawful: found.lawful("the patch"),
        patch,
        game,
        findings: found.findings.iter().map(finding).collect(),
        untested: found.untested.iter().map(untested).collect(),
        unread: [found.further_caveats(), &found.unread].concat(),
        program: found.program,
        example,
    })
}

fn finding(found: &diagnose::Finding) -> Finding {
    let example = found.example.as_ref();
    Finding {
        kind: found.kind,
        battles: counted(found.battles as u64, "battle"),
        summary: found.summary.clone(),
        rule: found.rule.clone(),
        house_rule: found.house_rule.map(str::to_owned),
        place: example.map(|it| Place::whole_line(&it.file, it.line, &it.text)),
        reasons: example.map(|it| it.reasons.clone()).unwrap_or_default(),
    }
}

/// The logs of a program with two slips, and a message of its own.
fn example() -> Result<Bytes, Failure> {
    let loader = Loader::new(bundled::CLASSIC).patch(Source::house_rule("refresh")?);
    let loader = loader.set("skill.bite.does=damage 50%").set("message.miss=Whiff!");
    let (game, mut log) = (loader.load().map_err(Failure::of_data)?.game, String::new());
    for number in 0..EXAMPLE_BATTLES {
        let (setup, choosers) = (Setup::default(), &mut BySide::default());
        let played = Simulation::play(&game, &setup, 1, number, choosers, &OneThread)?;
        log += &format!("# terrain: {}\n", game[played.episode.battle().terrain()].name);
        log.extend(played.episode.lines(&game, false).map(|line| format!("{line}\n")));
    }
    Ok(Bytes { name: "example.log".to_owned(), bytes: log.into_bytes() })
}
