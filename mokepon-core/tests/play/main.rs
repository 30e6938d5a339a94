//! A game in progress: sessions, scripts, previews and reports.

mod environment;
mod formulas;
mod names;
mod record;
mod teams;
mod world;

use mokepon_core::analysis::OneThread;
use mokepon_core::play::{Message, Request, Session, SessionStep, Simulation};
use mokepon_core::record::Recorder;
use mokepon_core::rules::Clock;
use mokepon_core::world::Move;
use mokepon_core::{
    Action, Battle, BySide, Cause, ChooseError, Chooser, Event, Game, Loader, Policy, Script,
    SeededDice, Setup, Side, Source, bundled,
};

fn classic(overrides: &str) -> Game {
    Loader::new(bundled::CLASSIC).patch(Source::new("test", overrides)).load().unwrap().game
}

fn impike_against(game: &Game, enemy: &str, terrain: &str) -> Setup {
    let setup = Setup::default().player(game.creature("Impike").unwrap());
    setup.enemy(game.creature(enemy).unwrap()).terrain(game.terrain(terrain).unwrap())
}

fn session(game: &Game) -> Session {
    Session::new(Recorder::start(game, &impike_against(game, "Frostback", "path"), 3, 0))
}

/// Steps until no move is made.
fn run(game: &Game, session: &mut Session) -> Result<SessionStep, ChooseError> {
    loop {
        match session.step(game)? {
            SessionStep::Moved => {}
            other => return Ok(other),
        }
    }
}

#[test]
fn a_session_can_be_stored_and_sent_anywhere() {
    let game = Game::classic();
    let mut stored: Box<dyn std::any::Any + Send + Sync> = Box::new(session(&game));
    assert_eq!(
        stored.downcast_mut::<Session>().unwrap().step(&game),
        Ok(SessionStep::Ask(Side::Player))
    );
}

#[test]
fn bots_take_their_seats_and_give_the_battle_that_simulate_gives() {
    let game = Game::classic();
    let (mut played, setup) = (session(&game), impike_against(&game, "Frostback", "path"));
    played.seat(Side::Player, Some(Policy::Greedy.into()));
    assert_eq!(run(&game, &mut played), Ok(SessionStep::Stopped));
    assert_eq!(played.recorder().record().policies().player, Some(Policy::Greedy));

    let mut choosers = BySide { player: Policy::Greedy.into(), enemy: Chooser::default() };
    let simulated = Simulation::play(&game, &setup, 3, 0, &mut choosers, &OneThread).unwrap();
    let log: Vec<String> =
        simulated.episode.lines(&game, false).map(|line| line.to_string()).collect();
    assert_eq!(played.recorder().record().log(), log);
    assert_eq!(simulated.record(&game).unwrap().log(), log);
}

#[test]
fn a_forced_pass_is_asked_of_a_program_and_made_for_a_person() {
    let game = classic("mokepon.impike.skills=Lance\nmokepon.impike.energy=0\nbattle.maxTurns=2");
    let mut session = session(&game);
    assert_eq!(run(&game, &mut session), Ok(SessionStep::Ask(Side::Player)));
    session.pass_unasked();
    assert_eq!(run(&game, &mut session), Ok(SessionStep::Stopped));
    let end = serde_json::to_value(Message::end(&game, &session)).unwrap();
    assert_eq!(end["result"], "draw");
}

#[test]
fn the_menu_numbers_what_cannot_be_used_too_and_a_number_reads_as_its_move() {
    let game = Game::classic();
    let session = session(&game);
    let menu = session.menu(&game);
    let shown: Vec<_> =
        menu.iter().map(|it| (it.number, it.choice.name(&game), it.refusal.is_none())).collect();
    assert_eq!(shown[2..4], [(3, "Wait", true), (4, "Health Tonic", false)]);
    assert_eq!(session.read(&game, " 2 ").unwrap(), Request::Move(menu[1].choice));
    assert_eq!(session.read(&game, "5").unwrap_err().to_string(), "there is no Poison left");
}

#[test]
fn help_is_for_people_and_yields_to_a_skill_of_that_name() {
    let game = Game::classic();
    assert_eq!(session(&game).read(&game, "HELP").unwrap(), Request::Help);
    assert!(session(&game).read_reply(&game, "help").is_err());
    let game = classic(
        "skill.help.name=Help\nskill.help.cost=0\nskill.help.does=heal 1\nmokepon.impike.skills=Help",
    );
    let help = Move::Act(Action::Skill(game.skill("Help").unwrap()));
    assert_eq!(session(&game).read(&game, "help").unwrap(), Request::Move(help));
}

