use super::*;

const MONKS: &str = "odds --data duel --player Monk --enemy Monk";

#[test]
fn an_exact_answer_says_so_and_needs_no_seed() {
    let crate::Run { code, out, err } = run(MONKS, "");
    assert_eq!((code, &*err), (0, ""));
    assert_has(&out, &["Monk (random) against Monk (random)", "54.4", "exact, from"]);
    let odds = json(MONKS);
    assert_eq!(odds["method"], "exact");
    assert_eq!((&odds["low"], &odds["high"]), (&odds["win"], &odds["win"]));
}

#[test]
fn past_the_budget_it_samples_to_the_precision_at_any_thread_count() {
    let sample = format!("{MONKS} --budget 10 --precision 1% --seed 1");
    let odds = json(&format!("{sample} --threads 1"));
    assert_eq!(odds, json(&format!("{sample} --threads 3")));
    let [low, high] = ["low", "high"].map(|field| odds[field].as_f64().unwrap());
    let win = odds["win"].as_f64().unwrap();
    assert!(low < win && win - low <= 0.01 && win < high && high - win <= 0.01, "{odds}");
    assert!((win - 0.5445).abs() < 0.02, "{odds} is four standard errors from the exact value");
    assert_has(&output(&sample), &["95% interval", "sampled", "a budget of 10 states"]);
}

#[test]
fn a_turn_limit_that_matters_is_sampled_as_simulate_would() {
    let terms = "--data duel --player Monk --enemy Monk --max-turns 36 --battles 500 --seed 1";
    let (odds, totals) = (json(&format!("odds {terms}")), json(&format!("simulate {terms}")));
    assert_eq!(odds["method"], "sampled");
    assert_eq!(odds["reason"], "the turn limit could change the result");
    assert_eq!((&odds["win"], &odds["draws"]), (&totals["win"], &totals["draws"]));
}

#[test]
fn best_is_refused_where_it_cannot_solve() {
    let matchup = "odds --player Owlet --enemy Bubbore --terrain path --budget 50000";
    assert_refused(&format!("{matchup} --policy best"), "use `strong`");
    assert_refused(&format!("{matchup} --enemy-policy best"), "use `strong`");
}

#[test]
fn a_precision_must_be_a_share_and_within_reach() {
    for precision in ["0", "1", "nan", "50%", "fine"] {
        assert_refused(&format!("{MONKS} --precision {precision}"), "such as 0.5% or 0.005");
    }
    assert_refused(&format!("{MONKS} --budget 0 --precision 1e-30"), "add --force");
}

#[test]
fn best_against_best_is_perfect_play() {
    let odds = "odds --player Impike --enemy Brinejaw --terrain path --set mokepon.impike.hp=20";
    let [best, perfect] =
        ["best", "perfect"].map(|it| json(&format!("{odds} --policy {it} --enemy-policy {it}")));
    assert_eq!((&best["win"], best.get("caveat")), (&perfect["win"], None));
}

#[test]
fn names_without_flags_get_the_command_that_was_meant() {
    assert_refused(
        "odds Impike vs Brinejaw --terrain path --policy greedy",
        "mokepon odds --player Impike --enemy Brinejaw --terrain path --policy greedy\n",
    );
    assert_refused("odds --data duel --player Monk Monk", &format!("mokepon {MONKS}\n"));
    assert_refused("balance Impike", "mokepon balance --player Impike\n");
    assert_refused("list monk --data duel", "mokepon list --data duel creatures\n");
    assert_refused("list skils", "did you mean `skills`?");
}

#[test]
fn draws_are_shown_beside_an_exact_or_a_sampled_chance() {
    let standoff = "odds --player Owlet --enemy Impike --terrain path --seed 1 --max-turns 20 \
                    --set mokepon.owlet.skills=Wait --set mokepon.impike.skills=Wait";
    for (flags, method) in [("", "exact"), (" --budget 0 --battles 50", "sampled")] {
        let command = format!("{standoff}{flags}");
        assert_has(&output(&command), &["draw    100.00%", method]);
        assert_eq!(json(&command)["draw"], 1.0);
    }
    assert!(!output(MONKS).contains("draw"));
}

#[test]
fn every_answer_says_when_its_policy_leaves_items_unused() {
    for command in [
        "odds --data duel --budget 0 --battles 9",
        "simulate --data duel --battles 9",
        "balance --data duel --battles 9",
        "tune --data duel --battles 9 --vary mokepon.*.hp --within 49",
    ] {
        let command =
            format!("{command} --seed 1 --set item.tonic.name=Tonic --set item.tonic.does=heal\t5");
        let unused =
            |flags: &str| output(&format!("{command} {flags}")).contains("player's items unused");
        assert!(unused("--policy random --items tonic=1"), "{command}");
        assert!(unused("--policy random --set mokepon.monk.carries=tonic"), "{command}");
        assert!(
            !unused("--policy greedy --items tonic=1") && !unused("--policy random"),
            "{command}"
        );
    }
    run("simulate --seed 1 --items poison=1", "").tells("player's items unused");
}

#[test]
fn an_ordinary_run_of_a_bundled_game_prints_no_note() {
    for pack in ["classic", "duel", "powers", "gear", "league"] {
        for command in [
            "simulate",
            "simulate --battles 9",
            "odds --budget 0 --battles 9",
            "balance --policy random,greedy --battles 1",
        ] {
            assert_eq!(run(&format!("{command} --data {pack} --seed 1"), "").succeeds().err, "");
        }
    }
}
