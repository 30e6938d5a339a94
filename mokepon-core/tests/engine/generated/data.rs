//! Strategies for data files.

use mokepon_core::{Game, Loader, Source};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

const CLASSIC_SKILLS: &[&str] =
    &["Bite", "Tackle", "Lance", "Stun", "Pocket Sand", "Swole", "Aim", "Bunker", "Nimble", "Wait"];

/// Puts `prefix`, a number and a name to each group of `field=value` lines.
fn numbered(prefix: &str, name: &str, all: &[String]) -> String {
    let one = |(index, fields): (usize, &String)| {
        let named = format!("name={name} {}\n{fields}", char::from(b'A' + index as u8));
        named
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| format!("{prefix}{index}.{line}\n"))
            .collect::<String>()
    };
    all.iter().enumerate().map(one).collect()
}

fn creature(skills: &'static [&'static str]) -> impl Strategy<Value = String> {
    let stat = || prop_oneof![8 => 20..=100u16, 1 => 0..3u16];
    let known = subsequence(skills, 1..=4).prop_shuffle();
    (1..=400, [stat(), stat(), stat(), stat(), stat()], known, select(&["NORMAL", "FIRE", "ICE", "WATER", "LIGHTNING"][..])).prop_map(
        |(hp, [energy, strength, accuracy, defence, dodge], known, kind)| {
            let (defence, known) = (defence.max(1), known.join("|"));
            format!("hp={hp}\nenergy={energy}\nstrength={strength}\naccuracy={accuracy}\ndefence={defence}\ndodge={dodge}\nskills={known}\ntype={kind}")
        },
    )
}

/// Generated creatures and effect lengths under the classic rules.
pub fn classic_data() -> impl Strategy<Value = String> {
    (vec(creature(CLASSIC_SKILLS), 1..4), prop_oneof![Just(2), 1..6], 1..6, 1..6).prop_map(|(creatures, bleeding, stunned, blinded)| {
        let lengths = format!("effect.bleeding.turns={bleeding}\neffect.stunned.turns={stunned}\neffect.blinded.turns={blinded}\n");
        lengths + &numbered("mokepon.", "Beast", &creatures)
    })
}

pub fn load(data: &str) -> Game {
    Loader::new(Source::new("generated", data)).load().unwrap().game
}

pub fn word(words: &'static str) -> impl Strategy<Value = String> + Clone {
    select(words.split(", ").collect::<Vec<_>>()).prop_map(str::to_owned)
}

/// `key=value`, `percent` times in a hundred.
pub fn sometimes(
    percent: u8,
    key: &str,
    value: impl Strategy<Value = String> + 'static,
) -> BoxedStrategy<String> {
    let key = key.to_owned();
    prop::option::weighted(f64::from(percent) / 100.0, value)
        .prop_map(move |v| v.map_or(String::new(), |v| format!("{key}={v}")))
        .boxed()
}

pub fn lines(all: Vec<BoxedStrategy<String>>) -> impl Strategy<Value = String> {
    all.prop_map(|lines| lines.join("\n"))
}

fn steps(of_effect: bool) -> impl Strategy<Value = String> + use<> {
    let number = word(if of_effect {
        "0, 1, 7, 1..3, amount, amount, dealt, max, 1/8 of max, 150% of amount, 50% of dealt"
    } else {
        "0, 1, 2, 7, 1..3, dealt, 60000, max, 50% of max, 1/3 of current, 9999.99% of dealt"
    });
    let (stat, effect) = (
        word("hp, energy, strength, accuracy, defence, dodge"),
        word("e0, e1, e2, e3, bleeding, stunned"),
    );
    let verb = prop_oneof![
        3 => word("0%, 1/3, 50%, 100%, 12.5%, 9999.99%").prop_map(|power| format!("damage {power}")),
        2 => (word("hurt, heal, block"), number.clone()).prop_map(|(verb, number)| format!("{verb} {number}")),
        2 => (word("raise, lower, set"), stat, number.clone()).prop_map(|(verb, stat, number)| format!("{verb} {stat} {number}")),
        3 => (word("apply, apply, reduce"), effect.clone(), number).prop_map(|(verb, effect, number)| format!("{verb} {effect} {number}")),
        3 => (word("apply, apply, reduce, remove"), effect).prop_map(|(verb, effect)| format!("{verb} {effect}")),
    ];
    let whom =
        word(if of_effect { ", , on self, on foe, on applier" } else { ", , , on self, on foe" });
    let test = word("has e0, has e1, is FIRE, hp below 50%, energy below 100%, dodge below 1/3");
    let condition = prop::option::weighted(0.2, (word("if, unless"), word("self, foe"), test))
        .prop_map(|it| it.map(|(word, who, test)| format!("{word} {who} {test} then")));
    let step = (condition, word(", , , , , chance 30%, chance 0%"), verb, whom).prop_map(
        |(condition, chance, verb, whom)| {
            format!("{} {chance} {verb} {whom}", condition.unwrap_or_default())
        },
    );
    vec(step, 1..4).prop_map(|steps| steps.join("|"))
}

