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
fn best_against_anything_but_random_has_a_caveat() {
    let best = "odds --player Impike --enemy Brinejaw --terrain path --policy best";
    let both = format!("{best} --enemy-policy best --set mokepon.impike.hp=20");
    assert_has(&output(&both), &["optimal only against `random`"]);
    assert_has(json(&both)["caveat"].as_str().unwrap(), &["not the result of best play"]);
    assert_eq!(json(&format!("{MONKS} --policy best")).get("caveat"), None);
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
