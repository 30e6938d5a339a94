//! How alike two lines are, in any language, at the cost of a few instructions.

/// The likeness from which two lines may be the same sentence.
pub const ALIKE: f64 = 0.55;

/// A bit for each pair of neighbouring letters in a text, whatever their case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sketch([u64; 8]);

impl Sketch {
    pub fn of<'t>(pieces: impl IntoIterator<Item = &'t str>) -> Self {
        let mut sketch = Self::default();
        for piece in pieces {
            let mut previous = None;
            for c in piece.chars() {
                let letter = c.is_alphabetic().then(|| match c.is_ascii() {
                    true => c.to_ascii_lowercase(),
                    false => c.to_lowercase().next().unwrap_or(c),
                });
                if let (Some(first), Some(second)) = (previous, letter) {
                    let pair = u64::from(first) << 32 | u64::from(second);
                    let bit = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55;
                    sketch.0[bit as usize / 64] |= 1 << (bit % 64);
                }
                previous = letter;
            }
        }
        sketch
    }

    /// From 0 for nothing in common to 1 for the same pairs.
    pub fn likeness(&self, other: &Self) -> f64 {
        f64::from(2 * self.shared(other)) / f64::from((self.size() + other.size()).max(1))
    }

    /// Whether both have the same pairs, and any at all.
    pub fn is_same(&self, other: &Self) -> bool {
        self == other && self.size() > 0
    }

    /// The share of its pairs that `other` has too.
    pub fn share_within(&self, other: &Self) -> f64 {
        f64::from(self.shared(other)) / f64::from(self.size().max(1))
    }

    fn shared(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    fn size(&self) -> u32 {
        self.shared(self)
    }
}
