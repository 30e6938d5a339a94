//! Episodes, environments, and bots that are asked about many battles at once.

use std::num::{NonZeroU64, NonZeroUsize};

use mokepon_core::analysis::{BatchQuestion, OneThread};
use mokepon_core::environment::{
    Encoding, Environment, OnIllegal, Payoff, Progress, StepError, Terms,
};
use mokepon_core::play::Simulation;
use mokepon_core::{Chooser, *};

fn packs() -> impl Iterator<Item = Game> {
    bundled::PACKS.iter().map(|&pack| Loader::new(pack).load().unwrap().game).chain([mana("")])
}

fn mana(changes: &str) -> Game {
    let data = Source::new("mana", include_str!("../samples/mana.game"));
    Loader::new(data).patch(Source::new("changes", changes)).load().unwrap().game
}

fn mage_against_dummy(game: &Game) -> Episode {
    let setup = Setup::default().player(game.creature("Mage").unwrap());
    let setup = setup.enemy(game.creature("Dummy").unwrap()).terrain(game.terrain("path").unwrap());
    Episode::start(game, setup, 1, 0)
}

fn row(game: &Game, terms: Terms, size: u64) -> Environment {
    let mut battles = Environment::new(game, terms);
    battles.reset(game, (0..size).map(|number| (7, number)), &OneThread).unwrap();
    battles
}

/// It goes by its luck, and so uses items and switches too.
fn any_action(at_once: usize) -> Bot {
    Bot::batched("any", NonZeroUsize::new(at_once).unwrap(), |game, questions| {
        let choose = |it: &Question| {
            assert!(!it.battle.has_waiting_choice());
            let legal: Vec<_> =
                it.battle.legal_actions(game).filter(|it| !is_tool(game, it)).collect();
            legal[it.luck as usize % legal.len()]
        };
        Ok(questions.iter().map(choose).collect())
    })
}

fn is_tool(game: &Game, action: &Action) -> bool {
    matches!(*action, Action::Item(item) if game[item].tool().is_some())
}

#[test]
fn each_battle_of_an_environment_is_the_one_that_its_seed_and_number_simulate() {
    for game in packs() {
        let (mut battles, mut ended) = (row(&game, Terms::default(), 4), Vec::new());
        while ended.len() < 12 {
            let actions = battles.suggest(&game, &mut Bot::default(), &OneThread).unwrap();
            let step = battles.step(&game, &actions, &OneThread).unwrap();
            let over = battles.episodes().iter().zip(step.payoffs).filter(|it| it.1.is_final());
            ended.extend(over.map(|(episode, payoff)| (episode.clone(), payoff.reward)));
        }
        for (episode, reward) in ended {
            let (setup, choosers) = (Setup::default(), &mut BySide::default());
            let played = Simulation::play(&game, &setup, 7, episode.number(), choosers, &OneThread);
            assert_eq!(played.unwrap().episode.battle(), episode.battle());
            assert_eq!(reward > 0.0, episode.ending() == Some(Ending::Win));
        }
    }
}

#[test]
fn a_mask_allows_just_what_the_rules_do_and_features_keep_their_bounds() {
    for game in packs() {
        let mut terms = Terms::default();
        let mut setup = Setup::default().team(Side::Enemy, game.creatures().take(4));
        game.items().for_each(|item| setup.inventories.player.add(item, 2).unwrap());
        (terms.setup, terms.opponent) = (setup.into(), any_action(8));
        let mut battles = row(&game, terms, 8);
        for _ in 0..200 {
            let (seen, encoding) = (battles.observe(&game), battles.encoding());
            let masks = seen.masks.chunks(encoding.actions().len());
            for (episode, mask) in battles.episodes().iter().zip(masks) {
                let legal = |&action| episode.check(&game, Side::Player, action).is_ok();
                assert_eq!(mask, encoding.actions().iter().map(legal).collect::<Vec<_>>());
            }
            let mut features = encoding.features().iter().cycle().zip(&seen.features);
            assert_eq!(features.find(|(it, value)| !(it.low..=it.high).contains(value)), None);
            let actions = battles.suggest(&game, &mut any_action(1), &OneThread).unwrap();
            assert!(battles.step(&game, &actions, &OneThread).unwrap().illegal.is_empty());
        }
    }
}

