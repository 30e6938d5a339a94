//! A formula with its values.

use mokepon_rules::game::{FormulaId, Game};

use crate::battle::{Event, Quotient};

/// Such as `formula.damage: max(1, self.strength - foe.defence) = max(1, 12 - 5) = 7`. `earlier`
/// are the events up to its own. A name that was not asked for stays a name.
pub(super) fn working(
    game: &Game,
    formula: FormulaId,
    value: Quotient,
    earlier: &[Event],
) -> String {
    let is_of_this_working = |event: &&Event| match **event {
        Event::WorkedOut { formula: other, .. } => other != formula,
        _ => matches!(event, Event::Read { .. }),
    };
    let mut reads = Vec::new();
    for event in earlier.iter().rev().take_while(is_of_this_working) {
        if let Event::Read { formula: of, span, value } = *event
            && of == formula
        {
            reads.push((span.map(|at| at as usize), value));
        }
    }
    reads.reverse();

    let text = &game[formula].text;
    let (mut filled, mut done) = (String::new(), 0);
    for ([start, end], value) in reads {
        // `hp below 50%` reads two numbers under one name, of which the first shows.
        let Some(before) = text.get(done..start) else { continue };
        let shown = if value.0 < 0 { format!("({value})") } else { value.to_string() };
        filled.extend([before, &shown]);
        done = end;
    }
    filled += text.get(done..).unwrap_or_default();

    let mut stages = vec![text.clone(), filled, value.to_string()];
    stages.dedup_by(|later, earlier| {
        later.trim_matches(['(', ')']) == earlier.trim_matches(['(', ')'])
    });
    let name = game[formula].key.as_ref().map(|key| format!("{key}: ")).unwrap_or_default();
    name + &stages.join(" = ")
}
