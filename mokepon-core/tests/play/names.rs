//! A name that is also a word of ours stays a name.

use mokepon_core::record::Record;

use super::*;

fn reads(game: &Game, session: &Session, line: &str) -> Request {
    session.read(game, line).unwrap()
}

#[test]
fn a_forced_pass_does_not_use_up_a_step_that_names_a_skill() {
    let played = |name: &str| {
        let game = classic(&format!(
            "skill.x.name={name}\nskill.x.cost=12\nskill.x.does=damage 1%\nmokepon.impike.skills=x\n\
             battle.maxTurns=3\nmokepon.frostback.skills=Wait"
        ));
        let mut session = session(&game);
        session.follow(&game, Script::parse(&format!("{name}, {name}"))).unwrap();
        run(&game, &mut session).unwrap();
        session.unused_steps().len()
    };
    assert_eq!(["Poke", "Pass", "pass"].map(played), [1; 3]);
}

#[test]
fn an_item_named_pass_and_a_forced_pass_are_told_apart_in_a_record() {
    for name in ["Pass", "pass"] {
        let game = classic(&format!(
            "item.poison.name={name}\nmokepon.impike.skills=Lance\nmokepon.impike.energy=0\n\
             mokepon.impike.carries=poison"
        ));
        let item = Action::Item(game.item("poison").unwrap());
        for action in [item, Action::Pass] {
            let mut session = session(&game);
            assert_eq!(reads(&game, &session, action.name(&game)), Request::Move(action.into()));
            session.act(&game, action).unwrap();
            let record = Record::from_json(&session.recorder().record().to_json()).unwrap();
            assert_eq!(record.resume(&game).unwrap().battle(), session.recorder().battle());
        }
    }
}

#[test]
fn a_skill_comes_before_a_command_which_a_slash_still_reaches() {
    for (name, command) in
        [("Hint", Request::Hint), ("Help", Request::Help), ("Quit", Request::Quit)]
    {
        let game = classic(&format!("skill.lance.name={name}"));
        let (session, skill) = (session(&game), Action::Skill(game.skill("lance").unwrap()));
        assert_eq!(reads(&game, &session, name), Request::Move(skill.into()));
        assert_eq!(reads(&game, &session, &format!("/{name}")), command);
    }
}

#[test]
fn after_a_faint_a_members_name_comes_before_a_command_or_a_skill() {
    for name in ["Quit", "Q", "Hint", "Help", "Bite", "Pass"] {
        let game = classic(&format!(
            "mokepon.owlet.name={name}\nskill.lance.does=hurt max on self\nskill.lance.aimed=false"
        ));
        let team = game.lineup(&format!("Impike, {name}")).unwrap();
        let setup = Setup::default().team(Side::Player, team);
        let mut session = Session::new(Recorder::start(&game, &setup, 1, 0));
        session.act(&game, Action::Skill(game.skill("Lance").unwrap())).unwrap();
        let switch = Action::named(&game, "switch 2").unwrap();
        assert_eq!(reads(&game, &session, name), Request::Move(switch.into()), "{name}");
    }
}

#[test]
fn running_keeps_a_name_that_no_skill_has() {
    let game = classic("skill.lance.name=Run\nskill.bite.name=Run Away");
    assert!(Action::named(&game, Move::Run.name(&game)).is_err());
}

#[test]
fn the_words_of_a_step_may_be_in_the_name_of_an_effect() {
    for name in ["Hold On", "Carry On Regardless", "Prey on Foe", "Now and Then", "What If"] {
        let effect = format!("effect.stunned.name={name}");
        let does = format!("apply {name} | apply {name} 2 | if foe has {name} then hurt 7");
        assert_eq!(preview(&does, &effect), (7, false), "{name}");
        let does = format!("apply {name} on self | if foe has {name} then hurt 7");
        assert_eq!(preview(&does, &effect), (0, false), "{name}");
    }
}
