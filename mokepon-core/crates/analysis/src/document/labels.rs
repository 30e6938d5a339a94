//! Long names, shortened so that no two read alike.

/// The characters of a name that needs no shortening.
const ROOM: usize = 14;
/// The most characters that are kept on each side of a difference, to make a whole word of it.
const REACH: usize = 6;

pub(super) fn of(names: &[&str]) -> Vec<String> {
    let names: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
    names.iter().map(|name| label(name, &names)).collect()
}

/// Its start, and each place at which it first differs from another name.
fn label(name: &[char], all: &[Vec<char>]) -> String {
    if name.len() <= ROOM {
        return name.iter().collect();
    }
    let mut kept = vec![false; name.len()];
    let differences = all
        .iter()
        .filter_map(|other| (0..name.len()).find(|&place| other.get(place) != Some(&name[place])));
    let word = |letters: &mut dyn Iterator<Item = &char>| {
        letters.take(REACH).take_while(|letter| !letter.is_whitespace()).count()
    };
    for place in differences.chain([0]) {
        let (before, after) = (&name[..place], &name[place + 1..]);
        kept[place - word(&mut before.iter().rev())..=place + word(&mut after.iter())].fill(true);
    }
    let spare = (ROOM - 1).saturating_sub(kept.iter().filter(|&&it| it).count());
    kept.iter_mut().filter(|it| !**it).take(spare).for_each(|it| *it = true);

    let letters: Vec<_> = name.iter().zip(kept).collect();
    let part = |run: &[(&char, bool)]| match run {
        [(_, false), _, ..] => "…".to_owned(),
        _ => run.iter().map(|(letter, _)| *letter).collect(),
    };
    letters.chunk_by(|a, b| a.1 == b.1).map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::of;

    #[test]
    fn long_names_keep_what_tells_them_apart() {
        let names = [
            "Owlet",
            "Ancient Red Dragon of the North",
            "Ancient Red Dragon of the South",
            "Ancient Blue Dragon of the North",
            "Ancient Blue Dragon of the North 2",
            "Unmistakable Wanderer",
        ];
        let labels = [
            "Owlet",
            "Ancient Red…North",
            "Ancient Red…South",
            "Ancient Blue …",
            "Ancient Blue…North 2",
            "Unmistakable …",
        ];
        assert_eq!(of(&names), labels);
    }
}
