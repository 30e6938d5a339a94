//! Text that may hold a user's names.

use maud::{Markup, html};

/// Sets apart each stretch that is written from right to left, which would otherwise draw the
/// figures beside it into its own order.
pub fn words(text: &str) -> Markup {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(is_right_to_left) {
        let (plain, stretch) = rest.split_at(start);
        let joins =
            |letter| is_right_to_left(letter) || matches!(letter, ' ' | '\u{200c}' | '\u{200d}');
        let stretch = stretch.split(|letter| !joins(letter)).next().unwrap_or(stretch).trim_end();
        parts.push((plain, stretch));
        rest = &rest[start + stretch.len()..];
    }
    html! { @for (plain, stretch) in parts { (plain) bdi { (stretch) } } (rest) }
}

/// By the blocks that Unicode keeps for such scripts.
fn is_right_to_left(letter: char) -> bool {
    matches!(u32::from(letter), 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x10800..=0x10fff | 0x1e800..=0x1efff)
}
