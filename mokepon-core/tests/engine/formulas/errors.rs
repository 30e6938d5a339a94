use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

/// The one diagnostic must be under `word`, and have `said` in its message or its help.
#[track_caller]
fn assert_told(overrides: &str, word: &str, said: &str) {
    let all = loader(overrides).load().map_or_else(|it| it.diagnostics, |it| it.warnings);
    let [only] = all.as_slice() else { panic!("{overrides} gave {all:#?}") };
    let place = &only.places[0];
    assert_eq!(&place.text[place.span.clone()], word, "{only}");
    assert!(only.to_string().contains(said), "{only}");
}

#[test]
fn a_bad_formula_gets_an_error_under_the_word_at_fault() {
    for (formula, word, said) in [
        ("self.strenght * 2", "strenght", "did you mean `strength`?"),
        ("flor(power)", "flor", "did you mean `floor`?"),
        ("power *", "*", "needs a number after it"),
        ("power * * 2", "*", "stands where a number should"),
        ("(power + 1", "1", "needs `)`"),
        ("power + 1)", ")", "no `(`"),
        ("2 power", "power", "a sign between"),
        ("min(1)", ")", "`min(a, b)`"),
        ("power / (2 - 2)", "/", "divides by 0"),
        ("1 < power < 3", "<", "`and`"),
        ("2 ^ power", "power", "whole exponent"),
        ("self.hp ^ self.strength", "^", "too large"),
        ("if power then 1 else 2", "power", "no condition"),
        ("if foe has mark then 1", "1", "needs `else`"),
        ("power * (1..6)", "..", "`let roll = 1..6`"),
        ("amount", "amount", "needs an effect"),
        (
            "skill.powr\nskill.jab.power = 1\nformula.hit = skill.power",
            "powr",
            "did you mean `power`?",
        ),
        ("formula.bse\nformula.base = 1", "bse", "did you mean `base`?"),
        ("formula.a\nformula.a = 1 + formula.a", "formula.a", "defined by itself"),
        ("1 + \\\n   1 + \\\n   self.hp + self.h", "h", "no stat"),
    ] {
        assert_told(&format!("formula.damage = {formula}"), word, said);
    }
}

#[test]
fn a_bad_step_gets_an_error_under_the_word_at_fault() {
    for (steps, word, said) in [
        ("if 30% then hurt 5", "30%", "`chance 25%`"),
        ("let x = self.hp / 2 | hurt x", "self.hp / 2", "`floor( )`"),
        ("hurt 1..6 + 20", "1..6 + 20", "two ways"),
        ("hurt 20 * 1..60", "20 * 1..60", "`let roll = 1..6 | hurt roll + 2`"),
        ("if self.hp < 50% then heal 5", "50%", "`self hp below 50%`"),
        ("damage self.strength", "self.strength", "`strike X`"),
        ("chance self.dodge hurt 3", "self.dodge", "divide it by 100"),
        ("hurt self.maxhp", "maxhp", "`hp.max`"),
        ("if foe has mark && self.hp > 1 then stop", "&", "as words"),
        ("let max = 1", "max", "cannot be a name"),
        ("(hurt 1 | hurt 2", "2", "needs `)`"),
        ("hurt 1 | else hurt 2", "else", "no `|` in between"),
        ("if foe is ICE then chance 50% hurt 1 else hurt 2", "else", "one `if` or `chance`"),
        ("cancel", "cancel", "`beforeAction`"),
        ("repeat 101 hurt 1", "101", "out of range"),
        ("do a\nsteps.a = hurt 1 | do a", "a", "done by itself"),
        ("strike power", "power", "`skill.power`"),
        ("strike skill.power\nskill.jab.power = 1", "skill.power", "`skill.trick.power = …`"),
        ("say hi\nline.hi = {nobody}", "{nobody}", "no placeholder"),
    ] {
        assert_told(&format!("skill.trick.does = {steps}"), word, said);
    }
}