#[test]
fn features_have_distinct_names_and_actions_their_own_numbers() {
    for game in packs() {
        let encoding = Encoding::new(&game, limits::TEAM);
        let names: std::collections::BTreeSet<_> =
            encoding.features().iter().map(|it| &it.name).collect();
        assert_eq!(names.len(), encoding.features().len());
        let mut numbered = encoding.actions().iter().enumerate();
        assert!(numbered.all(|(number, &action)| encoding.number(&game, action) == number));
    }
}

#[test]
fn a_refused_step_changes_no_battle() {
    let (game, mut terms) = (Game::classic(), Terms::default());
    terms.on_illegal = OnIllegal::Refuse;
    let mut battles = row(&game, terms, 2);
    let (before, pass) = (battles.observe(&game), battles.encoding().number(&game, Action::Pass));
    let legal = battles.suggest(&game, &mut Bot::default(), &OneThread).unwrap()[0];
    let refusals = [&[legal, pass][..], &[legal, 999], &[legal]]
        .map(|actions| battles.step(&game, actions, &OneThread).unwrap_err());
    use StepError::{Illegal, Length, NoSuchAction};
    assert!(matches!(refusals, [Illegal { battle: 1, .. }, NoSuchAction(_), Length { .. }]));
    assert_eq!(battles.observe(&game), before);
}

#[test]
fn a_limit_on_steps_truncates_a_battle_and_the_next_step_starts_another() {
    let (game, mut terms) = (Game::classic(), Terms::default());
    terms.max_steps = NonZeroU64::new(2);
    let mut battles = Environment::new(&game, terms);
    battles.reset(&game, [(7, 1)], &OneThread).unwrap();
    let seen = [(); 6].map(|()| {
        let actions = battles.suggest(&game, &mut Bot::default(), &OneThread).unwrap();
        let step = battles.step(&game, &actions, &OneThread).unwrap();
        (battles.episodes()[0].number(), step.payoffs[0].truncated)
    });
    assert_eq!(seen, [(1, false), (1, true), (2, false), (2, false), (2, true), (3, false)]);
}

#[test]
fn a_reset_of_some_places_keeps_the_battles_of_the_others() {
    let game = Game::classic();
    let mut battles = row(&game, Terms::default(), 2);
    let actions = battles.suggest(&game, &mut Bot::default(), &OneThread).unwrap();
    battles.step(&game, &actions, &OneThread).unwrap();
    let kept = battles.episodes()[1].clone();
    let beyond_the_row = battles.reset(&game, [Some((3, 9)), None, None], &OneThread);
    assert_eq!(beyond_the_row, Err(StepError::NeedsReset));

    battles.reset(&game, [Some((3, 9)), None], &OneThread).unwrap();
    assert_eq!(battles.progress(), [Progress::Steps(0), Progress::Steps(1)]);
    assert_eq!((battles.episodes()[0].seed(), battles.episodes()[0].number()), (3, 9));
    assert_eq!(battles.episodes()[1].battle(), kept.battle());
}

#[test]
fn a_batched_bot_plays_the_same_battles_however_many_it_is_asked_about() {
    for game in packs() {
        let tally = |at_once| {
            let bots = BySide { player: any_action(at_once), enemy: any_action(at_once.min(3)) };
            let question = BatchQuestion::new(Setup::default(), 5..55);
            BatchQuestion { seats: bots.map(Into::into), ..question }.answer(&game, 7, &OneThread)
        };
        assert_eq!(tally(16).unwrap(), tally(1).unwrap());
    }
}

#[test]
fn a_batched_bot_that_miscounts_stops_the_run() {
    let mute = Bot::batched("mute", NonZeroUsize::MAX, |_, _| Ok(Vec::new()));
    let (game, bots) = (Game::classic(), BySide { player: mute, enemy: Bot::default() });
    let told = Batch::new(&game).bots(bots).tally(&Setup::default(), 1, 0..5).unwrap_err();
    assert!(told.to_string().ends_with("`mute` failed: it gave 0 actions for 5 battles"), "{told}");
}

