//! How each variable moves each creature's win rate, found by turning it a little.

use std::collections::BTreeMap;

use super::measurer::{Measurer, Purpose};
use super::request::TuneError;
use super::variable::Variable;

/// The sizes of a turn, in a variable's scale. Each is for where the one before showed nothing.
const TURNS: [f64; 3] = [0.15, 0.5, 1.5];
/// The standard error of a probe.
const NOISE: f64 = 0.005;

/// By the creature and then the variable: the win rate gained by a turn of the variable's whole scale.
pub(super) type Slopes = Vec<Vec<f64>>;

/// The variables that one measurement can probe together: one field of all the creatures, or one rule.
pub(super) fn probes(variables: &[Variable]) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<&str, Vec<usize>>::new();
    for (at, variable) in
        variables.iter().enumerate().filter(|(_, it)| it.range.start() < it.range.end())
    {
        groups
            .entry(variable.owner().map_or(&variable.key, |_| variable.parameter.field()))
            .or_default()
            .push(at);
    }
    groups.into_values().collect()
}

pub(super) fn measure(
    measurer: &Measurer,
    variables: &[Variable],
    values: &[i64],
) -> Result<Slopes, TuneError> {
    let battles = measurer.battles_for(NOISE);
    let base = measurer.read(values, battles, Purpose::Probe)?.wins;
    let mut slopes = vec![vec![0.0; variables.len()]; base.len()];
    for group in probes(variables) {
        // Creatures go up and down in turn, so that the field as a whole stays as it is. One
        // that is at the end of its range stays there, for the others to stand out against.
        let turned_from = |first: i64, size: f64| {
            let mut turned = values.to_vec();
            for (&at, way) in group.iter().zip([first, -first].into_iter().cycle()) {
                let by = ((size * variables[at].scale(values[at])).round() as i64).max(1);
                turned[at] = variables[at].allowed(values[at] + way * by);
            }
            turned
        };
        let reach = |turned: &Vec<i64>| {
            turned.iter().zip(values).map(|(to, &from)| to.abs_diff(from)).sum::<u64>()
        };
        let ways = TURNS.map(|size| [-1, 1].map(|first| turned_from(first, size)));
        let ways = ways.map(|[a, b]| if reach(&a) > reach(&b) { [a, b] } else { [b, a] });
        // One way may only strengthen those who always win already.
        let all = [0, 1].into_iter().flat_map(|way| ways.iter().map(move |both| &both[way]));
        for turned in all.filter(|turned| reach(turned) > 0) {
            let wins = measurer.read(turned, battles, Purpose::Probe)?.wins;
            let gains: Vec<f64> =
                wins.iter().zip(&base).map(|(now, was)| now.value - was.value).collect();
            let turns: Vec<_> = group
                .iter()
                .map(|&at| (at, (turned[at] - values[at]) as f64 / variables[at].scale(values[at])))
                .collect();
            let probe = Probe { variables, turns, gains, noise: measurer.noise(battles) };
            let is_rule = variables[group[0]].owner().is_none();
            let has_slope =
                if is_rule { probe.of_rule(&mut slopes) } else { probe.of_field(&mut slopes) };
            if has_slope {
                break;
            }
        }
    }
    Ok(slopes)
}

struct Probe<'a> {
    variables: &'a [Variable],
    /// Each variable that was turned, and how far in its scale.
    turns: Vec<(usize, f64)>,
    /// By creature.
    gains: Vec<f64>,
    noise: f64,
}

// Each of these says whether it found more than noise.
impl Probe<'_> {
    fn of_rule(&self, slopes: &mut Slopes) -> bool {
        let (at, turn) = self.turns[0];
        let stands_out = |gain: f64| gain.abs() > 2.5 * self.noise;
        for (row, &gain) in slopes.iter_mut().zip(&self.gains).filter(|it| stands_out(*it.1)) {
            row[at] = gain / turn;
        }
        self.gains.iter().copied().any(stands_out)
    }

    /// What a creature gains, the others lose in equal parts.
    fn of_field(&self, slopes: &mut Slopes) -> bool {
        let rivals = (self.gains.len().max(2) - 1) as f64;
        let total: f64 = self.turns.iter().map(|&(_, turn)| turn).sum();
        let seen = self.turns.iter().filter_map(|&(at, turn)| {
            let owner = self.variables[at].owner()?.index();
            Some((at, owner, turn - (total - turn) / rivals))
        });
        let weight: f64 = seen.clone().map(|(.., lead)| lead * lead).sum();
        let usual =
            seen.clone().map(|(_, owner, lead)| lead * self.gains[owner]).sum::<f64>() / weight;
        if weight == 0.0 || usual.abs() * weight.sqrt() <= 2.5 * self.noise {
            return false;
        }
        for (at, owner, lead) in seen {
            // One creature's own figure is noisy, so it only shades the field's.
            let ratio = if lead == 0.0 { 1.0 } else { self.gains[owner] / lead / usual };
            let slope = usual * (0.5 + 0.5 * ratio.clamp(0.0, 3.0));
            for (creature, row) in slopes.iter_mut().enumerate() {
                row[at] = if creature == owner { slope } else { -slope / rivals };
            }
        }
        true
    }
}
