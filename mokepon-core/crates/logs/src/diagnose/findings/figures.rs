//! Groups the wrong figures that no edit explains by what they share, and says how they are off.

use std::collections::BTreeSet;

use mokepon_engine::battle::{Action, Event, Side};
use mokepon_engine::first_best;
use mokepon_engine::log::{Saying, Thing, Topic};
use mokepon_rules::game::{Affinity, EffectId, Fraction, Game, Hole, Message, Modifier};

use super::residue::{Breach, Places};
use crate::diagnose::rules::Fit;
use crate::replay::follow::{Cursor, Off, Ruleset};
use crate::replay::phrase::figure;

/// A figure that a log shows, right or wrong.
struct Shown {
    battle: usize,
    traits: BTreeSet<Context>,
    wrong: Option<Wrong>,
}

#[derive(Clone, Copy)]
struct Wrong {
    at: Cursor,
    expected: f64,
    found: f64,
}

/// Something that figures can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Context {
    Damage,
    /// Damage that this side deals.
    Of(Side),
    Topic(Topic),
    /// Damage that a fighter deals, or takes, once this effect has landed on it.
    DealtAfter(EffectId),
    TakenAfter(EffectId),
    /// Damage in a battle on ground that favours, or else hinders, a fighter.
    Ground(bool),
}

fn shown(fits: &[Fit], rules: &Ruleset) -> Vec<Shown> {
    let (game, mut all) = (&rules.game, Vec::new());
    for (battle, fit) in fits.iter().enumerate() {
        let mut landed = BTreeSet::new();
        for passage in &fit.history {
            let now = &passage.moment.battle;
            let ground = Side::BOTH.map(|side| game.affinity(now.creatures()[side], now.terrain()));
            Saying::each(game, &passage.moment.events, |_, saying| {
                let wrong = passage.departures.iter().find_map(|departure| match departure.off {
                    Off::Figure { saying: own, hole, found, .. }
                        if (own.topic, own.subject) == (saying.topic, saying.subject) =>
                    {
                        Some(Wrong { at: departure.at, expected: figure(hole, &own), found })
                    }
                    _ => None,
                });
                let holes =
                    || rules.book.phrases(&saying).iter().flat_map(|phrase| phrase.numbers());
                let is_damage = matches!(saying.topic, Topic::Skill(id) if game[id].is_attack)
                    && holes().any(|hole| hole != Hole::Turns);
                let mut traits = BTreeSet::from([Context::Topic(saying.topic)]);
                if is_damage {
                    traits.extend([Context::Damage, Context::Of(saying.subject)]);
                    let uneven = ground.iter().filter(|&&it| it != Affinity::Neutral);
                    traits.extend(uneven.map(|&it| Context::Ground(it == Affinity::Advantage)));
                    traits.extend(landed.iter().map(|&(side, effect)| {
                        match side == saying.subject {
                            true => Context::DealtAfter(effect),
                            false => Context::TakenAfter(effect),
                        }
                    }));
                }
                all.extend(holes().next().map(|_| Shown { battle, traits, wrong }));
            });
            if let Some((left, Action::Switch(_))) = passage.moment.action() {
                landed.retain(|&(side, _)| side != left);
            }
            landed.extend(passage.moment.events.iter().filter_map(|event| match *event {
                Event::EffectApplied { side, effect, .. } => Some((side, effect)),
                _ => None,
            }));
        }
    }
    all
}

/// The trait that holds the most wrong figures most purely makes a group, and so on with the rest.
pub(super) fn groups(fits: &[Fit], rules: &Ruleset) -> Vec<(Breach, Places)> {
    let (game, mut left, mut groups) = (&rules.game, shown(fits, rules), Vec::new());
    loop {
        let wrong = left.iter().filter(|it| it.wrong.is_some());
        let traits: BTreeSet<Context> = wrong.flat_map(|it| &it.traits).copied().collect();
        let count = |shared: Context| {
            let having = left.iter().filter(|it| it.traits.contains(&shared));
            (having.clone().filter(|it| it.wrong.is_some()).count(), having.count())
        };
        let merit = |(wrong, all): (usize, usize)| (wrong * wrong) as f64 / (all + 1) as f64;
        let merits = traits.into_iter().map(|it| (it, merit(count(it))));
        let Some(shared) = first_best(merits) else { return groups };
        let (wrong, all) = count(shared);
        let members = left.extract_if(.., |it| it.wrong.is_some() && it.traits.contains(&shared));
        let (places, wrongs): (Places, Vec<Wrong>) =
            members.filter_map(|it| Some(((it.battle, it.wrong?.at), it.wrong?))).unzip();
        let (what, cause) = shared.describe(game);
        let (how, rule) =
            shared.shrinking(game, &wrongs).unwrap_or_else(|| (how_off(&wrongs), None));
        let summary = format!("{what} {how} ({wrong} of {all} such figures are wrong).");
        groups.push((Breach(cause, summary, rule), places));
    }
}

