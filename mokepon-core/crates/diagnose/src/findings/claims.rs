//! Holds the search's edits to proof. One false finding does more harm than three that are missed.

use mokepon_engine::battle::Side;
use mokepon_engine::log::Topic;
use mokepon_replay::follow::Ruleset;
use mokepon_rules::game::{AnyStat, Game, Stat, Step};
use mokepon_rules::sorted::{Set, groups, sorted};
use mokepon_rules::text::fold;

use crate::rules::{
    Bearing, Case, Edit, Fit, Offer, Proof, RULED_OUT, RuleSearch, Subject, THIRD, formula, written,
};
use crate::seen::{Check, Context, Group, Kind, Seen, best_shift, checks_of, luck_of_hits};
use crate::untested::play_alike;

/// One battle to fit a cause to, and two to confirm it.
pub(crate) const FEWEST: usize = 3;
/// Once so many battles have shown what an edit mends, the others are only counted.
const PLENTY: usize = 30;
/// A figure is seldom mended by chance, but a faint or a message often is. So those need more
/// battles, mended or left right: the product of the mended ones and all that were checked.
const WITHOUT_FIGURES: usize = 60;
/// Beside failures that nothing explains, a cause needs so many battles for each of theirs.
const OUTWEIGHS: usize = 10;
/// Two edits of one skill or effect that so many battles cannot tell apart say the same.
const SAME_AFTER: usize = 10;
/// So many battles in which only one side overspends point to that side, and not to a cost.
const ONE_SIDED: usize = 6;

/// Like edits of several things, which are one cause, and what the logs have for it.
#[derive(Default)]
pub(crate) struct Claim {
    pub offers: Vec<Offer>,
    /// The battles in which its subjects come up, and those in which it mends a line.
    pool: Set<usize>,
    pub mended: Set<usize>,
    /// How many it makes likelier or less likely.
    pub swayed: usize,
    /// The kinds of check that it mends, each with the side.
    mends: Set<(Kind, Side)>,
    /// The circumstances of every check that it mends.
    shared: Option<Vec<Context>>,
    /// Whether it mends a figure of its own that a stat at its top would not explain.
    is_below_top: bool,
    /// Whether it could as well be that a skill does something else to energy, which no line shows.
    may_hide_energy: bool,
    /// Whether it puts one stat in another's place, as a slip in reading the stats would seem to.
    moves_stat: bool,
    /// The logarithm of how much likelier it makes all the battles, and those that it was not fitted to.
    luck: [f64; 2],
    /// The checks of its battles without it, if it rests on luck.
    without: Vec<Check>,
}

