//! A rule as a sentence.

use std::fmt::Display;

use mokepon_engine::log::Topic;
use mokepon_rules::game::{
    Amount, Countdown, Deed, Effect, Game, Share, Stacking, Stat, Trigger, Verb,
};

use crate::diagnose::rules::{Subject, written};
use crate::replay::reasons::{types_of, way_of};

/// How a key differs between two games.
pub(in crate::diagnose) struct Statement {
    /// What holds in the second, as a sentence.
    pub summary: String,
    /// What holds in the first.
    pub rule: String,
    /// Whether the summary gives the first's value too.
    pub is_contrast: bool,
    /// What the key is about, and what of it.
    pub name: String,
    pub aspect: String,
}

/// A sentence, in two parts where the last is a value.
struct Clause(String, String);

/// What is known of a key's other value.
#[derive(Clone, Copy)]
pub(in crate::diagnose) enum Value<'g> {
    Known(&'g Game),
    /// The games with the least and the most that fit, each with whether that is a bound.
    Between(&'g [(Game, bool); 2]),
}

pub(in crate::diagnose) fn statement(
    subject: Subject,
    key: &str,
    old: &Game,
    value: Value,
) -> Statement {
    let name = subject.name(old);
    let aspect = key.strip_prefix(&format!("{}.", subject.section(old))).unwrap_or(key);
    let clauses = |new: &Game| {
        step_clauses(subject, aspect, &name, [old, new])
            .unwrap_or_else(|| [old, new].map(|game| clause(subject, key, aspect, &name, game)))
    };
    let ([Clause(lead, was), Clause(new_lead, is)], consequence) = match value {
        Value::Known(new) => (clauses(new), consequence(subject, aspect, old, new)),
        Value::Between([(least, has_floor), (most, has_ceiling)]) => {
            let ([was, Clause(lead, low)], [_, Clause(_, high)]) = (clauses(least), clauses(most));
            let word = |(low, high): (&str, &str)| match (has_floor, has_ceiling) {
                _ if low == high => low.to_owned(),
                (true, true) => format!("between {low} and {high}"),
                (true, false) => format!("at least {low}"),
                (false, _) => format!("at most {high}"),
            };
            let words: Vec<String> = low.split(' ').zip(high.split(' ')).map(word).collect();
            ([was, Clause(lead, words.join(" "))], String::new())
        }
    };
    let sentence = |lead: &str, value: &str| format!("{}.", [lead, value].join(" ").trim_end());
    let is_contrast = lead == new_lead && !was.is_empty();
    let contrast = if is_contrast { format!("{is}, not {was}") } else { is };
    let summary = sentence(&new_lead, &contrast) + &consequence;
    Statement { summary, rule: sentence(&lead, &was), is_contrast, name, aspect: aspect.to_owned() }
}

fn whole(sentence: impl Into<String>) -> Clause {
    Clause(sentence.into(), String::new())
}

fn clause(subject: Subject, key: &str, aspect: &str, name: &str, game: &Game) -> Clause {
    let (settings, text) = (game.settings(), written(game, key));
    let value = text.unwrap_or("nothing");
    let is = |lead: &str, value: &dyn Display| Clause(lead.to_owned(), value.to_string());
    let its = |words: &str, value: &dyn Display| is(&format!("{name}{words}"), value);
    let under = |what: &str, value: &str| is(&format!("Under {name}, {what} is"), &value);
    match (subject, aspect) {
        (Subject::Skill(id), "cost") if game[id].cost < 0 => {
            its(" regains", &format!("{} energy", -game[id].cost))
        }
        (Subject::Skill(_), "cost") => its(" costs", &value),
        (Subject::Skill(id), "aimed") if game[id].aimed => whole(format!("{name} can miss")),
        (Subject::Skill(_), "aimed") => whole(format!("{name} never misses")),
        (Subject::Skill(id), "accuracy") => its(
            " has accuracy",
            &game[id].accuracy.fixed().map_or_else(|| value.to_owned(), |it| it.percent()),
        ),
        (Subject::Skill(id), "priority") => its(" has priority", &game[id].priority),
        (Subject::Skill(id), "type") => {
            is(&format!("The type of {name} is"), &types_of(game, id).as_deref().unwrap_or("none"))
        }
        (Subject::Chart(own, other), _) => its(" is", &game[own].against(other).percent()),
        (Subject::Effect(_), "speed") => under("speed", text.unwrap_or("100%")),
        (Subject::Effect(id), "staysOnBench") => {
            let fate = if game[id].stays_on_bench { "stays" } else { "ends" };
            whole(format!("{name} {fate} when its owner goes to the bench"))
        }
        (Subject::Effect(id), "turns") => its(" lasts", &game.describe_amount(id, game[id].amount)),
        (Subject::Effect(id), "stacking" | "countdown" | "compounds") => {
            whole(manner(&game[id], aspect))
        }
        (Subject::Effect(_), "damageDealt") if text.is_some() => under("the damage dealt", value),
        (Subject::Effect(_), "damageTaken") if text.is_some() => under("the damage taken", value),
        (Subject::Effect(_), "missChance") => under("the chance of a further miss", value),
        (Subject::Terrain(_), _) => is(&format!("The terrain {name} {aspect}"), &value),
        (Subject::Creature(id), "speed") => its("'s speed is", &game[id].speed()),
        (Subject::Creature(id), "interval") => {
            its(" acts every", &format!("{} ms", game[id].interval))
        }
        (Subject::Creature(_), "skills" | "traits") => its(&format!("'s {aspect} are"), &value),
        (Subject::Creature(id), _) => match Stat::ALL.into_iter().find(|it| it.name() == aspect) {
            Some(stat) => its(&format!("'s {aspect} is"), &game[id].stats[stat]),
            None => its(&format!("'s {aspect} is"), &game.type_names(id)),
        },
        (Subject::Game, "sameTypeBonus") => is(
            "The damage of a skill of its user's own type is",
            &settings.same_type_bonus.percent(),
        ),
        (Subject::Game, "damageRoll") => is("The damage roll is", &text.unwrap_or("always 100%")),
        (Subject::Game, "rounding") => is("Damage is rounded", &way_of(settings.rounding)),
        (Subject::Game, "lingersFirst") => whole(format!(
            "At a turn's end, the {}'s lingering damage falls first",
            settings.lingers_first
        )),
        (Subject::Game, "playerGrace") => whole(match settings.player_grace {
            true => "A debuff on the player skips its first countdown",
            false => "A debuff on the player counts down in the turn in which it lands",
        }),
        (Subject::Game, "damageScale") => is("The constant in the damage sum is", &value),
        (Subject::Game, "advantage") => {
            is("A terrain that favours a creature makes its stats", &value)
        }
        (Subject::Game, "disadvantage") => {
            is("A terrain that hinders a creature makes its stats", &value)
        }
        _ if aspect.split('.').any(|part| part == "says") => {
            shown_figure(name, text.unwrap_or_default())
        }
        _ => match aspect.split('.').collect::<Vec<_>>()[..] {
            ["stat", stat, "max"] => is(&format!("The cap on a creature's {stat} is"), &value),
            [_, "chance"] => is(&format!("The chance of {name} is"), &value),
            [_, "damage"] if matches!(subject, Subject::Effect(_)) => {
                its(" makes the damage", &value)
            }
            _ => is(&format!("`{key}` is"), &text.map_or("not set".into(), |it| format!("`{it}`"))),
        },
    }
}

fn manner(effect: &Effect, aspect: &str) -> String {
    let name = &effect.name;
    match (aspect, effect.stacking, effect.countdown) {
        ("stacking", Stacking::Refresh, _) => {
            format!("A second hit restarts {name}, and adds no instance")
        }
        ("stacking", Stacking::Separate, _) => {
            format!("Every hit adds an instance of {name}, with its own count")
        }
        ("stacking", Stacking::Add, _) => {
            format!("A second hit adds to the count of {name}, and adds no instance")
        }
        ("countdown", _, Countdown::TurnEnd) => format!("{name} counts down at each turn's end"),
        ("countdown", _, Countdown::AfterActing) => {
            format!("{name} counts down after its owner acts")
        }
        ("countdown", _, Countdown::Time) => format!("{name} counts down by the millisecond"),
        ("countdown", _, Countdown::Never) => format!("{name} never ends"),
        _ if effect.compounds => format!("Several instances of {name} multiply with each other"),
        _ => format!("Several instances of {name} count as one"),
    }
}

/// What a change of the countdown comes to, which is how its author would have met it.
fn consequence(subject: Subject, aspect: &str, old: &Game, new: &Game) -> String {
    match subject {
        Subject::Effect(id)
            if aspect == "countdown"
                && (old[id].countdown, new[id].countdown)
                    == (Countdown::TurnEnd, Countdown::AfterActing) =>
        {
            let turns = new[id].amount;
            format!(
                " So when the enemy lands it, it covers {turns} of the player's actions, not {}.",
                turns - 1
            )
        }
        Subject::Effect(id) if aspect == "countdown" && new[id].countdown == Countdown::Never => {
            let last = written(new, &Topic::LastTurn(id).key(new));
            last.map_or_else(String::new, |last| format!(" `{last}` is never said."))
        }
        _ => String::new(),
    }
}

fn shown_figure(name: &str, message: &str) -> Clause {
    let figures = [
        ("{roll}", "the roll"),
        ("{amount}", "the change that took effect"),
        ("{damage}", "all the damage"),
        ("{turns}", "the effect's length"),
        ("{inflicted}", "the damage to the foe"),
        ("{recoil}", "the damage to its user"),
    ];
    let shown = figures.into_iter().find(|(hole, _)| message.contains(hole));
    let shown = shown.map_or("no figure", |(_, what)| what);
    Clause(format!("The message of {name} shows"), shown.to_owned())
}

/// For a list of steps: the one figure that differs, or else the whole list.
fn step_clauses(
    subject: Subject,
    aspect: &str,
    name: &str,
    games: [&Game; 2],
) -> Option<[Clause; 2]> {
    let topic = match (subject, aspect) {
        (Subject::Skill(id), "does") => Topic::Skill(id),
        (Subject::Item(id), "does") => Topic::Item(id),
        (Subject::Effect(id), _) => {
            Topic::Reaction(id, Trigger::ALL.iter().position(|it| it.key() == aspect)? as u8)
        }
        _ => return None,
    };
    let none = Deed::default();
    let [old, new] = games.map(|game| &topic.deed(game).unwrap_or(&none).steps);
    let mut changed = old.iter().zip(new).filter(|(old, new)| old != new);
    let only = changed.next().filter(|(a, b)| {
        old.len() == new.len()
            && (a.on, a.chance, a.condition) == (b.on, b.chance, b.condition)
            && changed.next().is_none()
    });
    let is_only_blow = old.iter().filter(|step| matches!(step.verb, Verb::Damage(_))).count() == 1;
    Some(match only.map(|(old, new)| (old.verb, new.verb)) {
        Some((Verb::Damage(Share::Fixed(old)), Verb::Damage(Share::Fixed(new))))
            if is_only_blow =>
        {
            [old, new].map(|power| Clause(format!("{name} has power"), power.to_string()))
        }
        Some((
            Verb::Raise(stat, Amount::Between(a, b)),
            Verb::Raise(same, Amount::Between(c, d)),
        )) if stat == same => [(a, b), (c, d)]
            .map(|(low, high)| Clause(format!("{name} rolls"), format!("{low} to {high}"))),
        _ => games.map(|game| {
            let steps = written(game, &format!("{}.{aspect}", subject.section(game)));
            let part = if aspect == "does" { String::new() } else { format!("'s `{aspect}`") };
            let lead = format!("{name}{part} does");
            Clause(lead, steps.map_or("nothing".to_owned(), |steps| format!("`{steps}`")))
        }),
    })
}
