//! Reading text as people save it, for upstream's files and users' alike.

use jiff::civil::Date;
use serde::de::DeserializeOwned;

/// A regular expression that is compiled on first use.
#[macro_export]
#[doc(hidden)]
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($pattern).expect("the pattern is a valid constant")
        });
        &*REGEX
    }};
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not text in UTF-8, UTF-16 or GBK")]
pub struct NotText;

/// Decodes a file's bytes and gives every line a plain `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (encodings, body) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((marked, length)) => (vec![marked], bytes.get(length..).unwrap_or_default()),
        None => (vec![encoding_rs::UTF_8, encoding_rs::GB18030], bytes),
    };
    encodings
        .into_iter()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(body))
        .filter(|text| !text.contains('\0'))
        .map(|text| text.replace("\r\n", "\n").replace('\r', "\n"))
        .ok_or(NotText)
}

/// Splits a Markdown page into its YAML front matter and its body.
pub fn split_front_matter(page: &str) -> Option<(&str, &str)> {
    let found = regex!(r"(?s)\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\z)(.*)").captures(page)?;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
}

pub(crate) fn parse_yaml<T: DeserializeOwned>(yaml: &str) -> Result<T, String> {
    let options = serde_saphyr::options! {
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(yaml, options).map_err(|error| error.to_string())
}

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

/// The KEP that a link leads to: its tracking issue, its short link or its folder.
pub fn kep_in_url(url: &str) -> Option<crate::KepNumber> {
    let pattern = regex!(
        r"(?:(?:kep|features)\.k8s\.io/|/(?:enhancements|features)/issues/|/keps/(?:[a-z-]+/)+)([0-9]{1,5})(?:[^0-9]|$)"
    );
    pattern.captures(url)?.get(1)?.as_str().parse().ok().map(crate::KepNumber)
}

/// The first date such as `23rd April 2025` or `April 23, 2025`.
pub fn spelled_date(text: &str) -> Option<Date> {
    let day_first = regex!(
        r"\b(?<day>[0-9]{1,2})(?:st|nd|rd|th)? (?<month>[A-Z][a-z]{2})[a-z]*,? (?<year>20[0-9]{2})"
    );
    let month_first = regex!(
        r"(?<month>[A-Z][a-z]{2})[a-z]* (?<day>[0-9]{1,2})(?:st|nd|rd|th)?,? (?<year>20[0-9]{2})"
    );
    let found = day_first.captures(text).or_else(|| month_first.captures(text))?;
    Date::strptime("%d %b %Y", format!("{} {} {}", &found["day"], &found["month"], &found["year"]))
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_decode_however_they_were_saved() {
        let utf16: Vec<u8> = "\u{feff}边车\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let gbk = encoding_rs::GBK.encode("边车\n").0;
        for bytes in ["\u{feff}边车\n".as_bytes(), "边车\r".as_bytes(), &utf16, &gbk] {
            assert_eq!(decode(bytes).as_deref(), Ok("边车\n"));
        }
        assert_eq!(decode(b"PK\x03\x04\0\0"), Err(NotText));
    }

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

    #[test]
    fn links_name_their_kep() {
        for (url, number) in [
            ("https://kep.k8s.io/753", Some(753)),
            ("https://github.com/kubernetes/features/issues/43#top", Some(43)),
            ("https://git.k8s.io/enhancements/keps/sig-a/kubeadm/970-config/", Some(970)),
            ("https://git.k8s.io/enhancements/keps/sig-cli/20190805-debug.md", None),
            ("https://github.com/kubernetes/kubernetes/issues/753", None),
        ] {
            assert_eq!(kep_in_url(url).map(|kep| kep.0), number, "{url}");
        }
    }
}
