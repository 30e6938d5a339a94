//! A group of checks in words. They say what the log has and what the rules give, and never why.

use mokepon_engine::battle::Side;
use mokepon_engine::log::{Thing, Topic};
use mokepon_replay::Count;
use mokepon_rules::game::{Fraction, Game};
use mokepon_rules::prose::{counted, grouped, listed};
use mokepon_rules::sorted::Set;

use super::context::{Choice, Whose};
use super::counts::count_of;
use super::{Check, Context, Flaw, Group, Kind};

/// So many battles in which only one side fails are no coincidence.
const ONE_SIDED: usize = 8;
/// More skills than this are not named one by one.
const MOST_NAMED: usize = 3;

impl Group {
    /// The part of the game that it points to, or else what was checked.
    pub fn cause(&self, game: &Game) -> String {
        let plain = match (self.part.unwrap_or(self.context), self.kind, self.checks[0].flaw()) {
            (.., Some(Flaw::Course(breach))) => breach.cause,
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
        let flaws: Vec<&Flaw> = self.checks.iter().filter_map(Check::flaw).collect();
        let [count, among] = [flaws.len(), self.among].map(|it| grouped(it as u64));
        let times = |count: usize| format!("({})", counted(count as u64, "time"));
        let lead = match flaws.first() {
            None => return self.of_count(game),
            Some(Flaw::Course(it)) => return format!("{} {}.", it.sentence, times(flaws.len())),
            Some(Flaw::Figure(..)) => {
                let what = match self.kind {
                    Kind::Damage => "Damage".to_owned(),
                    _ => format!("The figure of {}", self.named(game)),
                };
                format!("{what} {} ({count} of {among} figures that were checked)", how_off(&flaws))
            }
            Some(Flaw::Faint(_)) => {
                let ways = [(true, "soon"), (false, "late")].map(|(is_soon, way)| {
                    let count = flaws.iter().filter(|&&it| *it == Flaw::Faint(is_soon)).count();
                    (count > 0).then(|| format!("too {way} {}", times(count)))
                });
                let ways = listed(ways.into_iter().flatten());
                format!("By the hp that the rules leave it, a fighter faints {ways}")
            }
            Some(Flaw::Energy(_)) => {
                let skills = game.skills().filter(|&id| flaws.contains(&&Flaw::Energy(Some(id))));
                let names: Set<_> = skills.map(|id| game[id].name.clone()).collect();
                let what = match names.len() {
                    0 => "passes although it has the energy for a skill".to_owned(),
                    1..=MOST_NAMED => format!("uses {} without the energy for it", listed(names)),
                    _ => "uses skills without the energy for them".to_owned(),
                };
                format!("By the rules' count, a fighter {what} {}", times(flaws.len()))
            }
        };
        let is_named = self.kind == Kind::Figure && matches!(self.context, Context::Topic(_));
        let mut shared = Vec::from_iter((!is_named).then_some(self.context));
        let tells_of_side = self.battles().len() >= ONE_SIDED && !self.context.names_side();
        let sides = Side::BOTH.into_iter().filter(|_| tells_of_side).map(Context::Side);
        let more = sides.chain((self.kind == Kind::Faint).then_some(Context::Unseen));
        shared.extend(more.filter(|&it| self.checks.iter().all(|check| check.has(it))));
        match listed(shared.into_iter().filter_map(|it| it.clause(game, self.kind))) {
            clauses if clauses.is_empty() => format!("{lead}."),
            clauses => format!("{lead}. Each time, {clauses}."),
        }
    }

    /// The skills, items and messages that it checks, in words.
    fn named(&self, game: &Game) -> String {
        let name = |topic: Topic| match topic.thing() {
            Some(Thing::Skill(id)) if self.kind == Kind::Hit => {
                let own = game[id].accuracy.fixed().filter(|&it| it != Fraction::ONE);
                let own = own.map(|it| format!(" (accuracy {})", it.percent()));
                game[id].name.clone() + &own.unwrap_or_default()
            }
            Some(thing) => thing.name(game).into_owned(),
            None => format!("`{}`", topic.key(game)),
        };
        listed(Set::from_iter(self.topics().into_iter().map(name)))
    }

    fn of_count(&self, game: &Game) -> String {
        let Count { trials, observed, expected, .. } = count_of(&self.checks);
        let [all, due] = [trials, expected].map(|it| grouped(it.round() as u64));
        let (times, skills) = (counted(observed as u64, "time"), self.named(game));
        let tally = format!("{times} of {all}, where the rules give about {due}");
        let when = self.context.clause(game, self.kind);
        let [when, comma] =
            when.map_or_else(Default::default, |it| [format!(" when {it}"), ",".into()]);
        match self.context {
            Context::Face(face) => format!("A roll of {face} comes up for {skills} {tally}."),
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
            _ if observed == trials => format!("{skills} never missed{when}: they hit {tally}."),
            _ if skills.contains("(accuracy") => format!("{skills} hit {tally}{when}."),
            _ => format!("Skills hit {tally}{comma}{when}."),
        }
    }
}

impl Context {
    fn names_side(self) -> bool {
        match self {
            Self::Since(whose, _) | Self::Under(whose, _) | Self::After(whose, _) => {
                matches!(whose, Whose::OwnAs(_))
            }
            _ => matches!(self, Self::Side(_)),
        }
    }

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
            Self::Surer(true) => "the user was more accurate than the target".to_owned(),
            Self::Surer(false) => "the user was no more accurate than the target".to_owned(),
            Self::Likely(true) => "the rules gave at least an even chance".to_owned(),
            Self::Likely(false) => "the rules gave less than an even chance".to_owned(),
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
            Self::Any | Self::ByStats | Self::Topic(_) | Self::Choice(..) | Self::Face(_) => {
                return None;
            }
        })
    }
}

/// What is true of every one of some wrong figures.
fn how_off(flaws: &[&Flaw]) -> String {
    let pair =
        |flaw| if let &Flaw::Figure(due, found) = flaw { Some((due, found + 0.0)) } else { None };
    let pairs: Vec<(f64, f64)> = flaws.iter().copied().filter_map(pair).collect();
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
