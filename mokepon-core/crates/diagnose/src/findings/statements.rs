//! A rule as a sentence.

use std::fmt::Display;

use mokepon_engine::log::Topic;
use mokepon_replay::reasons::{types_of, way_of};
use mokepon_rules::game::Amount::Between;
use mokepon_rules::game::Share::Fixed;
use mokepon_rules::game::Verb::{Damage, Raise};
use mokepon_rules::game::{Countdown, Effect, Fraction, Game, Stacking, Stat, Step, Trigger};

use crate::rules::{Subject, written};

/// How a key differs between two games.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'s> {
    pub subject: Subject,
    pub key: &'s str,
    pub old: &'s Game,
    /// The games with the least and the most that fit, each with whether that is a bound.
    pub new: [(&'s Game, bool); 2],
}

/// A sentence, in two parts where the last is a value.
struct Clause(String, String);

impl<'s> Statement<'s> {
    pub fn new(subject: Subject, key: &'s str, old: &'s Game, new: &'s Game) -> Self {
        Self { subject, key, old, new: [(new, true); 2] }
    }

    /// What of its subject the key is about.
    fn aspect(&self) -> &'s str {
        self.key.strip_prefix(&(self.subject.section(self.old) + ".")).unwrap_or(self.key)
    }

    /// A few words that are the same in every program that has this key otherwise.
    pub fn cause(&self, is_one_of_several: bool) -> String {
        match (self.subject, self.aspect()) {
            (Subject::Game, "advantage" | "disadvantage") => "terrain".to_owned(),
            (Subject::Chart(..), _) => self.subject.name(self.old),
            (_, "says") => "figure shown".to_owned(),
            (Subject::Game, it) | (_, it @ ("stacking" | "countdown" | "cost")) => it.to_owned(),
            (_, aspect) if is_one_of_several => format!("several alike: {aspect}"),
            (subject, aspect) => format!("{}: {aspect}", subject.name(self.old)),
        }
    }

    /// What holds in the new game, and what in the old unless that is told too. `name` is the subject's.
    pub fn sentences(&self, name: &str) -> (String, Option<String>) {
        let Self { old, new: [(least, has_floor), (most, has_ceiling)], .. } = *self;
        let clauses = |new| {
            let steps = step_clauses(self, name, new);
            steps.unwrap_or_else(|| [old, new].map(|game| clause(self, name, game)))
        };
        let [[Clause(old_lead, was), Clause(lead, low)], [_, Clause(_, high)]] =
            [least, most].map(clauses);
        let word = |(low, high): (&str, &str)| match (has_floor, has_ceiling) {
            _ if low == high => low.to_owned(),
            (true, true) => format!("between {low} and {high}"),
            (true, false) => format!("at least {low}"),
            (false, _) => format!("at most {high}"),
        };
        let is = low.split(' ').zip(high.split(' ')).map(word).collect::<Vec<_>>().join(" ");
        let sentence = |lead: &str, value: &str| format!("{}.", [lead, value].join(" ").trim_end());
        if lead == old_lead && !was.is_empty() {
            return (format!("{lead} {is}, not {was}."), None);
        }
        let consequence = consequence(self, least).unwrap_or_default();
        (sentence(&lead, &is) + &consequence, Some(sentence(&old_lead, &was)))
    }
}

fn whole(sentence: impl Into<String>) -> Clause {
    Clause(sentence.into(), String::new())
}

