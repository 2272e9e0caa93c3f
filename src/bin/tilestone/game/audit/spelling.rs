//! What a misspelt word was probably meant to be.

/// No name of ours is this long, and comparing costs the product of two lengths.
const MAX_LENGTH: usize = 200;

/// The nearest of the `known` words, if it is no more than a slip or two away.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let most_slips = (word.chars().count() / 3).clamp(1, 2);
    let mut best = None;
    for candidate in known {
        if word.len() > MAX_LENGTH || candidate.len().abs_diff(word.len()) > 2 * most_slips {
            continue;
        }
        let slips = strsim::osa_distance(&word, &candidate.to_lowercase());
        if slips <= most_slips && best.is_none_or(|(fewest, _)| slips < fewest) {
            best = Some((slips, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// The end of a message about `word`: a question, or nothing.
pub fn hint<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, known)
        .map(|meant| format!(": did you mean `{meant}`?"))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_word_is_suggested() {
        let found = ["hardnes", "DROP", "dorp", "colour", "x"]
            .map(|word| nearest(word, ["hardness", "drop", "count"]));
        assert_eq!(
            found,
            [Some("hardness"), Some("drop"), Some("drop"), None, None]
        );
    }
}
