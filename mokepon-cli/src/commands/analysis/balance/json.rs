use std::io::{self, Write};

use mokepon_core::analysis::{Cell, Effort, Estimate, Standing, TerrainSummary};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::report::{Matrix, Pairing, Report};

#[derive(Serialize)]
struct Document<'a> {
    seed: String,
    #[serde(flatten)]
    effort: Effort,
    player: Option<&'a str>,
    results: Vec<Results<'a>>,
}

#[derive(Serialize)]
struct Results<'a> {
    #[serde(flatten)]
    summary: Value,
    /// Written one at a time, since there can be millions.
    #[serde(serialize_with = "cells")]
    cells: &'a [Cell<'a>],
}

pub fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let results = report.pairings.iter().flat_map(|pairing| {
        let results = |it| Results { summary: summary(report, pairing, it), cells: &it.cells };
        pairing.matrices.iter().map(results)
    });
    let (seed, results) = (report.seed.to_string(), results.collect());
    let document = Document { seed, effort: report.effort, player: report.focus, results };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

fn summary(report: &Report, pairing: &Pairing, matrix: &Matrix) -> Value {
    let terrain =
        |(name, ground): &(&str, TerrainSummary)| merged(json!({ "terrain": name }), ground);
    let mut summary = json!({
        "policy": pairing.policies.player,
        "enemy_policy": pairing.policies.enemy,
        "version": matrix.change,
        "ranking": Value::from_iter(matrix.summary.ranking.iter().map(standing)),
        "overall": matrix.summary.overall,
        "terrains": Value::from_iter(matrix.summary.terrains.iter().map(terrain)),
    });
    if matrix.change.is_none() {
        summary["lopsided"] = json!(report.lopsided(pairing, matrix));
        summary["drawn_out"] = json!(report.drawn_out(pairing, matrix));
    }
    summary
}

fn standing(standing: &Standing) -> Value {
    json!({
        "creature": standing.creature,
        "win": standing.win.value,
        "low": standing.win.low,
        "high": standing.win.high,
        "seats": standing.by_seat,
        "terrains": standing.by_terrain,
        "change": standing.change.map(change),
    })
}

fn cells<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|cell @ Cell { tally, .. }| {
        let figures = json!({
            "seed": cell.seed.to_string(),
            "battles": tally.battles,
            "wins": tally.wins,
            "losses": tally.losses,
            "draws": tally.draws,
            "turns": tally.turns,
            "win": tally.win_rate(),
            "low": tally.interval().0,
            "high": tally.interval().1,
            "change": cell.change().map(change),
        });
        merged(json!(cell.matchup), figures)
    }))
}

fn change(change: Estimate) -> Value {
    merged(json!(change), json!({ "within_noise": change.is_within_noise() }))
}

fn merged(mut object: Value, more: impl Serialize) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, json!(more)) {
        object.extend(more);
    }
    object
}