fn clause(statement: &Statement, name: &str, game: &Game) -> Clause {
    let (subject, key, aspect) = (statement.subject, statement.key, statement.aspect());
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
        (Subject::Skill(_), "accuracy") => its(" has accuracy", &text.unwrap_or("100%")),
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
            whole(manner(&game[id], aspect).replace("{}", name))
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
        (Subject::Game, "sameTypeBonus") => {
            is("The damage of a skill of its user's own type is", &text.unwrap_or("100%"))
        }
        (Subject::Game, "damageRoll") => is("The damage roll is", &text.unwrap_or("always 100%")),
        (Subject::Game, "rounding") => is("Damage is rounded", &way_of(settings.rounding)),
        (Subject::Game, "lingersFirst") => {
            let side = settings.lingers_first;
            whole(format!("At a turn's end, the {side}'s lingering damage falls first"))
        }
        (Subject::Game, "playerGrace") => whole(match settings.player_grace {
            true => "A debuff on the player skips its first countdown",
            false => "A debuff on the player counts down in the turn in which it lands",
        }),
        (Subject::Game, "damageScale") => is("The constant in the damage sum is", &value),
        (Subject::Game, "advantage" | "disadvantage") => {
            let does = if aspect == "advantage" { "favours" } else { "hinders" };
            is(&format!("A terrain that {does} a creature makes its stats"), &value)
        }
        _ if aspect.split('.').any(|part| part == "says") => shown_figure(name, value),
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

/// With `{}` for the effect's name.
fn manner(effect: &Effect, aspect: &str) -> &'static str {
    match (aspect, effect.stacking, effect.countdown) {
        ("stacking", Stacking::Refresh, _) => "A second hit restarts {}, and adds no instance",
        ("stacking", Stacking::Separate, _) => {
            "Every hit adds an instance of {}, with its own count"
        }
        ("stacking", Stacking::Add, _) => {
            "A second hit adds to the count of {}, and adds no instance"
        }
        ("countdown", _, Countdown::TurnEnd) => "{} counts down at each turn's end",
        ("countdown", _, Countdown::AfterActing) => "{} counts down after its owner acts",
        ("countdown", _, Countdown::Time) => "{} counts down by the millisecond",
        ("countdown", _, Countdown::Never) => "{} never ends",
        _ if effect.compounds => "Several instances of {} multiply with each other",
        _ => "Several instances of {} count as one",
    }
}

/// What a change of the countdown comes to, which is how its author would have met it.
fn consequence(it: &Statement, new: &Game) -> Option<String> {
    let (Subject::Effect(id), "countdown") = (it.subject, it.aspect()) else { return None };
    match (it.old[id].countdown, new[id].countdown, new[id].amount) {
        (Countdown::TurnEnd, Countdown::AfterActing, turns) => Some(format!(
            " So when the enemy lands it, it covers {turns} of the player's actions, not {}.",
            turns - 1
        )),
        (_, Countdown::Never, _) => written(new, &Topic::LastTurn(id).key(new))
            .map(|last| format!(" `{last}` is never said.")),
        _ => None,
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
fn step_clauses(statement: &Statement, name: &str, new: &Game) -> Option<[Clause; 2]> {
    let (aspect, games) = (statement.aspect(), [statement.old, new]);
    let trigger = || Trigger::ALL.iter().position(|it| it.key() == aspect);
    let (topic, owner) = match (statement.subject, aspect) {
        (Subject::Skill(id), "does") => (Topic::Skill(id), name.to_owned()),
        (Subject::Item(id), "does") => (Topic::Item(id), name.to_owned()),
        (Subject::Effect(id), _) => {
            (Topic::Reaction(id, trigger()? as u8), format!("{name}'s `{aspect}`"))
        }
        _ => return None,
    };
    let [old, new] = games.map(|game| topic.deed(game).map_or(&[][..], |deed| &deed.steps));
    let changed: Vec<_> = old.iter().zip(new).filter(|(old, new)| old != new).collect();
    let verbs = match changed[..] {
        [(a, b)] if old.len() == new.len() && *a == (Step { verb: a.verb, ..*b }) => {
            Some([a.verb, b.verb])
        }
        _ => None,
    };
    let is_only_blow = old.iter().filter(|step| matches!(step.verb, Damage(_))).count() == 1;
    let quoted = |steps: Option<&str>| steps.map_or("nothing".to_owned(), |it| format!("`{it}`"));
    let does = |steps| Clause(format!("{owner} does"), quoted(steps));
    let power = |power: Fraction| Clause(format!("{name} has power"), power.to_string());
    let roll = |low, high| Clause(format!("{name} rolls"), format!("{low} to {high}"));
    let end = |end, face: u16| Clause(format!("The {end} that {name} rolls is"), face.to_string());
    Some(match (verbs, games.map(|game| written(game, statement.key))) {
        (Some([Damage(Fixed(a)), Damage(Fixed(b))]), _) if is_only_blow => [power(a), power(b)],
        (Some([Raise(stat, Between(a, b)), Raise(same, Between(c, d))]), _) if stat == same => {
            // That one end has moved says nothing of the other.
            match (a == c, b == d) {
                (true, _) => [end("most", b), end("most", d)],
                (_, true) => [end("least", a), end("least", c)],
                _ => [roll(a, b), roll(c, d)],
            }
        }
        // That steps are not done leaves open what is done in their place.
        (_, [Some(old), None]) => [does(Some(old)), whole(format!("{owner} does not do `{old}`"))],
        (_, steps) => steps.map(does),
    })
}