impl Context {
    fn describe(self, game: &Game) -> (String, String) {
        match self {
            Self::Damage => ("Damage".to_owned(), "damage".to_owned()),
            Self::Of(side) => (format!("The {side}'s damage"), format!("{side}'s damage")),
            Self::DealtAfter(id) => (
                format!("Once {} has landed on a fighter, its damage", game[id].name),
                format!("{}: damage dealt", game[id].name),
            ),
            Self::TakenAfter(id) => (
                format!("Once {} has landed on a fighter, the damage to it", game[id].name),
                format!("{}: damage taken", game[id].name),
            ),
            Self::Ground(favours) => {
                let does = if favours { "favours" } else { "hinders" };
                (format!("Where the terrain {does} a fighter, damage"), "terrain".to_owned())
            }
            Self::Topic(Topic::Message(Message::AfterAction)) => {
                ("The hp that is shown".to_owned(), "hp shown".to_owned())
            }
            Self::Topic(topic) => {
                let name = name_of(game, topic, topic.thing());
                (format!("The figure of {name}"), format!("{name}: figure"))
            }
        }
    }

    /// Figures that are an effect's factor applied too often.
    fn shrinking(self, game: &Game, wrongs: &[Wrong]) -> Option<(String, Option<String>)> {
        let (Self::DealtAfter(id) | Self::TakenAfter(id)) = self else { return None };
        let factor = game[id].modifiers.iter().find_map(|modifier| match *modifier {
            Modifier::DamageDealt(factor) | Modifier::DamageTaken(factor) => Some(factor),
            _ => None,
        });
        let factor = factor.filter(|&factor| factor != Fraction::ZERO)?;
        let times =
            |wrong: &Wrong| (1..40).find(|&times| is_scaled(wrong, factor.to_f64().powi(times)));
        let times: Vec<i32> = wrongs.iter().filter_map(times).collect();
        let (name, most) = (&game[id].name, *times.iter().max()?);
        (most > 1 && 4 * times.len() >= 3 * wrongs.len()).then(|| {
            let how = format!("is multiplied by {factor} again and again as the turns end, up to {most} times too often, and does not come back when {name} ends");
            (how, Some(format!("{name} multiplies damage by {factor} once, and only while it lasts.")))
        })
    }
}

/// What a message is about, or else its key.
pub(super) fn name_of(game: &Game, topic: Topic, thing: Option<Thing>) -> String {
    thing.map_or_else(|| format!("`{}`", topic.key(game)), |thing| thing.name(game).into_owned())
}

/// Whether the log's figure is the rules' times `factor`, given that both were rounded.
fn is_scaled(wrong: &Wrong, factor: f64) -> bool {
    (wrong.expected * factor - 1.0..(wrong.expected + 1.0) * factor + 0.5).contains(&wrong.found)
}

fn how_off(wrongs: &[Wrong]) -> String {
    let mostly = |holds: &dyn Fn(&Wrong) -> bool| {
        10 * wrongs.iter().filter(|wrong| holds(wrong)).count() >= 9 * wrongs.len()
    };
    let largest =
        wrongs.iter().max_by(|a, b| a.expected.total_cmp(&b.expected)).unwrap_or(&wrongs[0]);
    let gap = largest.found - largest.expected;
    let ratio = (20.0 * (largest.found + 0.5) / (largest.expected + 0.5)).round() / 20.0;
    let is_varied = wrongs.iter().any(|wrong| wrong.expected != largest.expected);
    let (direction, found) = (if gap > 0.0 { "higher" } else { "lower" }, largest.found);
    let has_ratio = is_varied && wrongs.len() > 2 && largest.expected > 10.0;
    if mostly(&|wrong| wrong.found.fract() != 0.0 && wrong.found.floor() == wrong.expected) {
        "is not rounded to a whole number".to_owned()
    } else if !is_varied && mostly(&|wrong| wrong.found == found) {
        format!("is {found} where the rules give {}", largest.expected)
    } else if mostly(&|wrong| wrong.found == found) {
        format!("is {found}, whatever the rules give")
    } else if mostly(&|wrong| wrong.found - wrong.expected == gap) {
        format!("is {} {direction} than the rules give", gap.abs())
    } else if has_ratio && mostly(&|wrong| is_scaled(wrong, ratio)) {
        format!("is {ratio} times what the rules give")
    } else if mostly(&|wrong| (wrong.found > wrong.expected) == (gap > 0.0)) {
        format!("is {direction} than the rules give")
    } else {
        "is now higher and now lower than the rules give".to_owned()
    }
}
