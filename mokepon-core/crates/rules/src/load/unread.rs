//! Keys that nothing has read, and what each may have been meant as.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::table::Table;
use super::{guesses, keys};
use crate::text::{fold, nearest, quote};

pub(super) fn report(table: &Table) {
    let shapes = LazyCell::new(keys::known_keys);
    let roster = LazyCell::new(|| table.roster().keys().map(|name| fold(name)).collect());
    let has_errors = table.report.has_errors();
    for (key, slot) in table.unread() {
        if let Some(help) = guesses::how_to_use(key) {
            // A value with an error is not read to its end, where it may well name this.
            if !has_errors {
                table.report_unread(slot, "nothing reads", Some("unread keys"), || Some(help));
            }
            continue;
        }
        if let Some(help) = guesses::of_key(key) {
            table.report_unread(slot, "unknown key", None, || Some(help.to_owned()));
            continue;
        }
        table.unknown(slot, || {
            let written = &slot.entry.key;
            Some(if shapes.iter().any(|shape| keys::fits(shape, key)) {
                keys::why_unused(key).into()
            } else if let Some(kind) = missing_kind(table, written, &shapes, &roster) {
                format!("did you mean {}?", quote(&format!("{kind}.{written}")))
            } else if !written.contains('.') {
                "if this line is a title or a remark, start it with `#`".into()
            } else {
                let near = keys::nearest_key(&fold(written), &shapes);
                let last = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
                let is_typo = |near: &String| {
                    last(near) == last(key) || nearest(&last(key), [last(near)]).is_some()
                };
                let guess = guesses::help(table, key, near.as_ref().is_some_and(is_typo));
                guess.or_else(|| Some(format!("did you mean `{}`?", near?)))?
            })
        });
    }
}

/// The first part that a key such as `impike.hp` or `maxTurns` has left out.
fn missing_kind(
    table: &Table,
    written: &str,
    shapes: &[String],
    roster: &HashSet<String>,
) -> Option<&'static str> {
    let key = keys::normalise(written);
    let is_known = |kind| shapes.iter().any(|shape| keys::fits(shape, &format!("{kind}.{key}")));
    let Some((id, field)) = key.rsplit_once('.') else {
        return ["battle", "log"].into_iter().find(|&kind| is_known(kind));
    };
    if roster.contains(&fold(id)) && keys::is_creature_field(field) {
        return Some("mokepon");
    }
    let id = key.split('.').next()?;
    let kinds =
        ["skill", "effect", "item", "tool", "material", "drop", "terrain", "stat", "team", "type"];
    kinds.into_iter().find(|&kind| is_known(kind) && table.has_read(&format!("{kind}.{id}")))
}
