//! A rule as a sentence.

use mokepon_engine::log::Topic;
use mokepon_rules::game::{
    Amount, Countdown, Deed, Effect, Game, Rounding, Stacking, Trigger, Verb,
};

use crate::diagnose::rules::{Subject, written};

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
struct Fact(String, String);

pub(in crate::diagnose) fn statement(
    subject: Subject,
    key: &str,
    old: &Game,
    new: &Game,
) -> Statement {
    let name = match subject {
        Subject::Game => String::new(),
        Subject::Terrain(id) => old[id].name.clone(),
        Subject::Skill(id) => old[id].name.clone(),
        Subject::Effect(id) => old[id].name.clone(),
        Subject::Item(id) => old[id].name.clone(),
        Subject::Creature(id) => old[id].name.clone(),
        Subject::Chart(own, other) => format!("{} against {}", old[own].name, old[other].name),
    };
    let aspect = key.strip_prefix(&format!("{}.", subject.section(old))).unwrap_or(key);
    let [Fact(lead, was), Fact(new_lead, is)] = step_facts(subject, aspect, &name, [old, new])
        .unwrap_or_else(|| [old, new].map(|game| fact(subject, key, aspect, &name, game)));
    let sentence = |lead: &str, value: &str| format!("{}.", [lead, value].join(" ").trim_end());
    let is_contrast = lead == new_lead && !was.is_empty();
    let contrast = if is_contrast { format!("{is}, not {was}") } else { is };
    let summary = sentence(&new_lead, &contrast) + &consequence(subject, aspect, old, new);
    Statement { summary, rule: sentence(&lead, &was), is_contrast, name, aspect: aspect.to_owned() }
}

fn whole(sentence: impl Into<String>) -> Fact {
    Fact(sentence.into(), String::new())
}

fn fact(subject: Subject, key: &str, aspect: &str, name: &str, game: &Game) -> Fact {
    let (settings, text) = (game.settings(), written(game, key));
    let value = |lead: String| Fact(lead, text.unwrap_or("nothing").to_owned());
    match (subject, aspect) {
        (Subject::Skill(id), "cost") if game[id].cost < 0 => {
            Fact(format!("{name} regains"), format!("{} energy", -game[id].cost))
        }
        (Subject::Skill(_), "cost") => value(format!("{name} costs")),
        (Subject::Skill(id), "aimed") => {
            whole(format!("{name} {}", if game[id].aimed { "can miss" } else { "never misses" }))
        }
        (Subject::Skill(id), "accuracy") => {
            Fact(format!("{name} has accuracy"), game[id].accuracy.percent())
        }
        (Subject::Skill(id), "priority") => {
            Fact(format!("{name} has priority"), game[id].priority.to_string())
        }
        (Subject::Skill(id), "type") => {
            let own = game[id].skill_type.map_or("none", |own| &game[own].name);
            Fact(format!("The type of {name} is"), own.to_owned())
        }
        (Subject::Chart(own, other), _) => {
            Fact(format!("{name} is"), game[own].against(other).percent())
        }
        (Subject::Effect(_), "speed") => {
            Fact(format!("Under {name}, speed is"), text.unwrap_or("100%").to_owned())
        }
        (Subject::Effect(id), "staysOnBench") => {
            let fate = if game[id].stays_on_bench { "stays" } else { "ends" };
            whole(format!("{name} {fate} when its owner goes to the bench"))
        }
        (Subject::Creature(id), "speed") => {
            Fact(format!("{name}'s speed is"), game[id].speed.to_string())
        }
        (Subject::Game, "sameTypeBonus") => Fact(
            "The damage of a skill of its user's own type is".to_owned(),
            settings.same_type_bonus.percent(),
        ),
        (Subject::Game, "damageRoll") => {
            Fact("The damage roll is".to_owned(), text.unwrap_or("always 100%").to_owned())
        }
        (Subject::Effect(id), "turns") => {
            Fact(format!("{name} lasts"), game.describe_amount(id, game[id].amount))
        }
        (Subject::Effect(id), "stacking" | "countdown" | "compounds") => {
            whole(manner(&game[id], aspect))
        }
        (Subject::Effect(_), "damageDealt" | "damageTaken") if text.is_some() => value(format!(
            "Under {name}, the damage {} is",
            aspect["damage".len()..].to_lowercase()
        )),
        (Subject::Effect(_), "missChance") => {
            value(format!("Under {name}, the chance of a further miss is"))
        }
        (Subject::Terrain(_), _) => value(format!("The terrain {name} {aspect}")),
        (Subject::Creature(id), "interval") => {
            Fact(format!("{name} acts every"), format!("{} ms", game[id].interval))
        }
        (Subject::Creature(_), "skills" | "traits") => value(format!("{name}'s {aspect} are")),
        (Subject::Creature(id), _) => {
            let stat =
                mokepon_rules::game::Stat::ALL.into_iter().find(|stat| stat.name() == aspect);
            let own =
                stat.map_or_else(|| game.type_names(id), |stat| game[id].stats[stat].to_string());
            Fact(format!("{name}'s {aspect} is"), own)
        }
        (Subject::Game, "rounding") => {
            Fact("Damage is rounded".to_owned(), rounding(settings.rounding).to_owned())
        }
        (Subject::Game, "lingersFirst") => whole(format!(
            "At a turn's end, the {}'s lingering damage falls first",
            settings.lingers_first
        )),
        (Subject::Game, "playerGrace") => whole(match settings.player_grace {
            true => "A debuff on the player skips its first countdown",
            false => "A debuff on the player counts down in the turn in which it lands",
        }),
        (Subject::Game, "damageScale") => value("The constant in the damage sum is".to_owned()),
        (Subject::Game, "advantage") => {
            value("A terrain that favours a creature makes its stats".to_owned())
        }
        (Subject::Game, "disadvantage") => {
            value("A terrain that hinders a creature makes its stats".to_owned())
        }
        _ if aspect.split('.').any(|part| part == "says") => {
            shown_figure(name, text.unwrap_or_default())
        }
        _ => match aspect.split('.').collect::<Vec<_>>()[..] {
            ["stat", stat, "max"] => value(format!("A creature's {stat} stops at")),
            [_, "chance"] => value(format!("The chance of {name} is")),
            [_, "damage"] if matches!(subject, Subject::Effect(_)) => {
                value(format!("{name} makes the damage"))
            }
            _ => Fact(
                format!("`{key}` is"),
                text.map_or("not set".to_owned(), |text| format!("`{text}`")),
            ),
        },
    }
}