impl RuleSearch<'_> {
    /// Takes back every edit that the logs do not confirm. Returns the others, and what they leave.
    pub fn confirm(&mut self) -> (Vec<Claim>, Seen) {
        loop {
            let checks = self.checks();
            let seen = Seen::new(self, &checks);
            let latest = self.made.iter().filter(|it| !self.is_overridden(it)).cloned();
            let latest = sorted(latest, |offer| offer.subject);
            let alike = groups(latest.iter().map(|it| (self.likeness(it), it.clone()))).into_iter();
            let claims: Vec<_> = alike.map(|(_, it)| self.claim(it, &checks, &seen)).collect();
            // A false edit can put a true one in doubt, so those that fail by themselves go first.
            let tests: [&dyn Fn(&Claim) -> bool; 4] = [
                &|claim| self.has_evidence(claim),
                &|claim| claim.is_of_wording() || self.beats_rivals(claim, &claims),
                &|claim| claim.is_of_wording() || !claim.is_in_doubt(&seen),
                &|claim| claim.offers.iter().all(|it| self.is_bounded(it)),
            ];
            let failures = |test: &dyn Fn(&Claim) -> bool| -> Vec<Edit> {
                let failed = claims.iter().filter(|claim| !test(claim));
                failed.flat_map(|claim| &claim.offers).map(|offer| offer.edit.clone()).collect()
            };
            let failed = tests.into_iter().map(failures).find(|edits| !edits.is_empty());
            match failed {
                Some(edits) => self.take_back(&edits),
                None if latest.len() == self.made.len() => return (claims, seen),
                // Now that each step is confirmed, the whole is to be judged and told.
                None => self.made = latest,
            }
        }
    }

    fn claim(&self, offers: Vec<Offer>, checks: &[Vec<Check>], seen: &Seen) -> Claim {
        let (is_of_luck, bearing) = (offers[0].proof == Proof::Luck, offers[0].bearing);
        let pool = offers.iter().flat_map(|offer| self.pool(offer.subject)).collect();
        let mut claim = Claim { offers, pool, ..Claim::default() };
        let Some(rules) = self.builder.sketch(&self.model_without(&|it| claim.has(it))) else {
            return claim;
        };
        claim.may_hide_energy = matches!(claim.offers[0].subject, Subject::Skill(id)
            if may_hide_energy([&rules, &self.rules].map(|it| &*it.game[id].deed.steps)));
        let key = claim.offers[0].edit.key();
        let [old, new] = [&rules, &self.rules].map(|it| stats_in(&it.game, key));
        claim.moves_stat = old != new && old.len() == new.len();
        if claim.is_of_wording() && self.is_printed(&rules, key) {
            return claim;
        }
        // Only what no other fault has a hand in is evidence.
        let evidence =
            |all: &[Check]| Vec::from_iter(all.iter().filter(|it| !seen.covers(it)).cloned());
        for index in claim.pool.clone() {
            let Some((with, without)) = self.compare(index, &rules) else { continue };
            if with.cost < without.cost && claim.mended.len() >= PLENTY {
                claim.mended.insert(index);
                continue;
            }
            let is_changed =
                with.cost != without.cost || (with.distance - without.distance).abs() > 1e-9;
            let (case, is_telling) = (self.cases[index], is_changed || is_of_luck);
            let before =
                is_telling.then(|| checks_of(index, case, &Fit::new(case, &rules), &rules));
            let before = before.unwrap_or_default();
            let [now, then] =
                [if is_telling { &checks[index][..] } else { &[] }, &before].map(evidence);
            let luck = match is_of_luck && self.trusts_counts && bearing == Bearing::Aim {
                _ if is_changed => 0.0,
                true => luck_of_hits(now.iter()) - luck_of_hits(then.iter()),
                false => with.likelihood - without.likelihood,
            };
            claim.luck[0] += luck;
            claim.luck[1] += if claim.was_fitted_to(case) { 0.0 } else { luck };
            claim.swayed += usize::from(luck.abs() > 1e-9);
            let left = || now.iter().filter(|check| check.flaw().is_some());
            if with.cost >= without.cost {
                let is_new = |check: &Check| before.iter().all(|it| it.outcome != check.outcome);
                let tells = |check: &Check| !claim.is_of_wording() || check.kind == Kind::Course;
                if left().any(|check| is_new(check) && tells(check)) {
                    // A line that it makes wrong, or wrong in another way, undoes all its evidence.
                    return Claim { offers: claim.offers, ..Claim::default() };
                }
            } else {
                claim.mended.extend(claim.is_of_wording().then_some(index));
                let is_gone =
                    |it: &&Check| left().all(|left| (left.kind, left.side) != (it.kind, it.side));
                for check in then.iter().filter(|it| it.flaw().is_some()).filter(is_gone) {
                    claim.mended.insert(index);
                    claim.mends.insert((check.kind, check.side));
                    let is_own = check.topic().is_some_and(|it| claim.is_about(Context::Topic(it)));
                    claim.is_below_top |= is_own && !check.stays_low(&then);
                    claim.shared.get_or_insert(check.contexts.clone()).retain(|&it| check.has(it));
                }
            }
            claim.without.extend(then.into_iter().filter(|_| is_of_luck));
        }
        claim
    }

    /// Whether the logs have a line of a message that only `rules` say.
    fn is_printed(&self, rules: &Ruleset, key: &str) -> bool {
        let is_unsaid = |it: Topic| it.templates(&self.rules.game).is_empty();
        let phrases =
            rules.book.all().filter(|&(it, _)| is_unsaid(it) && it.key(&rules.game) == key);
        let lines = || self.cases.iter().flat_map(|case| &case.logged.lines);
        phrases.map(|(_, it)| it.outline(None)).any(|text| lines().any(|it| it.text == text))
    }

    /// Whether battles that it was not fitted to bear it out.
    fn has_evidence(&self, claim: &Claim) -> bool {
        let (first, mended) = (&claim.offers[0], claim.mended.len());
        let is_of_figures = claim.mends(Kind::Damage) || claim.mends(Kind::Figure);
        let by_lines = mended >= FEWEST
            && (claim.is_below_top || !claim.is_of_roll())
            && claim.mended.iter().any(|&index| !claim.was_fitted_to(self.cases[index]))
            && (is_of_figures || mended * claim.pool.len() >= WITHOUT_FIGURES);
        let by_luck = claim.swayed >= FEWEST && claim.luck[0] > first.price && claim.luck[1] > 0.0;
        // Where the other side would not show that it is free of a fault, it must show the fault too.
        let is_one_sided = claim.mends.len() == 1
            && (claim.is_of_roll() || first.bearing == Bearing::Energy && mended >= ONE_SIDED);
        let is_borne_out = if claim.is_of_wording() { mended > 0 } else { by_lines || by_luck };
        is_borne_out && !is_one_sided
    }

    /// Whether it beats "this works in some other way", and every other edit.
    fn beats_rivals(&self, claim: &Claim, all: &[Claim]) -> bool {
        let (first, mended, mechanism) = (&claim.offers[0], claim.mended.len(), claim.mechanism());
        // Each further edit in one mechanism makes it likelier that none of them is right.
        let alike = || all.iter().filter(|it| mechanism.is_some() && it.mechanism() == mechanism);
        let of_luck = alike().filter(|it| it.mended.len() < FEWEST).count();
        let edits = alike().count().max(1);
        let beats_other_way = match claim.counted().filter(|_| mended < FEWEST) {
            None => mended >= FEWEST * (1..=edits).sum::<usize>(),
            Some(_) if of_luck > 1 && first.bearing != Bearing::Energy => false,
            Some(kind) => {
                let other_way = best_shift(&claim.without, kind, |it| !claim.is_about(it));
                claim.luck[0] > other_way.max(first.price * edits as f64)
            }
        };
        // A battle tells far less by its luck than by a line, and no number of them makes two stats one.
        let battles = if claim.moves_stat { 0 } else { mended.max(claim.swayed / OUTWEIGHS) };
        let has_rival = |offer| self.has_rival(offer, battles);
        beats_other_way
            && !all.iter().any(|it| claim.is_patched_by(it))
            && !claim.offers.iter().all(has_rival)
    }

    fn has_rival(&self, offer: &Offer, battles: usize) -> bool {
        let is_of_one_thing =
            matches!(offer.subject, Subject::Skill(_) | Subject::Effect(_) | Subject::Item(_));
        offer.rivals.iter().any(|&(subject, ref rival)| {
            let mut model = self.model_without(&|it| it.edit == offer.edit);
            model.extend(rival.keys.clone());
            let says_the_same =
                subject == offer.subject && is_of_one_thing && battles >= SAME_AFTER;
            let pool = if subject == offer.subject { subject } else { Subject::Game };
            // In a game with one attack, its power and the constant in the sum are the same rule.
            let plays_alike = |other| play_alike([&self.rules, &other], offer.subject, self.budget);
            !says_the_same
                && self.loss_on_all(&model, pool, 2.0 * RULED_OUT) < RULED_OUT
                && !self.builder.build(&model).is_some_and(plays_alike)
        })
    }
}

