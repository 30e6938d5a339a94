//! The grammar of expressions, from the loosest binding to the tightest.

use super::{Bounds, Needs, Proof, Reader, Term};
use crate::game::{Binary, Expr, Fact, FighterFact, Ratio, Unary};
use crate::limits;
use crate::load::field::Field;

type Signs = &'static [(&'static str, Binary)];

const COMPARISONS: Signs = &[
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    ("=", Binary::Equal),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
    (">=", Binary::AtLeast),
    (">", Binary::More),
];
/// Word processors turn a hyphen into a minus sign or a dash.
const SUMS: Signs =
    &[("+", Binary::Plus), ("-", Binary::Minus), ("−", Binary::Minus), ("–", Binary::Minus)];
const PRODUCTS: Signs = &[
    ("*", Binary::Times),
    ("×", Binary::Times),
    ("of", Binary::Times),
    ("/", Binary::Over),
    ("÷", Binary::Over),
];

#[derive(Clone, Copy)]
pub(super) enum Function {
    Unary(Unary),
    Binary(Binary),
    /// Of two numbers or more.
    Folding(Binary),
}

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("min", Function::Folding(Binary::Min)),
    ("max", Function::Folding(Binary::Max)),
    ("floor", Function::Unary(Unary::Floor)),
    ("ceil", Function::Unary(Unary::Ceil)),
    ("round", Function::Unary(Unary::Round)),
    ("abs", Function::Unary(Unary::Abs)),
    ("mod", Function::Binary(Binary::Modulo)),
];

/// The most digits in a number.
const DIGITS: usize = 18;

impl Term {
    pub fn number(number: Ratio) -> Self {
        let number = number.reduced();
        let proof =
            Proof { bounds: Bounds::of(number), work: 1, needs: Needs::empty(), is_short: true };
        Self { expr: Expr::Number(number), proof }
    }

    pub fn constant(&self) -> Option<Ratio> {
        self.expr.constant()
    }
}

impl Proof {
    /// Of something that is made of this and another.
    pub fn and(self, other: Self, bounds: Bounds) -> Self {
        Self {
            bounds,
            work: self.work + other.work + 1,
            needs: self.needs | other.needs,
            is_short: self.is_short && other.is_short,
        }
    }
}

