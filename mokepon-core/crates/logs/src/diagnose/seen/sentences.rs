//! A group of checks in words. They say what the log has and what the rules give, and never why.

use std::collections::BTreeSet;

use mokepon_engine::battle::Side;
use mokepon_rules::game::{Fraction, Game};
use mokepon_rules::prose::{counted, grouped, listed};

use super::checks::{Check, Flaw, Kind};
use super::context::{Choice, Context, Whose};
use super::counts::Count;
use super::groups::Group;
use crate::diagnose::rules::Subject;

/// So many battles in which only one side fails are no coincidence.
const ONE_SIDED: usize = 8;
/// More skills than this are not named one by one.
const MOST_NAMED: usize = 3;

impl Group {
    /// The part of the game that it points to, or else what was checked.
    pub fn cause(&self, game: &Game) -> String {
        let plain = match (self.part.unwrap_or(self.context), self.kind, self.checks[0].flaw()) {
            (.., Some(Flaw::Course(breach))) => &breach.cause,
            (Context::Ground(_), ..) => "terrain",
            (Context::Boosted, ..) => "changed stats",
            (Context::Choice(_, true), ..) => "enemy's choices",
            (_, Kind::Pick, _) => "enemy's energy or choices",
            (_, Kind::Damage, _) => "damage",
            (_, Kind::Faint, _) => "time of a faint",
            (_, Kind::Energy, _) => "energy",
            (_, Kind::Roll, _) => "rolls",
            (_, Kind::Hit, _) => "hit chance",
            (_, Kind::Figure | Kind::Course, _) => "figure in a message",
        };
        self.part.and_then(Context::subject).map_or(plain.to_owned(), |it| it.name(game))
    }

    pub fn summary(&self, game: &Game) -> String {
        let (flaws, among) =
            (|| self.checks.iter().filter_map(Check::flaw), grouped(self.among as u64));
        let (count, times) =
            (grouped(self.checks.len() as u64), counted(self.checks.len() as u64, "time"));
        let lead = match (self.kind, flaws().next()) {
            (_, None) => return self.of_count(game),
            (_, Some(Flaw::Course(breach))) => return format!("{} ({times}).", breach.sentence),
            (Kind::Damage, _) => {
                format!(
                    "Damage {} ({count} of {among} figures that were checked)",
                    how_off(flaws())
                )
            }
            (_, Some(Flaw::Figure { .. })) => {
                let named = self.named(game, |it| matches!(it, Context::Topic(_)));
                format!(
                    "The figure of {} {} ({count} of {among} figures that were checked)",
                    listed(named),
                    how_off(flaws())
                )
            }
            (_, Some(Flaw::Faint { .. })) => {
                let early =
                    flaws().filter(|it| matches!(it, Flaw::Faint { is_early: true })).count();
                let ways = [(early, "soon"), (self.checks.len() - early, "late")];
                let ways = ways
                    .iter()
                    .filter(|it| it.0 > 0)
                    .map(|&(count, way)| format!("too {way} ({})", counted(count as u64, "time")));
                format!("By the hp that the rules leave it, a fighter faints {}", listed(ways))
            }
            (_, Some(Flaw::Energy(_))) => {
                let skills = flaws()
                    .filter_map(|it| if let Flaw::Energy(skill) = it { *skill } else { None });
                let names = BTreeSet::from_iter(skills.map(|id| &*game[id].name));
                let what = match names.len() {
                    0 => "passes although it has the energy for a skill".to_owned(),
                    1..=MOST_NAMED => format!("uses {} without the energy for it", listed(names)),
                    _ => "uses skills without the energy for them".to_owned(),
                };
                format!("By the rules' count, a fighter {what} ({times})")
            }
        };
        let is_named = self.kind == Kind::Figure && matches!(self.context, Context::Topic(_));
        let mut shared = Vec::from_iter((!is_named).then_some(self.context));
        let is_shared = |it: &Context| self.checks.iter().all(|check| check.contexts.contains(it));
        let names_side = matches!(
            self.context,
            Context::Since(Whose::OwnAs(_), _)
                | Context::Under(Whose::OwnAs(_), _)
                | Context::After(Whose::OwnAs(_), _)
        );
        let sides = Side::BOTH.map(Context::Side).into_iter();
        shared.extend(
            sides.filter(|_| self.battles().len() >= ONE_SIDED && !names_side).filter(is_shared),
        );
        shared.extend(
            [Context::Unseen].into_iter().filter(|_| self.kind == Kind::Faint).filter(is_shared),
        );
        shared.dedup();
        match Vec::from_iter(shared.into_iter().filter_map(|it| it.clause(game, self.kind))) {
            clauses if clauses.is_empty() => format!("{lead}."),
            clauses => format!("{lead}. Each time, {}.", listed(clauses)),
        }
    }

    /// What some contexts of its checks are about.
    fn named(&self, game: &Game, counts: impl Fn(&Context) -> bool) -> BTreeSet<String> {
        let name = |context: &Context| match (*context, context.subject()) {
            (_, Some(Subject::Skill(id))) if self.kind == Kind::Hit => {
                let own = game[id].accuracy.fixed().filter(|&it| it != Fraction::ONE);
                game[id].name.clone()
                    + &own.map_or_else(String::new, |it| format!(" (accuracy {})", it.percent()))
            }
            (_, Some(subject)) => subject.name(game),
            (Context::Topic(topic), None) => format!("`{}`", topic.key(game)),
            _ => String::new(),
        };
        self.checks
            .iter()
            .flat_map(|check| &check.contexts)
            .filter(|it| counts(it))
            .map(name)
            .collect()
    }

