use std::str::FromStr;

const MOST_VALUES: usize = 50;

/// One key of the data, and the values to try for it.
///
/// ```
/// let sweep: mokepon_core::analysis::Sweep = "mokepon.owlet.hp=100..200:50".parse()?;
/// assert_eq!(sweep.values(), ["100", "150", "200"]);
/// # Ok::<(), mokepon_core::analysis::SweepError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    key: String,
    values: Vec<String>,
}

/// Why a text is not a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// It has no `=`, or an empty value.
    #[error("write KEY=FROM..TO, KEY=FROM..TO:STEP or KEY=A,B,C")]
    Form,
    /// Its range cannot be counted through.
    #[error("{}, with whole numbers and a step above 0", Self::Form)]
    Range,
    /// It has more values than a report can show.
    #[error("that is over {MOST_VALUES} values; add a step, as in 100..200:10")]
    TooMany,
}

impl Sweep {
    /// The key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its values, in order.
    pub fn values(&self) -> &[String] {
        &self.values
    }
}

impl FromStr for Sweep {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let (key, values) = text.split_once('=').ok_or(SweepError::Form)?;
        let values: Vec<String> = if values.contains("..") && !values.contains(',') {
            range(values).ok_or(SweepError::Range)?
        } else {
            values.split(',').map(|value| value.trim().to_owned()).collect()
        };
        if values.iter().any(String::is_empty) {
            return Err(SweepError::Form);
        }
        if values.len() > MOST_VALUES {
            return Err(SweepError::TooMany);
        }
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

/// The values of `3..7` or `75%..25%:25`, both ends included, or just too many of them.
fn range(text: &str) -> Option<Vec<String>> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..=").or(ends.split_once(".."))?;
    let unit = if ends.contains('%') { "%" } else { "" };
    let number = |text: &str| text.trim().trim_end_matches('%').parse::<i32>().ok().map(i64::from);
    let (from, to, step) = (number(from)?, number(to)?, number(step).filter(|&step| step > 0)?);
    let values = (0..=(to - from).abs() / step).map(|at| from + at * step * (to - from).signum());
    Some(values.take(MOST_VALUES + 1).map(|value| format!("{value}{unit}")).collect())
}
