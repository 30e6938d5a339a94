use super::*;

/// The one diagnostic, with its underlined text in brackets.
fn told(line: &str) -> String {
    let all = complaints(line);
    let [only] = all.as_slice() else { panic!("{line} gave {all:#?}") };
    let place = &only.places[0];
    format!("[{}] {only}", &place.text[place.span.clone()])
}

#[test]
fn a_mistake_in_a_new_word_is_told_at_its_place_with_what_is_allowed() {
    for (line, place, parts) in [
        ("mokepon.ash.type = flame | tied", "tied", ["no creature type", "did you mean `TIDE`?"]),
        ("skill.jab.type = flam", "flam", ["no creature type", "did you mean `FLAME`?"]),
        (
            "type.Flam.against.leaf = 50%",
            "type.Flam.against.leaf",
            ["`Flam`", "did you mean `FLAME`?"],
        ),
        (
            "type.flame.against.laef = 50%",
            "type.flame.against.laef",
            ["`laef`", "did you mean `LEAF`?"],
        ),
        (
            "type.flame.agianst.leaf = 50%",
            "type.flame.agianst.leaf",
            ["unknown key", "`type.flame.against.leaf`"],
        ),
        ("type.flame.against.leaf = 2", "2", ["not a percentage", "0% to 1000%"]),
        ("skill.jab.accuracy = 101%", "101%", ["out of range", "0% to 100%"]),
        ("skill.jab.accuracy = 90%", "90%", ["not aimed", "`skill.jab.aimed = true`"]),
        ("skill.jab.priority = 11", "11", ["out of range", "from -10 to 10"]),
        ("mokepon.ash.speed = -1", "-1", ["out of range", "from 0 to 10000"]),
        ("battle.teamSize = 7", "7", ["out of range", "from 1 to 6"]),
        ("battle.damageRoll = 85.5%..100%", "85.5%", ["damage roll", "whole percents"]),
        ("battle.damageRoll = 100%..85%", "100%..85%", ["runs backwards", "lower number first"]),
        ("battle.traits = mork", "mork", ["no effect", "did you mean `Mark`?"]),
        ("effect.mark.prevents = switchin", "switchin", ["no thing to prevent", "`switching`"]),
        ("skill.trick.does = heal 50%", "50%", ["not a whole number", "`50% of max`"]),
        ("skill.trick.does = heal 50% of maximum", "maximum", ["known name", "`50% of max`"]),
        ("skill.trick.does = heal 50% of amount", "amount", ["needs an effect", "own keys"]),
        ("skill.trick.does = heal half of max", "half", ["known name", "`50% of max`"]),
        ("skill.trick.does = damage 50% of max", "50% of max", ["not a power", "`hurt`"]),
        ("skill.trick.does = raise sped 5", "sped", ["no stat", "did you mean `speed`?"]),
        ("skill.trick.does = heal half", "half", ["not a number", "`50% of max`"]),
        ("skill.trick.does = heal 5 if foe is tide", "if", ["cannot stand", "before its step"]),
        (
            "skill.trick.does = iff foe is tide then heal 5",
            "iff",
            ["condition", "`if` or `unless`"],
        ),
        (
            "skill.trick.does = if foe is not tide then heal 5",
            "not",
            ["cannot stand", "`not foe is FIRE`"],
        ),
        ("type.flame.leaf = 50%", "type.flame.leaf", ["unknown key", "`type.flame.against.leaf`"]),
        ("skill.jab.prio = 1", "skill.jab.prio", ["unknown key", "`skill.jab.priority`"]),
        ("battle.enemyItems = on", "on", ["not an answer", "`true`"]),
        ("mokepon.ash.type = FLAME/TIDE", "FLAME/TIDE", ["no creature type", "`|` between"]),
        ("skill.trick.does = if foe has mark hurt 5", "hurt", ["where `then` should", "as in"]),
        (
            "skill.trick.does = if foe then hurt 5",
            "then",
            ["`has`, `is` or a stat", "`foe has EFFECT`"],
        ),
        (
            "skill.trick.does = if enemy has mark then hurt 5",
            "enemy",
            ["known name", "`self` and `foe`"],
        ),
        (
            "skill.trick.does = if foe had mark then hurt 5",
            "had",
            ["stands where", "did you mean `has`?"],
        ),
        (
            "skill.trick.does = if foe hp above 50% then hurt 5",
            "above",
            ["`foe hp below 50%`", "compare `foe.hp`"],
        ),
        ("skill.jab.says.2 = Ouch.", "skill.jab.says.2", ["unknown key", "that of a step"]),
        (
            "team.a.name = A\nteam.a.members = Ash | Brock",
            "Brock",
            ["no creature", "did you mean `Brook`?"],
        ),
        (
            "team.a.name = A\nteam.a.members = Ash,Ash,Ash,Ash,Ash,Ash,Dun",
            "Dun",
            ["one too many", "at most 6"],
        ),
        ("team.a.name = Ash\nteam.a.members = Dun", "Ash", ["two creatures or teams", "`Ash`"]),
        ("team.a.name = A", "team.a.name", ["`team.a.members` is missing", "add a line"]),
    ] {
        let told = told(line);
        assert!(told.starts_with(&format!("[{place}] test:")), "{told}");
        assert!(parts.iter().all(|part| told.contains(part)), "{told}");
    }
}

#[test]
fn a_key_that_only_starts_like_a_new_one_is_still_just_unknown() {
    let warnings = loader("team.name = Group 5\ntype.size = 3").load().unwrap().warnings;
    assert!(warnings.len() == 2 && warnings.iter().all(|it| it.message.starts_with("unknown key")));
}

#[test]
fn check_warns_of_a_stalemate_that_a_new_word_makes() {
    let stalls = |rule| {
        let typed = "mokepon.ash.skills = Sting\nmokepon.ash.type = FLAME\nskill.sting.name = Sting\n\
                     skill.sting.cost = 0\nskill.sting.aimed = true\nskill.sting.type = FLAME\n\
                     skill.sting.does = damage 100%\nskill.sting.says = Ow.\ntype.flame.against.leaf = 200%";
        let told = complaints(&format!("{typed}\n{rule}"));
        told.iter().any(|it| it.message.starts_with("Ash and") && it.message.contains("never hurt"))
    };
    assert!(!stalls(""));
    for rule in [
        "type.flame.against.flame = 0%",
        "battle.damageRoll = 0%..0%",
        "skill.sting.accuracy = 0%",
        "skill.sting.does = damage 0.01%",
    ] {
        assert!(stalls(rule), "{rule}");
    }
}
