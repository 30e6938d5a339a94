use num_rational::BigRational;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

fn whole(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

/// An expression, and its value by plain big-number arithmetic, unless it divides by a plain 0.
fn expression([a, b]: [i64; 2], most: i64) -> impl Strategy<Value = (String, BigRational)> {
    let leaf = prop_oneof![
        (1..1000_i64).prop_map(|it| (it.to_string(), whole(it))),
        (1..30000_i64)
            .prop_map(|it| (format!("{}.{:02}%", it / 100, it % 100), whole(it) / whole(10000))),
        Just(("999999999999".to_owned(), whole(999_999_999_999))),
        Just(("self.a".to_owned(), whole(a))),
        Just(("foe.b".to_owned(), whole(b))),
        Just(("self.a.max".to_owned(), whole(most))),
    ];
    leaf.prop_recursive(4, 16, 3, |inner| {
        let signs = ["+", "-", "*", "/", "<", "<=", "=", "!=", ">", ">=", "min", "max", "mod"];
        let zero = || whole(0);
        prop_oneof![
            5 => (inner.clone(), select(signs.to_vec()), inner.clone()).prop_map(move |((x, a), sign, (y, b))| {
                let size = b.clone().max(-b.clone());
                let value = match sign {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" | "mod" if b == zero() => zero(),
                    "/" => a / b,
                    "mod" => &a - (&a / &size).floor() * size,
                    "min" => a.min(b),
                    "max" => a.max(b),
                    _ => whole(i64::from(sign.contains('<') && a < b || sign.contains('>') && a > b || sign.contains('=') && (a == b) != (sign == "!="))),
                };
                (if sign.len() == 3 { format!("{sign}({x}, {y})") } else { format!("({x} {sign} {y})") }, value)
            }),
            2 => (select(vec!["floor", "ceil", "round", "abs", "-"]), inner.clone()).prop_map(|(name, (x, a))| {
                let value = match name {
                    "floor" => a.floor(),
                    "ceil" => a.ceil(),
                    "round" => (a + whole(1) / whole(2)).floor(),
                    "abs" => a.clone().max(-a),
                    _ => -a,
                };
                (format!("({name}({x}))"), value)
            }),
            1 => (inner.clone(), -2..4_i32).prop_map(move |((x, a), n)| {
                (format!("({x} ^ {n})"), if a == zero() && n < 0 { a } else { a.pow(n) })
            }),
            2 => (inner.clone(), select(vec!["and", "or", "and not", "or not"]), inner.clone()).prop_map(move |((x, a), word, (y, b))| {
                let [a, b] = [a < whole(2), (b >= whole(2)) != word.ends_with("not")];
                let holds = if word.starts_with("and") { a && b } else { a || b };
                (format!("({x} < 2 {word} {y} >= 2)"), whole(holds.into()))
            }),
            1 => (inner.clone(), inner.clone(), inner).prop_map(move |((c, test), (x, a), (y, b))| {
                (format!("(if {c} > 1 then {x} else {y})"), if test > whole(1) { a } else { b })
            }),
        ]
    })
}

#[test]
fn an_expression_is_refused_as_too_large_or_equals_big_number_arithmetic() {
    // Small ranges are worked out in 64 bits, and large ones soon need more.
    let cases = select(vec![9, 1_000_000_i64]).prop_flat_map(|most| {
        let stat = || prop_oneof![-3..4_i64, -most..=most, Just(most)];
        [stat(), stat()].prop_flat_map(move |stats| (Just((stats, most)), expression(stats, most)))
    });
    let accepted = std::cell::Cell::new(0);
    let result = proptest::test_runner::TestRunner::new(seeded(2000)).run(&cases, |(([a, b], most), (text, value))| {
        let declare = |name, value, most| format!("stat.{name}.default = {value}\nstat.{name}.min = -{most}\nstat.{name}.max = {most}\n");
        let stats = [declare("a", a, most), declare("b", b, most), declare("c", 0, 1_000_000)].concat();
        // The sum is rounded once, and its last digits and its sign then show in two stats.
        let steps = format!(
            "set c mod(floor({text}), 999983) on foe | let kept = floor({text}) | set c kept \
             | if {text} > 1 then hurt 1 else hurt 2"
        );
        let data = format!("{stats}skill.trick.does = {steps}");
        match loader(&data).load() {
            Ok(loaded) => {
                let mut fight = Fight::new(loaded.game, "Ann", "Bob", "path");
                prop_assert_eq!(fight.play("Trick").hp(Enemy), if value > whole(1) { 99 } else { 98 });
                let (floor, modulus) = (value.floor(), whole(999_983));
                let digits = &floor - (&floor / &modulus).floor() * modulus;
                prop_assert_eq!(whole(own(&fight, Enemy, "c").into()), digits);
                prop_assert_eq!(whole(own(&fight, Player, "c").into()), floor.clamp(whole(-1_000_000), whole(1_000_000)));
                accepted.set(accepted.get() + 1);
            }
            Err(error) => {
                let reasons = ["too large to keep exact", "divides by 0", "a stat is a whole number", "is not a whole number", "out of range"];
                prop_assert!(reasons.iter().any(|it| error.to_string().contains(it)), "{}", error);
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert!(accepted.get() > 1400, "{}", accepted.get());
}

#[test]
fn signs_bind_as_in_arithmetic() {
    for (sum, value) in [
        ("2 + 3 * 4", 14),
        ("20 - 5 - 3", 12),
        ("24 / 4 / 2", 3),
        ("2 ^ 3 ^ 0", 2),
        ("-2 ^ 2 + 10", 6),
        ("50% of 30 + 1", 16),
        ("10 / 3 * 3", 10),
        ("7 × 2 − 12 ÷ 4", 11),
        ("self.hp-foe.hp+1", 1),
        ("10 * (1 < 2 or 1 > 2 and 1 > 2)", 10),
        ("10 * (not 1 > 2)", 10),
        ("if foe is ICE then 1 else if foe is FIRE then 2 else 3", 2),
        ("max(1, 7, 3) + 5 / (self.hp - 100)", 7),
    ] {
        assert_eq!(after(&format!("hurt {sum}"))[1], 100 - value, "{sum}");
    }
}

#[test]
fn the_classic_formulas_in_other_words_give_the_same_battles() {
    let others = "formula.damage = (power * self.strength) * damageScale / foe.defence\n\
                  formula.hit = self.accuracy * self.accuracy / max(1, self.accuracy^2 + foe.dodge^2)";
    for &pack in bundled::PACKS.iter().filter(|pack| !pack.text.contains("formula.")) {
        let [usual, worked] = ["", others].map(|overrides| patched(pack, overrides));
        assert!(worked.is_elaborate() && !usual.is_elaborate());
        for number in 0..100 {
            let [a, b] = [&usual, &worked].map(|game| simulate(game, &Setup::default(), 5, number));
            assert_eq!(a, b);
        }
    }
}

#[test]
fn what_multiplies_the_classic_formulas_multiplies_a_games_own() {
    let mut fight = fight(
        "formula.damage = max(1, 3 * power * self.strength - foe.defence / 4)\nformula.hit = 3/4\n\
         skill.jab.aimed = true\nskill.jab.accuracy = 50%\neffect.mark.damageTaken = 200%\nmokepon.bob.traits = mark",
    );
    assert_eq!(fight.act("Jab", &[HIT]).hp(Enemy), 100 - 35);
    let told = explained(&fight);
    assert!(told.contains("hit chance 37.5%: 0.75 × ½"), "{told}");
    assert!(told.contains("= max(1, 3 * 1 * 10 - 50 / 4) = 17.5\n"), "{told}");
    assert!(told.contains("damage 35 = 17.5 × 2;"), "{told}");
}

#[test]
fn a_table_is_read_from_its_first_place_and_held_at_its_ends() {
    let table = "table.steps = 1 | 2.5 | 400%\ntable.steps.from = -1";
    for (place, damage) in [("-9", 2), ("0", 5), ("1/2", 5), ("self.hp", 8)] {
        assert_eq!(after(&format!("hurt 2 * table.steps({place})\n{table}"))[1], 100 - damage);
    }
}