/// What a script gives in the first battle of an adventure, and in that battle on its own: the
/// actions and the number of steps left, or the step at fault and why.
fn scripted(game: &Game, steps: &str) -> [Result<(String, usize), (usize, String)>; 2] {
    let fault = |error, before: usize| match error {
        ChooseError::Script(fault) => (fault.step - before, fault.word),
        other => panic!("{other}"),
    };
    let mut setup = Setup::default().player(game.creature("Impike").unwrap());
    setup.inventories.player.add(game.item("Poison").unwrap(), 1).unwrap();
    let mut session = Session::new(Recorder::start_adventure(game, &setup, 1).unwrap());
    let followed = session.follow(game, Script::parse(&format!("up, up, left, fight, {steps}")));
    let on_the_map = followed.and_then(|()| run(game, &mut session)).map_err(|it| fault(it, 4));
    let actions = session.recorder().record().actions();
    let on_the_map = on_the_map.map(|_| (actions[4..].join(" "), session.unused_steps().len()));

    let mut alone = impike_against(game, "Rimehare", "grass");
    alone.inventories.player = setup.inventories.player;
    let player = Chooser::new(Some(Script::parse(steps)), None);
    let mut choosers = BySide { player, enemy: Chooser::default() };
    let played = Simulation::play(game, &alone, 1, 0, &mut choosers, &OneThread).unwrap();
    let actions = played.record(game).unwrap().actions().join(" ");
    let failure = played.failure.clone().map(|it| fault(it, 0));
    [on_the_map, failure.map_or(Ok((actions, choosers.player.unused().len())), Err)]
}

#[test]
fn a_script_means_the_same_in_an_adventure_and_in_a_battle_on_its_own() {
    let game = classic(
        "mokepon.impike.skills=Lance\nmokepon.impike.energy=0\nmokepon.impike.hp=1\n\
         mokepon.impike.dodge=0\nmokepon.rimehare.skills=Bite",
    );
    for (steps, expected) in [
        ("Lance", Ok(("pass Bite", 1))),
        ("Tackle", Ok(("pass Bite", 1))),
        ("pass, Lance", Ok(("pass Bite", 1))),
        ("Poison", Ok(("Poison pass Bite", 0))),
        ("Coffee", Err((1, "Coffee"))),
        ("Lance, Lnace", Err((2, "Lnace"))),
    ] {
        let expected = expected
            .map(|(actions, left)| (actions.to_owned(), left))
            .map_err(|(step, word)| (step, word.to_owned()));
        assert_eq!(scripted(&game, steps), [expected.clone(), expected], "{steps}");
    }
}

#[test]
fn a_step_on_the_map_waits_for_a_battle_of_forced_passes_to_end() {
    let game = classic("mokepon.impike.skills=Lance\nmokepon.impike.energy=0\nbattle.maxTurns=1");
    assert_eq!(scripted(&game, "down")[0], Ok(("pass Wait down".to_owned(), 0)));
}

/// The preview of Impike's Lance against Frostback, whose 230 hp take 43 from `damage 100%`.
fn preview(does: &str, more: &str) -> (u32, bool) {
    let game = classic(&format!("skill.lance.does={does}\nskill.lance.says=Hit.\n{more}"));
    let preview = session(&game).menu(&game)[0].preview.unwrap();
    (preview.damage, preview.may_deal_more)
}

#[test]
fn a_preview_counts_what_earlier_steps_do() {
    assert_eq!(preview("damage 100%", ""), (43, false));
    assert_eq!(preview("lower strength 30 on self | damage 100%", ""), (26, false));
    assert_eq!(preview("lower defence 44 | damage 100%", ""), (86, false));
    assert_eq!(preview("apply stunned on self | damage 100%", ""), (21, false));
    assert_eq!(preview("damage 100% | hurt dealt | hurt 5 on self", ""), (86, false));
    assert_eq!(preview("hurt 230 | damage 100%", ""), (230, false), "steps stop at a faint");
}

#[test]
fn a_preview_of_a_skill_that_rolls_is_the_least_that_it_deals() {
    assert_eq!(preview("hurt 3..9 | chance 50% damage 100%", ""), (3, true));
    assert_eq!(preview("chance 1% lower strength 1..30 on self | damage 100%", ""), (26, true));
    assert_eq!(preview("damage 100% | lower dodge 1..9", ""), (43, false));
}

