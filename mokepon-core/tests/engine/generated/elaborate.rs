//! Rule sets with formulas, stats, blocks and triggers of their own.

use proptest::collection::vec;
use proptest::prelude::*;

use super::data::{any_data, lines, sometimes, word};

const DEFINITIONS: &str = "
stat.mana.default = 6
stat.mana.pool = true
stat.stage.default = 0
stat.stage.min = -2
stat.stage.max = 2
stat.morale.default = 1
stat.morale.of = side
stat.wind.default = 2
stat.wind.of = field
stat.wind.silent = true
stat.magic.default = 2 * self.mana
stat.magic.scaledByTerrain = true
table.boost = 50% | 2/3 | 100% | 150% | 200%
table.boost.from = -2
formula.edge = max(1, self.magic * table.boost(self.stage) - foe.morale)
steps.shrug = chance 50% (raise stage 1 on self | say noted self.stage)
line.noted = {user} counts {amount}.
skill.s0.power = 7
skill.s1.power = 1/2 + self.stage
skill.s0.tags = loud
skill.flail.name = Flail
skill.flail.cost = 0
skill.flail.does = always hurt 30 | always hurt 25% of max on self
skill.flail.says = {user} flails, for {inflicted}.
";

fn number() -> impl Strategy<Value = String> + Clone {
    word(
        "2, 1..3, 0..self.stage, -self.stage, self.hp / 2, foe.hp, formula.edge, self.wind + foe.morale, \
         self.magic.first ^ 2 / foe.stage, mod(dealt + self.allUses;5), self.effect.e0 + foe.block, \
         (if foe has ward then self.mana.max else self.reserves), round(abs(self.speed - foe.speed) / 7)",
    )
    .prop_map(|it| it.replace(';', ","))
}

fn condition() -> impl Strategy<Value = String> + Clone {
    word(
        "self.stage >= 0, foe has ward, not foe has e0 and self.mana > 1, terrain is path or foe is ICE, \
         self mana below 50%, self.wind != 2",
    )
}

/// `more` are steps that only this owner can have.
fn steps(more: &'static str) -> BoxedStrategy<String> {
    let stat = word("mana, stage, morale, wind, speed, magic, strength, hp");
    let (effect, whom) = (word("e0, e1, e2, e3"), word(", , on self, on foe"));
    let verb = prop_oneof![
        3 => (word("strike, strike exactly, hurt, heal, block"), number()).prop_map(|(verb, x)| format!("{verb} {x}")),
        1 => word("damage 50% + self.stage / 4, damage 100%, remove ward"),
        3 => (word("raise, lower, set"), stat, number()).prop_map(|(verb, stat, x)| format!("{verb} {stat} {x}")),
        3 => (word("apply, apply, reduce"), effect, number()).prop_map(|(verb, it, x)| format!("{verb} {it} {x}")),
    ];
    let leaf = prop_oneof![
        10 => (verb, whom).prop_map(|(verb, whom)| format!("{verb} {whom}")),
        1 => word("do shrug, say noted, stop, (let x = 1..2 | hurt 10 * x)"),
        2 => word(more),
    ];
    let step = leaf.prop_recursive(2, 5, 2, |inner| {
        prop_oneof![
            vec(inner.clone(), 2).prop_map(|all| format!("({})", all.join(" | "))),
            (condition(), inner.clone(), inner.clone())
                .prop_map(|(it, a, b)| format!("if {it} then ({a}) else ({b})")),
            (
                word(
                    "always, always, repeat 2, repeat min(2,self.morale / 2), chance self.mana / 8"
                ),
                inner
            )
                .prop_map(|(opening, step)| format!("{opening} ({step})")),
        ]
    });
    vec(step, 1..3).prop_map(|all| all.join(" | ")).boxed()
}

const OF_SKILL: &str = "raise uses 1, hurt skill.power * skill.chart, if skill has loud or skill.sameType then heal self.uses";