fn effect() -> impl Strategy<Value = String> {
    let factor = || word("0%, 50%, 2/3, 150%, 999.99%");
    let mut fields = vec![
        sometimes(50, "kind", word("buff, debuff")),
        sometimes(80, "turns", word("1, 2, 3, 1500, 60000")),
        sometimes(20, "compounds", word("true")),
        sometimes(80, "stacking", word("add, separate, refresh")),
        sometimes(60, "countdown", word("turn-end, after-acting, time, never")),
        sometimes(10, "silent", word("true")),
        sometimes(10, "saysLast", word("{effect} fades.")),
        sometimes(20, "missChance", word("25%, 100%")),
        sometimes(15, "prevents", word("acting, defending, effects, switching, acting|defending")),
        sometimes(30, "staysOnBench", word("true")),
    ];
    fields.extend(
        ["damageDealt", "damageTaken", "speed", "onAttack.damage", "onAttacked.damage"]
            .map(|key| sometimes(20, key, factor())),
    );
    fields.extend(
        ["attackBonus", "blockBonus"].map(|key| sometimes(20, key, word("amount, 3, 60000"))),
    );
    let adjustments = ["buffsGiven", "debuffsGiven", "buffsReceived", "debuffsReceived"];
    fields.extend(
        adjustments.map(|key| sometimes(12, key, word("+1, -1, +amount, -amount, 0%, 1000%"))),
    );
    for trigger in ["onAttack", "onAttacked", "onTurnEnd", "onApply", "onModify", "onRemove"] {
        fields.push(sometimes(35, trigger, steps(true)));
        fields.push(sometimes(20, &format!("{trigger}.chance"), word("30%, 90%")));
        fields.push(sometimes(
            20,
            &format!("{trigger}.says"),
            word("{owner}: {amount}., One.|Two {damage}."),
        ));
        fields.push(sometimes(10, &format!("{trigger}.says.1"), word("{effect} does {roll}.")));
    }
    lines(fields)
}

fn item() -> impl Strategy<Value = String> {
    let consumable = lines(vec![
        sometimes(80, "does", steps(false)),
        sometimes(40, "food", word("0, 20")),
        sometimes(20, "alwaysEdible", word("true")),
        sometimes(50, "stack", word("1, 16")),
        sometimes(30, "enemySays", word("{user} tries its {item}.")),
        sometimes(20, "says.1", word("It gives {amount}.")),
    ]);
    prop_oneof![consumable, word("tool=club\nmaterial=glass, tool=club\nmaterial=star\nstack=1")]
}

