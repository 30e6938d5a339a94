use super::{CreatureId, Fraction, Game, SkillId, TypeId};

/// A type of creature and of skill, such as FIRE.
#[derive(Clone, Debug)]
pub struct CreatureType {
    /// Its name.
    pub name: String,
    /// Its row of the type chart, where that is not 100%.
    pub(crate) chart: Vec<(TypeId, Fraction)>,
}

impl CreatureType {
    /// What the type chart multiplies its skills' damage by, on a foe of the other type.
    #[inline]
    pub fn against(&self, other: TypeId) -> Fraction {
        self.chart.iter().find(|&&(of, _)| of == other).map_or(Fraction::ONE, |&(_, by)| by)
    }
}

impl Game {
    /// Whether any type is strong or weak against another.
    pub fn has_chart(&self) -> bool {
        self.types.all.iter().any(|it| !it.chart.is_empty())
    }

    #[doc(hidden)]
    pub fn has_typed_skills(&self) -> bool {
        self.skills().any(|skill| !self[skill].types.is_empty())
    }

    /// The factors that a program might have in its chart: the common ones, and this chart's own.
    #[doc(hidden)]
    pub fn usual_factors(&self) -> Vec<Fraction> {
        let mut factors = Vec::from([100, 200, 50, 0].map(Fraction::percents));
        for &(_, factor) in self.types.all.iter().flat_map(|row| &row.chart) {
            factors.extend((factors.len() < 12 && !factors.contains(&factor)).then_some(factor));
        }
        factors
    }

    /// A creature's types, such as `FIRE/ICE`.
    pub fn type_names(&self, creature: CreatureId) -> String {
        let names: Vec<&str> = self[creature].types.iter().map(|&id| &*self[id].name).collect();
        names.join("/")
    }

    /// What the type chart multiplies a skill's damage by, for all of the foe's types together.
    #[inline]
    pub fn effectiveness(&self, skill: SkillId, foe: CreatureId) -> Fraction {
        self.chart(&self[skill].types, &self[foe].types)
    }

    /// The product of the type chart's entries in these rows and columns.
    #[inline]
    #[doc(hidden)]
    pub fn chart(&self, rows: &[TypeId], columns: &[TypeId]) -> Fraction {
        match (rows, columns) {
            ([], _) => Fraction::ONE,
            (&[row], &[column]) => self[row].against(column),
            (&[row], _) => Fraction::product(columns.iter().map(|&it| self[row].against(it))),
            _ => Fraction::product(
                rows.iter().flat_map(|&row| columns.iter().map(move |&it| self[row].against(it))),
            ),
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn shares_type(&self, skill: SkillId, user: CreatureId) -> bool {
        self[skill].types.iter().any(|own| self[user].types.contains(own))
    }

    /// What multiplies a skill's damage because its user has its type.
    #[inline]
    pub fn same_type_bonus(&self, skill: SkillId, user: CreatureId) -> Fraction {
        let shares = self.shares_type(skill, user);
        if shares { self.settings.same_type_bonus } else { Fraction::ONE }
    }
}
