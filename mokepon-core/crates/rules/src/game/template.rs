use crate::text::{UnknownName, keyword, trim};

/// A message with holes. It is parsed once, so that a name can never be read as a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Template(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Piece {
    Text(String),
    Hole(Hole),
}

/// What a placeholder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Hole {
    Player,
    Enemy,
    Terrain,
    /// Whoever uses the skill or item, or owns the effect.
    Subject,
    /// The other fighter.
    Other,
    /// The skill, item, effect, limit or member of a team that the message is about.
    Thing,
    Amount,
    Roll,
    Damage,
    Inflicted,
    Recoil,
    Turns,
    Time,
    PlayerHp,
    EnemyHp,
    /// Any number, for a program whose message has one that the game does not tell.
    Unchecked,
}

/// The placeholders that each kind of definition may use, beside `unchecked`.
#[doc(hidden)]
pub mod placeholders {
    pub const OF_SKILL: &str = "user target skill";
    pub const OF_ITEM: &str = "user target item";
    pub const OF_EFFECT: &str = "owner foe effect";
    pub const OF_STEPS: &str = "amount roll damage turns inflicted recoil";
}

const PLACEHOLDERS: &[(&str, Hole)] = &[
    ("player", Hole::Player),
    ("enemy", Hole::Enemy),
    ("terrain", Hole::Terrain),
    ("user", Hole::Subject),
    ("owner", Hole::Subject),
    ("target", Hole::Other),
    ("foe", Hole::Other),
    ("skill", Hole::Thing),
    ("item", Hole::Thing),
    ("effect", Hole::Thing),
    ("limit", Hole::Thing),
    ("member", Hole::Thing),
    ("amount", Hole::Amount),
    ("roll", Hole::Roll),
    ("damage", Hole::Damage),
    ("turns", Hole::Turns),
    ("inflicted", Hole::Inflicted),
    ("recoil", Hole::Recoil),
    ("time", Hole::Time),
    ("playerHp", Hole::PlayerHp),
    ("enemyHp", Hole::EnemyHp),
    ("unchecked", Hole::Unchecked),
];

#[doc(hidden)]
pub enum TemplateError {
    Unclosed,
    Unknown(UnknownName),
}

impl Hole {
    /// The placeholders that some words stand for, and the one that any message may use.
    pub fn among(words: &str) -> impl Iterator<Item = (&'static str, Self)> {
        let words: Vec<&str> = words.split(' ').collect();
        let is_among =
            move |&(word, hole): &(&str, Self)| hole == Self::Unchecked || words.contains(&word);
        PLACEHOLDERS.iter().copied().filter(is_among)
    }

    /// Whether a name fills it, and not a number.
    pub fn is_name(self) -> bool {
        matches!(
            self,
            Self::Player | Self::Enemy | Self::Terrain | Self::Subject | Self::Other | Self::Thing
        )
    }
}

impl Template {
    #[inline]
    pub fn has(&self, hole: Hole) -> bool {
        self.0.iter().any(|piece| matches!(*piece, Piece::Hole(own) if own == hole))
    }

    /// Reads `text`, in which the placeholders listed in `allowed` may stand. `{{` and `}}` are braces.
    pub fn parse(text: &str, allowed: &str) -> Result<Self, TemplateError> {
        let placeholders: Vec<_> = Hole::among(allowed).collect();
        let lines: Vec<&str> = text.lines().map(trim).collect();
        let text = lines.join("\n");
        let (mut pieces, mut rest) = (Vec::new(), text.as_str());
        while let Some((before, after)) = rest.split_once('{') {
            pieces.push(Piece::Text(before.replace("}}", "}")));
            if let Some(after) = after.strip_prefix('{') {
                pieces.push(Piece::Text("{".to_owned()));
                rest = after;
                continue;
            }
            let (word, after) = after.split_once('}').ok_or(TemplateError::Unclosed)?;
            let hole =
                keyword("placeholder", word, &placeholders).map_err(TemplateError::Unknown)?;
            pieces.push(Piece::Hole(hole));
            rest = after;
        }
        pieces.push(Piece::Text(rest.replace("}}", "}")));
        Ok(Self(pieces))
    }

    /// The message, with each hole written by `fill`.
    pub fn render(&self, mut fill: impl FnMut(Hole, &mut String)) -> String {
        let mut text = String::with_capacity(64);
        for piece in &self.0 {
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Hole(hole) => fill(*hole, &mut text),
            }
        }
        text
    }
}
