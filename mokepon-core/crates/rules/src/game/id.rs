use serde::{Deserialize, Serialize, Serializer};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        ///
        /// It indexes the [`Game`](super::Game) that it came from, and means nothing in another.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        #[serde(transparent)]
        pub struct $name(#[doc(hidden)] pub u16);

        impl $name {
            /// Its place among the game's definitions of this kind, from 0.
            #[inline]
            pub fn index(self) -> usize {
                self.0.into()
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                super::named::write_id(stringify!($name), self.0.into(), to)
            }
        }

        impl Id for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u16)
            }
        }
    )*};
}

/// The limits on a game keep every index within a `u16`.
#[doc(hidden)]
pub trait Id: Copy {
    fn at(index: usize) -> Self;
}

ids! {
    /// Names a [`Creature`](super::Creature).
    CreatureId,
    /// Names a [`Skill`](super::Skill).
    SkillId,
    /// Names an [`Effect`](super::Effect).
    EffectId,
    /// Names an [`Item`](super::Item).
    ItemId,
    /// Names a [`Terrain`](super::Terrain).
    TerrainId,
    /// Names a [`CreatureType`](super::CreatureType).
    TypeId,
    /// Names a [`Team`](super::Team).
    TeamId,
    /// Names an [`OwnStat`](super::OwnStat).
    StatId,
}
