use super::balance::page;
use super::*;

const PAIRS: &str = "balance --data powers --team-size 2 --policy random --seed 1 --battles 20";

#[test]
fn odds_name_every_member_and_say_how_many_are_drawn() {
    let odds =
        "odds --data duel --player monk,blademaster --team-size 3 --battles 9 --budget 0 --seed 1";
    let named =
        "Monk, Blademaster and 1 drawn creature (random) against 3 drawn creatures (random)";
    assert_has(&output(odds), &[named, "too many matchups"]);
    let answer = json(odds);
    assert_eq!(answer["player"], "Monk");
    assert_eq!(answer["teams"]["player"], serde_json::json!(["Monk", "Blademaster", null]));
    assert_eq!(json("odds --data duel --player Monk --enemy Monk").get("teams"), None);
}

#[test]
fn odds_of_the_whole_league_are_sampled_and_best_says_what_would_help() {
    assert_eq!(json("odds --data league --battles 50 --seed 1")["method"], "sampled");
    let best = "odds --data league --policy best --budget 1000 --seed 1";
    assert_refused(best, "use `strong`");
    assert_refused(best, "smaller teams or a larger --budget");
}

#[test]
fn a_suggested_command_keeps_the_team_size_and_the_enemys_items() {
    assert_refused(
        "odds Impike --team-size 2 --enemy-items health=1",
        "mokepon odds --player Impike --team-size 2 --enemy-items health=1\n",
    );
}

#[test]
fn every_format_has_the_partners_and_the_same_bytes_at_any_thread_count() {
    let run = PAIRS.replace("--battles 20", "--precision 20%");
    for change in ["", " --compare skill.strike.cost=2", " --sweep skill.strike.cost=2..3"] {
        let run = format!("{run}{change}");
        for (format, part) in [("text", "Partners"), ("json", "synergy"), ("csv", ",pair,")] {
            let [one, three] =
                [1, 3].map(|it| output(&format!("{run} --format {format} --threads {it}")));
            assert_eq!(one, three);
            assert_has(&one, &[part]);
        }
        assert_has(&page(&run), &["Partners", "Teams of 2"]);
    }
}

#[test]
fn csv_has_a_row_for_each_matchup_creature_and_pair() {
    let csv = output(&format!("{PAIRS} --format csv"));
    let count = |kind| csv.lines().filter(|row| row.split(',').nth(18) == Some(kind)).count();
    assert_eq!(["row", "matchup", "creature", "pair"].map(count), [1, 36, 6, 15]);
}

#[test]
fn each_simulate_command_shows_a_battle_of_the_same_teams() {
    let items = format!("{PAIRS} --set battle.enemyItems=true --enemy-items war-draught=2");
    let team = PAIRS.replace("--team-size 2", "--player vipress,ironhide");
    for run in [items.replace("random", "greedy"), team] {
        for highlight in json(&run)["results"][0]["lopsided"].as_array().unwrap() {
            let command = highlight["command"].as_str().unwrap().replace(['\'', '"'], "");
            assert_has(&command, &["--team-size 2"]);
            assert_eq!(command.contains("--enemy-items"), run.contains("--enemy-items"));
            let is_won = json(&command["mokepon ".len()..])["ending"] == "win";
            assert_eq!(is_won, highlight["finding"].as_str().unwrap().ends_with("as the player"));
        }
    }
}

#[test]
fn teams_that_hold_the_whole_roster_have_no_partners_to_rank() {
    let text = output("balance --data duel --team-size 3 --policy random --seed 1 --battles 100");
    assert_has(&text, &["Every team has every creature", "As lead", "1  Monk"]);
    assert!(!text.contains("Partners"), "{text}");
}

#[test]
fn one_against_one_under_the_speed_clock_has_no_teams_and_no_first_mover() {
    let text = output("balance --data league --team-size 1 --policy random --seed 1 --battles 2");
    assert_has(&text, &["Each creature against all the others", "The player wins"]);
    assert!(!text.contains("Partners"), "{text}");
}
