//! Numbers and lists as sentences have them, so that every front end words a report alike.

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 battle`, `2,000 battles`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A share from 0 to 1 as `51.40%`.
pub fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// `Bite`, `Bite and Lance`, `Bite, Lance and Wait`.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(S::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `40 seconds`, `3 hours`: a time in the largest unit of which it is one and a half or more.
pub fn duration(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    let units = [("year", 365.0 * DAY), ("day", DAY), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, size) =
        units.into_iter().find(|(_, size)| seconds >= 1.5 * size).unwrap_or(("second", 1.0));
    counted((seconds / size).round() as u64, unit)
}

/// An error with its causes, as the command prints it.
pub fn told(error: &dyn std::error::Error) -> String {
    let causes = std::iter::successors(Some(error), |error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// Lines as the command prints them, each with its line feed.
pub fn lines(lines: impl IntoIterator<Item: std::fmt::Display>) -> String {
    lines.into_iter().map(|line| format!("{line}\n")).collect()
}