/// The stats that a formula or a list of steps names.
fn stats_in(game: &Game, key: &str) -> Vec<Stat> {
    let text = formula(game, key).or(written(game, key).map(fold)).unwrap_or_default();
    Stat::ALL.into_iter().flat_map(|stat| text.matches(stat.name()).map(move |_| stat)).collect()
}

/// Whether the new steps change energy otherwise than the old, or lack an effect, which might.
fn may_hide_energy([old, new]: [&[Step]; 2]) -> bool {
    let is_of_energy = |step: &Step| step.verb.stat() == Some(AnyStat::Classic(Stat::Energy));
    let is_gone = |effect| new.iter().all(|step| step.verb.effect() != Some(effect));
    new.iter().any(|step| is_of_energy(step) && !old.contains(step))
        || old.iter().filter_map(|step| step.verb.effect()).any(is_gone)
}

impl Claim {
    pub fn is_of_wording(&self) -> bool {
        self.offers[0].bearing == Bearing::Words
    }

    pub fn has(&self, offer: &Offer) -> bool {
        self.offers.iter().any(|own| own.edit == offer.edit)
    }

    fn mends(&self, kind: Kind) -> bool {
        self.mends.iter().any(|it| it.0 == kind)
    }

    fn is_about(&self, context: Context) -> bool {
        self.offers.iter().any(|offer| context.subject() == Some(offer.subject))
    }

    /// Whether it moves an end of what a skill rolls.
    fn is_of_roll(&self) -> bool {
        let Offer { subject, number, .. } = &self.offers[0];
        *subject != Subject::Game && number.as_ref().is_some_and(|(it, _)| it.0.is_of_roll())
    }