impl<'t> Reader<'_, 't> {
    pub(super) fn expression(&mut self) -> Option<Term> {
        self.within(|it| it.chain(&[("or", Binary::Or)], Self::conjunction))
    }

    /// An expression that is asked as a question.
    pub(super) fn question(&mut self) -> Option<Term> {
        let start = self.text.rest;
        let term = self.expression()?;
        self.as_question(term, self.text.since(start))
    }

    fn as_question(&self, term: Term, text: Field) -> Option<Term> {
        if term.proof.bounds.is_whole() {
            return Some(term);
        }
        let help = "compare it with something, as in `self.hp / self.hp.max < 50%`; \
                    for a roll of the dice write `chance 25%` before a step";
        text.fail("is a fraction, and no condition", help)
    }

    pub(super) fn within<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.words.nested(self.text.peek(), || read(self))
    }

    fn conjunction(&mut self) -> Option<Term> {
        self.chain(&[("and", Binary::And)], Self::negation)
    }

    fn negation(&mut self) -> Option<Term> {
        if !self.text.eat("not") {
            return self.comparison();
        }
        let start = self.text.rest;
        let term = self.within(Self::negation)?;
        let text = self.text.since(start);
        self.unary(Unary::Not, self.as_question(term, text)?, text)
    }

    fn comparison(&mut self) -> Option<Term> {
        let (left, place) = (self.sum()?, self.text.peek());
        let Some(sign) = self.text.eat_one_of(COMPARISONS) else { return Some(left) };
        let start = self.text.rest;
        let (right, next) = (self.sum()?, self.text.peek());
        let is_stat = matches!(left.expr, Expr::Fact(Fact::Fighter(_, FighterFact::Stat(_)), _));
        if is_stat && right.constant().is_some() && self.text.since(start).text.ends_with('%') {
            let help = "for a share of the stat's maximum, write it as in `self hp below 50%` or `self.hp > 50% of self.hp.max`";
            return self.text.since(start).fail("is a share, and a stat is a whole number", help);
        }
        if self.text.eat_one_of(COMPARISONS).is_some() {
            return next.fail("is a second comparison", "join the two with `and`");
        }
        self.binary(sign, [left, right], place)
    }

    pub(super) fn sum(&mut self) -> Option<Term> {
        self.chain(SUMS, |it| it.chain(PRODUCTS, Self::signed))
    }

    fn chain(&mut self, signs: Signs, operand: fn(&mut Self) -> Option<Term>) -> Option<Term> {
        let start = self.text.rest;
        let mut left = operand(self)?;
        loop {
            let (place, text) = (self.text.peek(), self.text.since(start));
            let Some(sign) = self.text.eat_one_of(signs) else { return Some(left) };
            let next = self.text.rest;
            let mut right = operand(self)?;
            if matches!(sign, Binary::And | Binary::Or) {
                left = self.as_question(left, text)?;
                right = self.as_question(right, self.text.since(next))?;
            }
            left = self.binary(sign, [left, right], place)?;
            self.after_sum = Some(self.text.rest);
        }
    }

    fn signed(&mut self) -> Option<Term> {
        let place = self.text.peek();
        match self.text.eat_one_of(SUMS) {
            Some(Binary::Minus) => {
                let term = self.within(Self::signed)?;
                self.unary(Unary::Minus, term, place)
            }
            Some(_) => self.within(Self::signed),
            None => self.raised(),
        }
    }

    fn raised(&mut self) -> Option<Term> {
        let (base, place) = (self.atom()?, self.text.peek());
        if !self.text.eat("^") {
            return Some(base);
        }
        let start = self.text.rest;
        let exponent = self.within(Self::signed)?;
        if !exponent.proof.bounds.is_whole() {
            let help = "arithmetic is exact, so there are no roots; round it with `floor( )`";
            return self.text.since(start).fail("is not a whole exponent", help);
        }
        self.binary(Binary::ToThe, [base, exponent], place)
    }

    fn atom(&mut self) -> Option<Term> {
        let token = self.text.peek();
        self.words.count_part(token)?;
        let mut after = self.text;
        if let Some(function) = after.eat_one_of(FUNCTIONS).filter(|_| after.eat("(")) {
            self.text = after;
            return self.call(function, token);
        }
        if self.text.eat("(") {
            let term = self.expression()?;
            self.close()?;
            Some(term)
        } else if self.text.eat("if") {
            self.choice(token)
        } else if token.text.starts_with(|c: char| c.is_ascii_digit()) {
            self.literal()
        } else if token.text.starts_with(super::cursor::is_in_word) {
            self.name()
        } else {
            self.text.unexpected("a number", "write a number, or a name such as `self.strength`")
        }
    }

    pub(super) fn close(&mut self) -> Option<()> {
        if self.text.is_at(&[".."]) {
            let help =
                "an expression rolls no dice; keep the roll under a name, as in `let roll = 1..6`";
            return self.text.peek().fail("cannot stand within an expression", help);
        }
        self.text.expect(")", "every `(` needs its `)`")
    }

    fn literal(&mut self) -> Option<Term> {
        let token = self.text.take();
        let (whole, decimals) = token.text.split_once('.').unwrap_or((token.text, ""));
        let digits = format!("{whole}{decimals}");
        if digits.len() > DIGITS {
            return token.fail("is too long", format!("a number has at most {DIGITS} digits"));
        }
        let Ok(above) = digits.parse() else {
            return token.fail("is not a number", match token.text.split_once('d') {
                Some((dice, sides)) if sides.parse::<u16>().is_ok() => {
                    format!("one die is `1..{sides}`, and `repeat {dice} hurt 1..{sides}` rolls {dice}")
                }
                _ => "write digits alone, and `*` to multiply".to_owned(),
            });
        };
        let places = decimals.len() as u32 + if self.text.eat("%") { 2 } else { 0 };
        Some(Term::number(Ratio::new(above, 10_i128.pow(places))))
    }

    fn call(&mut self, function: Function, name: Field<'t>) -> Option<Term> {
        let mut term = self.expression()?;
        match function {
            Function::Unary(sign) => term = self.unary(sign, term, name)?,
            Function::Binary(sign) | Function::Folding(sign) => {
                self.text.expect(",", &format!("write `{}(a, b)`", name.text))?;
                loop {
                    let next = self.expression()?;
                    term = self.binary(sign, [term, next], name)?;
                    if matches!(function, Function::Binary(_)) || !self.text.eat(",") {
                        break;
                    }
                }
            }
        }
        self.close()?;
        Some(term)
    }

    fn choice(&mut self, place: Field) -> Option<Term> {
        let help = "write `if CONDITION then A else B`";
        let question = self.question()?;
        self.text.expect("then", help)?;
        let yes = self.expression()?;
        self.text.expect("else", help)?;
        let no = self.expression()?;
        let bounds = yes.proof.bounds.or(no.proof.bounds);
        let proof = question.proof.and(yes.proof, bounds).and(no.proof, bounds);
        let expr = Expr::Choice(Box::new([question.expr, yes.expr, no.expr]));
        if !bounds.fits() {
            return too_large(place);
        }
        self.sized(Term { expr, proof }, place)
    }

    fn unary(&self, sign: Unary, Term { expr, proof }: Term, place: Field) -> Option<Term> {
        if let Expr::Number(number) = expr {
            return Some(Term::number(sign.of(number)));
        }
        let proof = Proof { bounds: proof.bounds.after(sign), work: proof.work + 1, ..proof };
        self.sized(Term { expr: Expr::Unary(sign, Box::new(expr)), proof }, place)
    }

    pub(super) fn binary(
        &self,
        sign: Binary,
        [left, right]: [Term; 2],
        place: Field,
    ) -> Option<Term> {
        let Some(bounds) = left.proof.bounds.with(sign, right.proof.bounds) else {
            return too_large(place);
        };
        if matches!(sign, Binary::Over | Binary::Modulo) && right.constant() == Some(Ratio::ZERO) {
            return place.fail("divides by 0", "a division by what turns out to be 0 gives 0");
        }
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            return Some(Term::number(sign.of(left, right)));
        }
        let proof = left.proof.and(right.proof, bounds);
        self.sized(
            Term { expr: Expr::Binary(sign, Box::new([left.expr, right.expr])), proof },
            place,
        )
    }

    pub(super) fn sized(&self, term: Term, place: Field) -> Option<Term> {
        let (what, most) = match self.owner {
            super::Owner::Modifier { .. } => ("a modifier", limits::MODIFIER),
            _ => ("an expression", limits::EXPRESSION),
        };
        if term.proof.work > most {
            let help =
                format!("{what} has at most {most} parts, with those of the formulas that it uses");
            return place.fail("makes this too long", help);
        }
        Some(term)
    }
}

fn too_large<T>(place: Field) -> Option<T> {
    let help = "no number above or below a fraction's line may reach 10^36; round a part with \
                `floor( )`, hold it with `min( )`, or give its stats a lower `max`";
    place.fail("could give a number too large to keep exact", help)
}
