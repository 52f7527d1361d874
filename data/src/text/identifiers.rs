//! The words in a CamelCase name.

/// The lower-cased words of an identifier or title: `ImageGCMaximumAge` has four.
pub fn identifier_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in text.split(|c: char| !c.is_ascii_alphanumeric()) {
        let letters: Vec<char> = run.chars().collect();
        let mut word = String::new();
        for (index, letter) in letters.iter().enumerate() {
            if starts_word(&letters, index) {
                words.push(std::mem::take(&mut word));
            }
            word.push(letter.to_ascii_lowercase());
        }
        words.push(word);
    }
    words.retain(|word| !word.is_empty());
    words
}

fn starts_word(letters: &[char], index: usize) -> bool {
    let is = |offset: isize, test: fn(&char) -> bool| {
        index.checked_add_signed(offset).and_then(|at| letters.get(at)).is_some_and(test)
    };
    // The `s` of `HostIPs` and the `v` of `IPv6` belong to the acronym before them.
    let acronym_suffix = is(1, |c| matches!(c, 's' | 'v')) && !is(2, char::is_ascii_lowercase);
    is(0, char::is_ascii_uppercase)
        && (!is(-1, char::is_ascii_uppercase) || is(1, char::is_ascii_lowercase) && !acronym_suffix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_into_words() {
        for (identifier, words) in [
            ("ImageGCMaximumAge", "image gc maximum age"),
            ("PodHostIPs", "pod host ips"),
            ("IPv6DualStack", "ipv6 dual stack"),
            ("CSIServiceAccount", "csi service account"),
            ("in-place update", "in place update"),
        ] {
            assert_eq!(identifier_words(identifier).join(" "), words);
        }
    }
}