    fn of_count(&self, game: &Game) -> String {
        let Count { trials, observed, expected } = Count::of(&self.checks);
        let [all, due] = [trials, expected].map(|it| grouped(it.round() as u64));
        let tally = format!(
            "{} of {all}, where the rules give about {due}",
            counted(observed as u64, "time")
        );
        let skills = || listed(self.named(game, |it| matches!(it, Context::Topic(_))));
        match self.context {
            Context::Face(face) => format!("A roll of {face} comes up for {} {tally}.", skills()),
            Context::Choice(choice, is_fresh) => {
                let what = match choice {
                    Choice::Skill(id) => game[id].name.clone(),
                    Choice::Place(place) => format!("number {} of its usable skills", place + 1),
                    Choice::Last => "the last of its usable skills".to_owned(),
                    Choice::AllItHas => "a skill that takes all its energy".to_owned(),
                };
                match is_fresh {
                    true => format!(
                        "The enemy does not pick evenly. Before it has spent any energy, it picks {what} {tally}."
                    ),
                    false => format!(
                        "Once the enemy has spent energy, it picks {what} {tally}. It can afford other skills than the rules say, or does not pick evenly."
                    ),
                }
            }
            context => {
                let when = context
                    .clause(game, self.kind)
                    .map_or_else(String::new, |it| format!(" when {it}"));
                match observed == trials {
                    true => format!("{} never missed{when}: they hit {tally}.", skills()),
                    false if skills().contains("(accuracy") => {
                        format!("{} hit {tally}{when}.", skills())
                    }
                    false => format!(
                        "Skills hit {tally}{}.",
                        if when.is_empty() { when } else { format!(",{when}") }
                    ),
                }
            }
        }
    }
}

impl Context {
    fn clause(self, game: &Game, kind: Kind) -> Option<String> {
        let name = self.subject().map(|it| it.name(game)).unwrap_or_default();
        let [own, foe] = match kind {
            Kind::Damage | Kind::Hit => ["the attacker", "the target"],
            Kind::Figure => ["the user", "its foe"],
            _ => ["the fighter", "its foe"],
        };
        let who = |whose| match whose {
            Whose::Either => "one of the fighters".to_owned(),
            Whose::Own => own.to_owned(),
            Whose::Foe => foe.to_owned(),
            Whose::OwnAs(side) => format!("{own}, the {side}'s,"),
        };
        Some(match self {
            Self::Side(side) => format!("{own} was the {side}'s"),
            Self::Topic(_) if !name.is_empty() => format!("it was that of {name}"),
            Self::Surer(is) => {
                format!("the user was {}more accurate than the target", if is { "" } else { "no " })
            }
            Self::Likely(is) => format!(
                "the rules gave {} an even chance",
                if is { "at least" } else { "less than" }
            ),
            Self::Unseen => "it had taken damage that the log does not show".to_owned(),
            Self::Overfilled => "it had regained energy while at or near its most".to_owned(),
            Self::Missed => "it had missed before".to_owned(),
            Self::Ground(None) => "the terrain favoured or hindered a fighter".to_owned(),
            Self::Ground(Some(side)) => format!("the terrain favoured or hindered the {side}"),
            Self::Since(whose, _) => format!("{} had been given {name}", who(whose)),
            Self::Under(whose, _) => format!("{} was under {name} by the rules", who(whose)),
            Self::Boosted => "a stat had been raised or lowered".to_owned(),
            Self::After(whose, _) => format!("{} had used {name}", who(whose)),
            Self::Creature(_) => format!("{name} was fighting"),
            Self::Any | Self::Topic(_) | Self::Choice(..) | Self::Face(_) => return None,
        })
    }
}

/// What is true of every one of some wrong figures.
fn how_off<'f>(flaws: impl Iterator<Item = &'f Flaw>) -> String {
    let pair = |flaw: &Flaw| {
        if let &Flaw::Figure { expected, found } = flaw {
            Some((expected, found + 0.0))
        } else {
            None
        }
    };
    let pairs: Vec<(f64, f64)> = flaws.filter_map(pair).collect();
    let all =
        |holds: &dyn Fn(f64, f64) -> bool| pairs.iter().all(|&(due, found)| holds(due, found));
    let (most, its) = pairs.iter().copied().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let (gap, ratio) = (its - most, (20.0 * (its + 0.5) / (most + 0.5)).round() / 20.0);
    let direction = if gap > 0.0 { "higher" } else { "lower" };
    // Both figures were rounded, so small ones show no ratio.
    let is_scaled =
        |due: f64, found: f64| (due * ratio - 1.0..(due + 1.0) * ratio + 0.5).contains(&found);
    match () {
        _ if all(&|due, found| found.fract() != 0.0 && found.floor() == due) => {
            "is not rounded to a whole number".to_owned()
        }
        _ if all(&|due, found| (due, found) == (most, its)) => {
            format!("is {its}, which the rules do not give there")
        }
        _ if all(&|_, found| found == its) => {
            format!("is {its} where the rules give other figures")
        }
        _ if all(&|due, found| found - due == gap) => {
            format!("is {} {direction} than the rules give", gap.abs())
        }
        _ if ratio != 1.0 && most >= 10.0 && all(&is_scaled) => {
            format!("is about {ratio} times what the rules give")
        }
        _ if all(&|due, found| (found > due) == (gap > 0.0)) => {
            format!("is {direction} than the rules give")
        }
        _ => "is sometimes higher and sometimes lower than the rules give".to_owned(),
    }
}