#[test]
fn a_preview_counts_an_attack_trigger_that_is_certain_and_no_other() {
    let shell = "effect.shell.name=Shell\neffect.shell.countdown=never\n\
                 effect.shell.onAttacked.damage=50%\nmokepon.frostback.traits=Shell";
    assert_eq!(preview("damage 100%", shell), (21, false));
    let sometimes = format!("{shell}\neffect.shell.onAttacked.chance=99%");
    assert_eq!(preview("damage 100%", &sometimes), (43, false));
}

#[test]
fn a_preview_is_right_for_as_many_rolls_as_a_skill_can_have() {
    let before_a_hit = |step: &str| preview(&(format!("{step} | ").repeat(31) + "damage 100%"), "");
    assert_eq!(before_a_hit("hurt 1..2"), (74, true));
    assert_eq!(before_a_hit("hurt 2..900"), (105, true));
    assert_eq!(before_a_hit("chance 50% hurt 1..5"), (43, true));
    assert_eq!(before_a_hit("lower strength 0..1 on self"), (25, true));
    assert_eq!(before_a_hit("lower dodge 1..2"), (43, false));
}

#[test]
fn a_preview_finds_a_least_that_lies_in_the_middle_of_a_range() {
    // A roll of 24 takes Frostback below nine tenths of its hp.
    assert_eq!(preview("hurt 1..99 | unless foe hp below 90% then damage 100%", ""), (24, true));
}

#[test]
fn on_every_pack_a_hit_with_no_chance_trigger_deals_what_was_previewed() {
    let mut hits = 0;
    for (&pack, seed) in bundled::PACKS.iter().flat_map(|pack| (0..40).map(move |it| (pack, it))) {
        let (mut game, mut dice) =
            (Loader::new(pack).load().unwrap().game, SeededDice::new(seed, 0));
        // A preview is of a skill that is used now, and under the speed clock a choice waits.
        if game.settings().clock == Clock::Speed {
            game = Loader::new(pack).set("battle.clock=turns").load().unwrap().game;
        }
        let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut ());
        while let Some(Action::Skill(skill)) = battle.random_action(&game, &mut dice) {
            let (side, mut events) = (battle.to_act().unwrap(), Vec::new());
            let preview = battle.preview(&game, side, skill);
            battle.act(&game, Action::Skill(skill), &mut dice, &mut events).unwrap();
            let (mut dealt, mut is_plain) = (0, !preview.may_deal_more);
            for event in events {
                match event {
                    Event::Aimed { hit, .. } => is_plain &= hit,
                    Event::Stopped { .. } => is_plain = false,
                    Event::Triggered { effect, trigger, .. } => {
                        let mut reactions = game[effect].reactions.iter();
                        is_plain &=
                            reactions.all(|it| it.trigger != trigger || it.chance.is_none());
                    }
                    Event::Damaged { side: hurt, cause: Cause::Skill { .. }, amount, .. }
                        if hurt != side =>
                    {
                        dealt += amount
                    }
                    _ => {}
                }
            }
            assert!(
                !is_plain || dealt == preview.damage,
                "{}, seed {seed}: {dealt}, {preview:?}",
                pack.name
            );
            hits += u32::from(is_plain && dealt > 0);
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_long_battle_is_played_and_written_as_json_in_little_memory() {
    let game = classic("mokepon.impike.skills=Wait\nbattle.maxTurns=5000");
    let (setup, mut choosers) = (impike_against(&game, "Impike", "path"), BySide::default());
    let used = allocation_counter::measure(|| {
        let played = Simulation::play(&game, &setup, 1, 0, &mut choosers, &OneThread).unwrap();
        assert_eq!(played.episode.battle().turn(), 5000);
        serde_json::to_writer(std::io::sink(), &played.episode.report(&game, true)).unwrap();
    });
    // The JSON has several megabytes.
    assert!(used.bytes_max < 200_000, "{used:?}");
}

// It is here so that the engine's many tests need not run under the counting allocator.
#[test]
fn a_classic_battle_allocates_nothing() {
    let game = Game::classic();
    let allocated = allocation_counter::measure(|| {
        for number in 0..2000 {
            let mut dice = SeededDice::new(5, number);
            let mut battle = Battle::start(&game, &Setup::default(), &mut dice, &mut ());
            while let Some(action) = battle.random_action(&game, &mut dice) {
                battle.act(&game, action, &mut dice, &mut ()).unwrap();
                std::hint::black_box(battle.clone());
            }
        }
    });
    assert_eq!(allocated.count_total, 0);
}
