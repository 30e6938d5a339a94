use std::fmt::Write;

use mokepon_rules::game::{Game, Hole, Message, Template};

use crate::battle::{BySide, Figures, Side};

/// What the placeholders of one message stand for.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Words<'a> {
    pub names: BySide<&'a str>,
    pub subject: Side,
    pub terrain: &'a str,
    pub thing: &'a str,
    pub figures: Figures,
    pub turns: u32,
    pub time: u64,
    pub hp: BySide<u16>,
}

impl Default for Words<'_> {
    fn default() -> Self {
        let (names, terrain, thing, figures, turns, time, hp) = Default::default();
        Self { names, subject: Side::Player, terrain, thing, figures, turns, time, hp }
    }
}

impl Words<'_> {
    pub fn amount(mut self, amount: u32) -> Self {
        self.figures.amount = amount;
        self
    }

    /// One of the game's messages, unless the data has removed it.
    pub fn say(&self, game: &Game, message: Message) -> Option<String> {
        game.message(message).map(|template| self.fill(template))
    }

    pub fn fill(&self, template: &Template) -> String {
        template.render(|hole, text| {
            // Writing to a `String` cannot fail.
            _ = match hole {
                Hole::Player => text.write_str(self.names.player),
                Hole::Enemy => text.write_str(self.names.enemy),
                Hole::Terrain => text.write_str(self.terrain),
                Hole::Subject => text.write_str(self.names[self.subject]),
                Hole::Other => text.write_str(self.names[self.subject.other()]),
                Hole::Thing => text.write_str(self.thing),
                Hole::Amount => write!(text, "{}", self.figures.amount),
                Hole::Roll => write!(text, "{}", self.figures.roll),
                Hole::Damage => write!(text, "{}", self.figures.damage),
                Hole::Inflicted => write!(text, "{}", self.figures.inflicted),
                Hole::Recoil => write!(text, "{}", self.figures.recoil),
                Hole::Turns => write!(text, "{}", self.turns),
                Hole::Time => write!(text, "{}.{:03}", self.time / 1000, self.time % 1000),
                Hole::PlayerHp => write!(text, "{}", self.hp.player),
                Hole::EnemyHp => write!(text, "{}", self.hp.enemy),
                Hole::Unchecked => text.write_str("0"),
            };
        })
    }
}