/// Rule sets from the whole vocabulary. A few have a value that must be refused.
pub fn any_data() -> impl Strategy<Value = String> {
    let skill = lines(vec![
        word("cost=-2, cost=0, cost=1, cost=5, cost=1000").boxed(),
        sometimes(50, "aimed", word("true")),
        sometimes(90, "does", steps(false)),
        sometimes(
            70,
            "says",
            word(
                "{amount} of {roll}., {target} for {turns}.|Or {damage}., {inflicted} for {recoil}.",
            ),
        ),
        sometimes(25, "says.2", word("Then {amount}., Then {target} reels.")),
        sometimes(40, "type", word("NORMAL, FIRE, ICE")),
        sometimes(30, "accuracy", word("0%, 2/3, 99.99%")),
        sometimes(30, "priority", word("-10, 1, 10")),
    ]);
    let extras = lines(vec![
        sometimes(50, "traits", word("e0, e1 3, e2|e3 60000, e0|e1|e2|e3")),
        sometimes(30, "carries", word("i0, i1 9999, i0 2|i1")),
        sometimes(50, "interval", word("1, 700, 1500, 60000")),
        sometimes(60, "speed", word("0, 30, 75, 10000")),
        sometimes(30, "type", word("FIRE|ICE, WATER|FIRE|NORMAL")),
    ]);
    let creature = (creature(&["s0", "s1", "s2", "s3", "Lance", "Wait"]), extras)
        .prop_map(|(base, extras)| format!("{base}\n{extras}"));
    let settings = lines(vec![
        sometimes(65, "battle.clock", word("cooldown, speed")),
        sometimes(45, "battle.teamSize", word("2, 2, 3, 6")),
        sometimes(30, "battle.enemyItems", word("true")),
        sometimes(30, "battle.sameTypeBonus", word("0%, 150%")),
        sometimes(20, "battle.damageRoll", word("99%..101%, 85%..100%, 1000%")),
        sometimes(15, "battle.traits", word("e0, e1 2|e2")),
        sometimes(20, "team.t.name=Pair\nteam.t.members", word("Beast A|Beast A")),
        sometimes(60, "type.fire.against.ice", word("0%, 200%, 1000%")),
        sometimes(60, "type.fire.against.fire", word("0%, 1/3")),
        sometimes(60, "type.ice.against.water", word("0%, 50%, 150%")),
        sometimes(30, "type.normal.against.normal", word("0%, 999.99%")),
        sometimes(30, "battle.playerGrace", word("true")),
        sometimes(20, "battle.creative", word("true")),
        sometimes(20, "battle.turnLength", word("1, 60000")),
        sometimes(20, "battle.damageScale", word("1, 10000")),
        sometimes(20, "battle.advantage", word("0%, 1000%")),
        sometimes(30, "stat.strength.max", word("10000")),
        sometimes(50, "stat.hp.max", word("60000")),
        sometimes(20, "battle.rounding", word("nearest, up")),
        sometimes(20, "battle.lingersFirst", word("player")),
        sometimes(30, "log.layout", word("lines")),
        sometimes(50, "message.applied", word("{owner} gets {effect} {amount}.")),
        sometimes(50, "drop.d.from=Beast A\ndrop.d.level=1\ndrop.d.item", word("i0, i1")),
        sometimes(8, "skill.s0.says", word("{nothing}, {amount")),
    ]);
    (vec(effect(), 4), vec(skill, 4), vec(item(), 2), vec(creature, 1..3), settings).prop_map(|(effects, skills, items, creatures, settings)| {
        let parts = "tool.club.damage=1000\ntool.club.suits=FIRE|ICE\nmaterial.glass.uses=2\n\
                     material.star.uses=60000\nmaterial.star.damage=1000\nmaterial.star.efficiency=100\nmaterial.star.level=3\n";
        let all = [("effect.e", "State", effects), ("skill.s", "Move", skills), ("item.i", "Thing", items), ("mokepon.", "Beast", creatures)];
        all.map(|(prefix, name, all)| numbered(prefix, name, &all)).concat() + parts + &settings
    })
}

/// Rule sets that hide time from the log, and word it in ways that are hard to read back.
pub fn awkward_data() -> impl Strategy<Value = String> {
    let nap = lines(vec![
        word("countdown=time, countdown=time, countdown=after-acting").boxed(),
        word("silent=true, silent=false").boxed(),
        sometimes(80, "prevents", word("acting")),
        sometimes(50, "stacking", word("separate, refresh")),
        sometimes(30, "onRemove", word("hurt 1..2, apply e0 1")),
    ]);
    let blow = lines(vec![
        word("cost=0").boxed(),
        word("does=damage 100%|apply e0 1..3 on self, does=hurt 5|apply e0 1..2, does=hurt 9..10")
            .boxed(),
        sometimes(
            80,
            "says",
            word(
                "{amount}{roll}, {damage}.0 dealt, 1{damage}000, You win, # terrain: {target}, {user} vs {target}",
            ),
        ),
    ]);
    let extras = lines(vec![
        sometimes(50, "traits", word("e0 1, e0 500")),
        sometimes(50, "interval", word("1, 700, 1500")),
    ]);
    let creature = (creature(&["s0", "Wait", "Lance", "Bite"]), extras)
        .prop_map(|(base, extras)| format!("{base}\n{extras}"));
    let wording = lines(vec![
        sometimes(60, "battle.clock", word("cooldown")),
        sometimes(60, "log.layout", word("lines")),
        sometimes(60, "message.playerUsed", word("{time} s: {user} {skill}, {skill}, ")),
        sometimes(
            60,
            "message.enemyUsed",
            word("{time} s: foe {user} {skill}, {user} vs {target}"),
        ),
        sometimes(60, "message.removed", word("{owner}'s {effect} is gone.")),
        sometimes(
            40,
            "message.begin",
            word(
                "{player} vs {enemy}, Fight!, Go\\n{enemy} {player}, {terrain}: {player}{enemy}, ",
            ),
        ),
        sometimes(20, "message.win", word("Won in {turns}., ")),
        sometimes(20, "message.miss", word("You ran away., ")),
        sometimes(20, "item.poison.says=\nmessage.usedItem", word("Used., ")),
        sometimes(20, "mokepon.0.name", word("Mk 2, Be\u{301}\u{a0} st, 1, Beast B C")),
    ]);
    (nap, blow, vec(creature, 1..3), wording).prop_map(|(nap, blow, creatures, wording)| {
        let all = [
            ("effect.e", "State", vec![nap]),
            ("skill.s", "Move", vec![blow]),
            ("mokepon.", "Beast", creatures),
        ];
        all.map(|(prefix, name, all)| numbered(prefix, name, &all)).concat() + &wording
    })
}
