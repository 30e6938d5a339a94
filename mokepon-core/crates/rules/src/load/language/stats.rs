//! The stats that a value can name, and the bounds on them and on the type chart.

use super::{Bounds, Vocabulary};
use crate::game::{AnyStat, Fraction, Stat};
use crate::limits;
use crate::text::fold;

impl Vocabulary<'_> {
    pub fn stat(&self, name: &str) -> Option<AnyStat> {
        let folded = fold(name);
        let classic = Stat::ALL.into_iter().find(|stat| stat.name() == folded);
        let own = || self.stats.names.get(name).map(AnyStat::Own);
        classic.map(AnyStat::Classic).or_else(own).or((folded == "uses").then_some(AnyStat::Uses))
    }

    pub(super) fn stat_names(&self) -> impl Iterator<Item = &str> {
        let classic = Stat::ALL.into_iter().map(|stat| -> &str { stat.name() });
        classic.chain(self.stats.all.iter().map(|stat| &*stat.name))
    }

    pub(super) fn note_reading(&self, stat: AnyStat) {
        if let AnyStat::Own(stat) = stat {
            self.seen.stats.borrow_mut().insert(stat.index());
        }
    }

    pub(super) fn bounds(&self, stat: AnyStat) -> Bounds {
        match stat {
            AnyStat::Classic(stat) => Bounds::whole(0, self.settings.stat_caps[stat]),
            AnyStat::Own(stat) => {
                Bounds::whole(self.stats.all[stat.index()].min, self.stats.all[stat.index()].max)
            }
            AnyStat::Uses => Bounds::whole(0, limits::AMOUNT),
        }
    }

    pub(super) fn multiplied_bounds(&self, stat: AnyStat) -> Bounds {
        let plain = self.bounds(stat);
        let most = f64::from(stat.most_when_multiplied());
        match self.effects.multiplied.contains(&stat) {
            true => Bounds::whole(if plain.low < 0.0 { -most } else { 0.0 }, most),
            false => plain,
        }
    }

    /// Of the chart's factor for a skill of two types against one of a foe's types, or all of them.
    pub(super) fn chart_bounds(&self, is_of_one: bool) -> Bounds {
        let factors = self.types.all.iter().flat_map(|row| &row.chart);
        let one = factors.fold(Bounds::TRUTH, |all, &(_, it)| all.or(Bounds::of(it.into())));
        let most_types = *self.seen.most_types.get_or_init(|| {
            let lists = self
                .table
                .numbered("mokepon")
                .filter_map(|(_, key)| self.table.value(&format!("{key}.type")));
            lists.map(|list| list.split(['|', ',']).count()).max().unwrap_or(1)
        });
        let entries = 2 * if is_of_one { 1 } else { most_types.min(limits::LIST) };
        let raised =
            |base: f64| std::iter::repeat_n(base, entries).product::<f64>().min(u32::MAX.into());
        // A product that does not fit is rounded to decimals.
        let is_exact = raised(one.high) * raised(one.below) < Fraction::FINEST_PRODUCT.into();
        let below = if is_exact { raised(one.below) } else { Fraction::FINEST_PRODUCT.into() };
        Bounds { low: 0.0, high: raised(one.high), below }
    }
}