#[test]
fn swapping_tools_without_end_is_a_draw() {
    let (game, mut setup) = (Loader::new(bundled::GEAR).load().unwrap().game, Setup::default());
    game.items().for_each(|item| setup.inventories.player.add(item, 1).unwrap());
    let mut episode = Episode::start(&game, setup, 1, 0);
    let swap_to_the_end = |episode: &mut Episode| {
        while episode.ending().is_none() {
            let tool = episode.battle().legal_actions(&game).find(|it| is_tool(&game, it));
            episode.act(&game, tool.unwrap()).unwrap();
        }
        episode.actions().len()
    };
    assert!(swap_to_the_end(&mut episode) > 1);
    assert_eq!((episode.ending(), episode.battle().turn()), (Some(Ending::Draw), 1));
}

#[test]
fn an_action_that_the_other_seat_cannot_answer_is_taken_back() {
    let game = Game::classic();
    let mut episode = Episode::start(&game, Setup::default(), 1, 0);
    let action = episode.battle().legal_actions(&game).next().unwrap();
    let mut act = |enemy| {
        let mut seats = BySide { player: Chooser::caller(), enemy };
        let moves = episode.act_against(&game, action, &mut seats, &OneThread);
        (moves.ok(), episode.clone())
    };
    let lost_for_words = Chooser::new(Some(mokepon_core::Script::parse("No such skill")), None);
    assert_eq!(act(lost_for_words), (None, Episode::start(&game, Setup::default(), 1, 0)));
    let (moves, after) = act(Chooser::default());
    assert_eq!((after.actions().len(), moves), (2, Some(after.moves(&game).skip(1).collect())));
}

#[test]
fn a_saved_episode_goes_on_alike_from_any_moment_even_if_imagined() {
    for game in packs() {
        let mut real = Episode::start(&game, Setup::default(), 3, 1);
        while let Ok(action) = real.ask(&game, &mut any_action(1), &OneThread) {
            let imagined = Episode::imagine(&game, real.battle(), 9);
            for mut episode in [real.clone(), imagined] {
                let saved = serde_json::to_string(&episode.save(&game)).unwrap();
                let saved = serde_json::from_str(&saved).unwrap();
                let mut restored = Episode::restore(&game, Setup::default(), &saved).unwrap();
                assert_eq!(restored.act(&game, action), episode.act(&game, action));
                assert_eq!(restored.battle(), episode.battle());
            }
            real.act(&game, action).unwrap();
        }
    }
}

#[test]
fn own_stats_uses_and_cooldowns_are_observed() {
    let game = mana("");
    let (mut episode, encoding) = (mage_against_dummy(&game), Encoding::new(&game, 1));
    episode.act(&game, episode.action_named(&game, "Spark").unwrap()).unwrap();
    let seen = encoding.observe_episodes(&game, &[episode], Side::Player).features;
    for (name, value) in [
        ("own.stat.mana", 0.14),
        ("own.stat.mana.max", 0.2),
        ("foe.stat.mood", -0.3),
        ("own.skill.spark.cooling", 0.1),
        ("own.skill.charge.uses", 0.1),
        ("foe.skill.charge.uses", 0.0),
        ("own.last_skill.spark", 1.0),
    ] {
        let at = encoding.features().iter().position(|it| it.name == name);
        assert_eq!(at.map(|at| seen[at]), Some(value), "{name}");
    }
}

#[test]
fn an_early_draw_terminates_and_the_turn_limit_truncates() {
    for (changes, actions, is_early) in [
        ("battle.maxTurns=1", &["Burst"][..], true),
        ("skill.burst.does=draw", &["Burst"], true),
        ("battle.maxTurns=1", &["Wait", "Wait"], false),
    ] {
        let game = mana(&format!("mokepon.mage.skills=Burst|Wait\n{changes}"));
        let mut episode = mage_against_dummy(&game);
        for name in actions {
            episode.act(&game, episode.action_named(&game, name).unwrap()).unwrap();
        }
        let expected = Payoff { reward: 0.0, terminated: is_early, truncated: !is_early };
        assert_eq!(Side::BOTH.map(|side| Payoff::of(&episode, side)), [expected; 2], "{changes}");
    }
}
