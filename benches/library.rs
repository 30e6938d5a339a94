//! The library's speed. `ratios.py` measures the whole program, against the yardstick.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use mokepon_core::replay::{Checker, LogReader, Verdict};
use mokepon_core::{Batch, Battle, Game, Loader, Narrator, SeededDice, Setup, Source, bundled};

fn batches(criterion: &mut Criterion) {
    const BATTLES: u64 = 10_000;
    let mut group = criterion.benchmark_group("batch");
    group.sample_size(20).throughput(Throughput::Elements(BATTLES));
    for &pack in bundled::PACKS {
        let game = Loader::new(pack).load().expect("a bundled game").game;
        let mut engines =
            vec![("general", Batch::new(&game).general(true)), ("lanes", Batch::new(&game))];
        engines.pop_if(|(_, lanes)| lanes.vector_obstacle(&Setup::default()).is_some());
        for (engine, mut batch) in engines {
            group.bench_function(BenchmarkId::new(engine, pack.name), |bencher| {
                bencher.iter(|| batch.tally(&Setup::default(), 42, 0..BATTLES));
            });
        }
    }
}

fn log(game: &Game, number: u64) -> String {
    let (mut dice, mut events) = (SeededDice::new(42, number), Vec::new());
    let mut battle = Battle::start(game, &Setup::default(), &mut dice, &mut events);
    battle.play_out(game, &mut dice, &mut events);
    Narrator::new(game, &battle).log(&events)
}

/// Equal throughputs at both sizes mean that the time is linear.
fn replay(criterion: &mut Criterion) {
    let game = Game::classic();
    let thousand_logs: String = (0..1000).map(|number| log(&game, number)).collect();
    let check = |logs: u64| {
        let (mut reader, checker) = (LogReader::new(&game), Checker::new(&game));
        let mut found = Vec::new();
        for _ in 0..logs / 1000 {
            reader.feed(thousand_logs.as_bytes(), false, &mut found).expect("text");
            assert!(
                found
                    .drain(..)
                    .flatten()
                    .all(|battle| checker.check(&battle).verdict == Verdict::Ok)
            );
        }
    };
    let mut group = criterion.benchmark_group("replay");
    for logs in [10_000, 100_000] {
        group.sample_size(10).throughput(Throughput::Elements(logs));
        group.bench_function(BenchmarkId::from_parameter(logs), |bencher| {
            bencher.iter(|| check(logs))
        });
    }
}

fn loading(criterion: &mut Criterion) {
    let first = bundled::CLASSIC.text.lines().filter(|line| line.starts_with("mokepon.0."));
    let first: String = first.map(|line| format!("{line}\n")).collect();
    let mut group = criterion.benchmark_group("load");
    for creatures in [1_000, 10_000] {
        let numbered =
            |n| first.replace(".0.", &format!(".{n}.")).replace("name=", &format!("name={n} "));
        let data: String = (0..creatures).map(numbered).collect();
        group.sample_size(20).throughput(Throughput::Elements(creatures));
        group.bench_function(BenchmarkId::from_parameter(creatures), |bencher| {
            bencher.iter(|| {
                Loader::new(Source::new("roster", black_box(&data))).load().expect("a roster")
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    batches(&mut criterion);
    replay(&mut criterion);
    loading(&mut criterion);
    criterion.final_summary();
}