    /// Whether it gives a skill a share that few programs would have, but that can make up for a rounding.
    fn is_of_odd_power(&self) -> bool {
        let Offer { subject, number, .. } = &self.offers[0];
        let is_round =
            |value: i64| [2_500, 1_000, THIRD].iter().any(|step| value % 10_000 % step == 0);
        matches!((subject, number), (Subject::Skill(_), Some((it, value))) if it.is_percent() && !is_round(*value))
    }

    /// Whether it and `other`, which may be itself, are what one unknown slip would need to be hidden.
    fn is_patched_by(&self, other: &Self) -> bool {
        let Offer { bearing, subject, number, edit, .. } = &other.offers[0];
        match self.offers[0].bearing {
            // With no cap, a gain is its roll.
            Bearing::Shown => edit.key().ends_with(".max"),
            _ if !self.moves_stat => false,
            _ if self.has(&other.offers[0]) => number.is_some(),
            _ => {
                other.moves_stat || (*bearing, *subject) == (Bearing::Shown, self.offers[0].subject)
            }
        }
    }

    /// The counts that it rests on, if on any.
    fn counted(&self) -> Option<Kind> {
        match self.offers[0].bearing {
            Bearing::Energy => Some(Kind::Pick),
            _ if self.mended.len() >= FEWEST => None,
            _ if self.is_of_roll() => Some(Kind::Roll),
            _ => Some(Kind::Hit),
        }
    }

    /// Whether a fault in some kind of check would take away from its evidence.
    fn rests_on(&self, kind: Kind) -> bool {
        match kind {
            _ if self.counted() == Some(kind) => true,
            Kind::Energy | Kind::Pick if self.may_hide_energy => true,
            Kind::Hit | Kind::Figure if self.moves_stat => true,
            // A stat that is nearer its top than the rules say also hides a roll.
            Kind::Damage => self.mends(kind) || self.is_of_roll(),
            // Damage that comes out right is proof enough, whatever follows.
            _ if self.mends(Kind::Damage) => false,
            // A wider roll makes any figure lawful, and then its faces come up unevenly.
            Kind::Roll => self.mends(Kind::Figure),
            _ => self.mends(kind) || kind == Kind::Energy && self.counted() == Some(Kind::Pick),
        }
    }

    /// Whether something that is left unexplained could as well be behind what it explains: a fault
    /// in the same place, or one that is tied to no place and is of a kind that it rests on.
    fn is_in_doubt(&self, seen: &Seen) -> bool {
        let casts_doubt = |group: &Group| {
            let shares_part = self.shared.iter().flatten().any(|&it| Some(it) == group.part);
            let is_outweighed =
                self.counted().is_none() && self.mended.len() >= OUTWEIGHS * group.battles().len();
            let is_makeshift = group.kind == Kind::Damage && self.is_of_odd_power();
            // The clock sets when every effect acts and ends.
            let sets_its_time = self.offers[0].edit.key() == "battle.clock"
                && matches!(group.context.subject(), Some(Subject::Effect(_)));
            match self.is_about(group.context) || shares_part || is_makeshift || sets_its_time {
                true => group.kind <= Kind::Roll || self.rests_on(group.kind),
                false => group.part.is_none() && self.rests_on(group.kind) && !is_outweighed,
            }
        };
        // The stats set the chance of a hit, and how much of a roll takes effect and is shown.
        let rests_on_stats = self.rests_on(Kind::Hit)
            || self.is_of_roll()
            || self.offers[0].bearing == Bearing::Shown;
        seen.groups.iter().any(casts_doubt)
            || rests_on_stats && (seen.doubts_stats() || seen.blames_stats())
    }

    fn was_fitted_to(&self, case: &Case) -> bool {
        self.offers.iter().all(|offer| offer.fitted_to.contains(&case.place()))
    }

    /// What its edits share with others that could make up for them. Figures are seen one by one.
    fn mechanism(&self) -> Option<(Bearing, Option<Subject>)> {
        let Offer { bearing, subject, .. } = self.offers[0];
        match (bearing, subject) {
            (Bearing::Shown | Bearing::Words, _) | (Bearing::Aim, Subject::Game) => None,
            (_, Subject::Effect(_)) if self.mends(Kind::Figure) && !self.mends(Kind::Damage) => {
                None
            }
            (_, Subject::Effect(_)) => Some((Bearing::Play, Some(subject))),
            (Bearing::Energy | Bearing::Aim | Bearing::Order, _) | (_, Subject::Creature(_)) => {
                Some((bearing, None))
            }
            _ => None,
        }
    }
}