fn rounding(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Down => "down",
        Rounding::Nearest => "to the nearest",
        Rounding::Up => "up",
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
        Subject::Creature(_) if aspect == "speed" => {
            " Any speed that gives the same order fits as well.".to_owned()
        }
        _ => String::new(),
    }
}

fn shown_figure(name: &str, message: &str) -> Fact {
    let figures = [
        ("{roll}", "the roll"),
        ("{amount}", "the change that took effect"),
        ("{damage}", "all the damage"),
        ("{turns}", "the effect's length"),
        ("{inflicted}", "the damage to the foe"),
        ("{recoil}", "the damage to its user"),
    ];
    let shown = figures.into_iter().find(|(hole, _)| message.contains(hole));
    Fact(
        format!("The message of {name} shows"),
        shown.map_or("no figure", |(_, what)| what).to_owned(),
    )
}

/// For a list of steps: the one figure that differs, or else the whole list.
fn step_facts(subject: Subject, aspect: &str, name: &str, games: [&Game; 2]) -> Option<[Fact; 2]> {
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
        Some((Verb::Damage(old), Verb::Damage(new))) if is_only_blow => {
            [old, new].map(|power| Fact(format!("{name} has power"), power.to_string()))
        }
        Some((
            Verb::Raise(stat, Amount::Between(a, b)),
            Verb::Raise(same, Amount::Between(c, d)),
        )) if stat == same => [(a, b), (c, d)]
            .map(|(low, high)| Fact(format!("{name} rolls"), format!("{low} to {high}"))),
        _ => games.map(|game| {
            let steps = written(game, &format!("{}.{aspect}", subject.section(game)));
            let lead = if aspect == "does" {
                format!("{name} does")
            } else {
                format!("{name}'s `{aspect}` does")
            };
            Fact(lead, steps.map_or("nothing".to_owned(), |steps| format!("`{steps}`")))
        }),
    })
}