#[test]
fn what_could_only_be_misread_or_ignored_is_refused() {
    let huge = "* 10^17 * 10^17 * 10^17";
    for (data, said) in [
        (format!("skill.jab.does = hurt (floor(if self.hp > 0 then 0.99999999999999999 else 1) - 1) {huge}"), "too large"),
        (format!("effect.mark.beforeAction = hurt (skill.accuracy - 1) {huge}\nskill.jab.accuracy = 100%"), "too large"),
        ("skill.jab.p = 10^20\nskill.idle.p = 1/10^17\nskill.jab.does = hurt min(skill.p, 5)".into(), "too large"),
        ("table.t = 1,000 | 2,000\nskill.jab.does = hurt table.t(0)".into(), "bars between"),
        ("effect.mark.debuffsGiven = -1 + 3".into(), "two ways"),
        ("effect.mark.onFaint = draw".into(), "cannot undo a faint"),
        ("battle.fallback = Jab\nskill.jab.uses = 1".into(), "cannot limit"),
        ("effect.mark.of = field\neffect.stunned.of = field\neffect.stunned.countdown = after-acting".into(), "does not act"),
        ("effect.mark.of = field\neffect.mark.group = g\neffect.stunned.group = g".into(), "not the field's"),
    ] {
        let error = loader(&data).load().unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
}

#[test]
fn a_creatures_stat_that_cannot_be_worked_out_says_why() {
    assert_told("mokepon.ann.hp = foe.hp", "foe.hp", "needs a battle");
    assert_told("mokepon.ann.hp = self.hp + 1", "self.hp + 1", "depends on itself");
    assert_told(
        "mokepon.ann.hp = 200 * self.strength",
        "200 * self.strength",
        "comes to 2000 for `Ann`",
    );
}

#[test]
fn what_nothing_reads_gets_a_warning() {
    for (line, word, said) in [
        ("stat.strenght.default = 5", "stat.strenght.default", "did you mean `strength`?"),
        ("formula.damge = 5", "formula.damge", "did you mean `formula.damage`?"),
        ("skill.jab.power = 5", "skill.jab.power", "reads `skill.power`"),
        ("skill.jab.tags = heavy", "heavy", "nothing reads the tag"),
        ("formula.damage = self.strength", "self.strength", "with no `power`"),
        ("table.t = 1 | 2", "table.t", "nothing reads"),
        ("steps.s = hurt 1", "steps.s", "`do s`"),
        ("line.l = Hello.", "line.l", "`say l`"),
        ("skill.jab.does = let x = 1", "x", "nothing reads `x`"),
    ] {
        assert_told(line, word, said);
        assert!(loader(line).load().is_ok());
    }
}

#[test]
fn a_wrong_guess_is_shown_the_right_spelling() {
    for (line, word, said) in [
        ("battle.damage = max(1, attack - defence)", "battle.damage", "`formula.damage`"),
        ("battle.weather = rain | sun", "battle.weather", "`effect.rain.of = field`"),
        ("battle.critChance = 10%", "battle.critChance", "onAttack.chance"),
        ("battle.active = 2", "battle.active", "`battle.teamSize`"),
        ("mokepon.0.mana = 20", "mokepon.0.mana", "`stat.mana.default = 0`"),
        ("mokepon.0.level = 5", "mokepon.0.level", "`stat.level.default = 0`"),
        ("mokepon.0.attack = 5", "mokepon.0.attack", "`strength`"),
        ("skill.jab.cost = 6 mana", "mana", "`stat.mana.default = 0`"),
        ("skill.jab.does = hurt 100% of strength", "strength", "`self.strength`"),
        ("skill.jab.does = heal 10 on ally", "ally", "`on self`"),
        ("skill.jab.does = hurt 2d6", "2d6", "`repeat 2 hurt 1..6`"),
        ("effect.mark.onTurnStart = heal 3", "effect.mark.onTurnStart", "`beforeAction`"),
        ("effect.mark.damageTaken.fire = 50%", "effect.mark.damageTaken.fire", "if skill is FIRE"),
    ] {
        assert_told(line, word, said);
    }
}

#[test]
fn depth_length_and_work_past_their_limits_are_refused() {
    let doubling = |kind: &str, first: &str, use_of: fn(usize) -> String, joint: &str| {
        let line = |n: usize| format!("{kind}.d{} = {1} {joint} {1}\n", n + 1, use_of(n));
        format!("{kind}.d0 = {first}\n{}", (0..20).map(line).collect::<String>())
    };
    for (data, said) in [
        (format!("formula.damage = {}1", "(".repeat(100_000)), "nested too deeply"),
        (format!("formula.damage = {}1", "-".repeat(100_000)), "nested too deeply"),
        (format!("skill.jab.does = {}", "(".repeat(100_000)), "nested too deeply"),
        (format!("formula.damage = power{}", " + self.hp".repeat(100_000)), "too long"),
        (
            doubling("formula", "self.hp", |n| format!("formula.d{n}"), "+")
                + "formula.damage = formula.d20",
            "too long",
        ),
        (
            doubling("steps", "hurt 1", |n| format!("do d{n}"), "|") + "skill.jab.does = do d20",
            "too much work",
        ),
        ("skill.jab.does = repeat 99 repeat 99 repeat 99 hurt 1".to_owned(), "too much work"),
    ] {
        let error = loader(&data).load().unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
}

const WORDS: &str = "( ( ) ) | , . .. + - * / ^ % < = 0 1 7 50% 1/3 2.5 999999999999999999 é \u{301} if then else and or not \
    of on self foe self.hp foe.dodge self.hp.max skill skill.chart has is below mark FIRE hp min( floor( mod( max dealt \
    amount power x let always chance repeat do say damage strike exactly hurt set apply remove stop cancel formula.hit";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_words_are_refused_at_a_place_or_play(
        key in select(vec!["skill.jab.does = ", "skill.jab.does = hurt ", "formula.damage = ", "effect.mark.beforeHit = ", "skill.jab.cost = "]),
        words in vec((select(WORDS.split(' ').collect::<Vec<_>>()), select(vec![" ", " ", ""])), 1..8),
    ) {
        let value: String = words.into_iter().flat_map(|(word, gap)| [word, gap]).collect();
        match loader(&format!("battle.traits = mark\nbattle.maxTurns = 5\n{key}{value}")).load() {
            Ok(loaded) => prop_assert!(simulate(&loaded.game, &Setup::default(), 0, 0).starts_with("Player chose")),
            Err(error) => for diagnostic in error.diagnostics {
                let place = &diagnostic.places[0];
                prop_assert!(place.line == 3 && place.text.get(place.span.clone()).is_some() && diagnostic.help.is_some());
            },
        }
    }
}
