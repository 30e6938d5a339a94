//! Several vectors as one. Reading what a program says to do costs the same for any number of lanes, so
//! it is done once for them all.

use std::ops::{Add, BitAnd, BitOr, Index, IndexMut, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;

pub(super) const PARTS: usize = 4;

/// An expression for each vector. A closure might not be inlined into the code for the
/// instruction set.
macro_rules! each {
    ($part:ident => $value:expr) => {
        each!($part => $value; 0 1 2 3)
    };
    ($part:ident => $value:expr; $($at:literal)*) => {
        [$({ let $part = $at; $value }),*]
    };
}

/// A number in each lane.
#[derive(Clone, Copy)]
pub(super) struct Ints<S: Simd>(pub [S::i32s; PARTS]);

/// Some of the lanes.
#[derive(Clone, Copy)]
pub(super) struct Mask<S: Simd>([S::mask32s; PARTS]);

/// A number in each lane, or one for all.
pub(super) trait Operand<S: Simd>: Copy {
    fn part(self, simd: S, part: usize) -> S::i32s;
}

impl<S: Simd> Operand<S> for Ints<S> {
    #[inline(always)]
    fn part(self, _: S, part: usize) -> S::i32s {
        self.0[part]
    }
}

impl<S: Simd> Operand<S> for i32 {
    #[inline(always)]
    fn part(self, simd: S, _: usize) -> S::i32s {
        S::i32s::splat(simd, self)
    }
}

macro_rules! lane_by_lane {
    ($($visibility:vis $name:ident $method:ident -> $output:ident),*) => {$(
        #[inline(always)]
        $visibility fn $name(self, other: impl Operand<S>) -> $output<S> {
            $output(each!(at => self.0[at].$method(other.part(self.0[0].token(), at))))
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, T: Operand<S>> $operator<T> for Ints<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(each!(at => self.0[at].$method(other.part(self.0[0].token(), at))))
            }
        }
    )*};
}

macro_rules! others {
    ($($operator:ident $method:ident for $type:ident by $other:ty, $value:ident $at:ident => $operand:expr;)*) => {$(
        impl<S: Simd> $operator<$other> for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $value: $other) -> Self {
                Self(each!($at => self.0[$at].$method($operand)))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor);
others! {
    Shl shl for Ints by u32, bits at => bits;
    Shr shr for Ints by u32, bits at => bits;
    BitAnd bitand for Mask by Mask<S>, other at => other.0[at];
    BitOr bitor for Mask by Mask<S>, other at => other.0[at];
}

impl<S: Simd> Ints<S> {
    lane_by_lane!(pub min min -> Ints, pub max max -> Ints, pub equals simd_eq -> Mask, pub is_below simd_lt -> Mask);

    #[inline(always)]
    pub fn splat(simd: S, number: i32) -> Self {
        Self([S::i32s::splat(simd, number); PARTS])
    }

    /// `self × factor ÷ (below × divisor)`, in floats, rounded down.
    #[inline(always)]
    pub fn scaled(self, factor: Self, below: Self, divisor: f32) -> Self {
        Self(each!(at => {
            let (above, factor, below): (S::f32s, S::f32s, S::f32s) =
                (self.0[at].to_float(), factor.0[at].to_float(), below.0[at].to_float());
            (above * factor / (below * divisor)).to_int()
        }))
    }

    /// The seed contract's `(word × n) >> 32`, for the even lanes and the odd ones.
    #[inline(always)]
    pub fn one_of(self, n: Self) -> Self {
        const LOW: u64 = 0xffff_ffff;
        Self(each!(at => {
            let (word, n): (S::u64s, S::u64s) = (self.0[at].bitcast(), n.0[at].bitcast());
            (((word & LOW) * (n & LOW)) >> 32 | ((word >> 32) * (n >> 32)) & !LOW).bitcast()
        }))
    }
}

impl<S: Simd> Index<usize> for Ints<S> {
    type Output = i32;

    #[inline(always)]
    fn index(&self, lane: usize) -> &i32 {
        &self.0[lane / S::i32s::LEN % PARTS][lane % S::i32s::LEN]
    }
}

impl<S: Simd> IndexMut<usize> for Ints<S> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut i32 {
        &mut self.0[lane / S::i32s::LEN % PARTS][lane % S::i32s::LEN]
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn from_bits(simd: S, bits: u64) -> Self {
        Self(each!(at => S::mask32s::from_bitmask(simd, bits >> (at * S::i32s::LEN))))
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        each!(at => self.0[at].to_bitmask() << (at * S::i32s::LEN))
            .into_iter()
            .fold(0, |all, part| all | part)
    }

    #[inline(always)]
    pub fn select(self, if_so: impl Operand<S>, if_not: impl Operand<S>) -> Ints<S> {
        let simd = self.0[0].token();
        Ints(each!(at => self.0[at].select(if_so.part(simd, at), if_not.part(simd, at))))
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(at => !self.0[at]))
    }
}