fn skill(id: usize) -> BoxedStrategy<String> {
    let key = |field| format!("skill.s{id}.{field}");
    let own =
        if id < 2 { OF_SKILL } else { "lower uses 1, chance 30% draw, strike 20 * skill.chart.2" };
    lines(vec![
        sometimes(60, &key("does"), steps(own)),
        sometimes(20, &key("onMiss"), steps("hurt 5 on self")),
        sometimes(35, &key("uses"), word("1, 2")),
        sometimes(35, &key("cooldown"), word("1, 2")),
        sometimes(
            35,
            &key("cost"),
            word("2 mana, -1 mana, 10 hp, self.stage, 1 + self.morale stage"),
        ),
        sometimes(20, &key("requires"), condition()),
        sometimes(10, &key("accuracy"), word("self.mana / 6")),
        sometimes(10, &key("type"), word("FIRE|ICE")),
    ])
    .boxed()
}

/// The first can be a trait, so it is one fighter's.
fn effect(id: usize) -> BoxedStrategy<String> {
    let key = |field| format!("effect.e{id}.{field}");
    let factor = || word("table.boost(self.stage), 50%, amount / 4");
    let mut fields = vec![
        if id == 0 {
            Just(key("group") + "=ward").boxed()
        } else {
            sometimes(30, &key("group"), word("ward"))
        },
        sometimes(30, &key("replaces"), word("true")),
        sometimes(12, &key("forces"), word("last, s0, Flail")),
        sometimes(8, &key("defence"), word("+amount, -self.magic")),
        sometimes(10, &key("attackBonus"), word("self.magic - 3")),
        sometimes(10, &key("debuffsGiven"), word("+self.morale, amount / 2")),
        sometimes(10, &key("onAttack.chance"), word("self.mana / 7")),
        sometimes(15, &key("damageTaken"), word("if skill is FIRE then 50% else 100%")),
        sometimes(20, &key("beforeAction"), steps("chance 50% cancel, if skill is s0 then cancel")),
        sometimes(20, &key("beforeHit"), steps("cancel, let hit = floor(hit / 2)")),
        sometimes(20, &key("onFaint"), steps("chance 50% heal 5, hurt max on foe")),
    ];
    fields.extend(
        ["strength", "magic", "speed", "damageDealt", "missChance"]
            .map(|it| sometimes(8, &key(it), factor())),
    );
    fields.extend(
        ["afterAction", "onEnter", "onLeave", "onTurnEnd"]
            .map(|it| sometimes(15, &key(it), steps("hurt applier.magic, chance 10% draw"))),
    );
    if id > 0 {
        let of_field =
            format!("{}=turn-end\n{}=weather\n{}", key("countdown"), key("group"), key("of"));
        fields.push(
            prop_oneof![
                sometimes(30, &key("of"), word("side")),
                sometimes(30, &of_field, word("field"))
            ]
            .boxed(),
        );
    }
    lines(fields).boxed()
}

/// Any rules, with these words laid over them.
pub fn elaborate_data() -> impl Strategy<Value = String> {
    let mut fields = vec![
        sometimes(
            40,
            "formula.damage",
            word("power * formula.edge * 3 - foe.defence / 9, 10 * power + skill.power"),
        ),
        sometimes(30, "formula.hit", word("90% - foe.stage / 3, self.accuracy / foe.dodge")),
        sometimes(40, "battle.fallback", word("Flail, Lance")),
        sometimes(20, "stat.stage.resetsOnSwitch", word("false")),
        sometimes(20, "stat.strength.resetsOnSwitch", word("false")),
        sometimes(20, "stat.dodge.scaledByTerrain", word("false")),
    ];
    fields.extend((0..4).flat_map(|id| [skill(id), effect(id)]));
    (any_data(), lines(fields), any::<bool>()).prop_map(|(base, own, has_trait)| {
        let base: Vec<_> = base.lines().filter(|line| !line.contains("traits=")).collect();
        let traits = if has_trait { "battle.traits = e0 3" } else { "" };
        format!("{}{DEFINITIONS}{own}\n{traits}", base.join("\n"))
    })
}
