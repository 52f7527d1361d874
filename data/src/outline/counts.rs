//! The sentence in which an article counts a release's enhancements.

use crate::model::Counts;
use crate::regex;

pub fn counts_in(paragraph: &str) -> Option<Counts> {
    let text = paragraph.to_lowercase().replace('\n', " ");
    let opening = regex!(
        r"(?:(?:consists? of|a total of|counts|includes|has|brings) ([0-9]+) enhancements|([0-9]+) ?[项个] ?(?:增强|改进|功能增强|enhancement))(?<rest>.*)"
    );
    let opening = opening.captures(&text)?;
    let total = opening.get(1).or(opening.get(2))?.as_str().parse().ok()?;
    let mut counts = Counts { total, stable: None, beta: None, alpha: None };
    // Each stage takes the last number before it: "eleven of them are graduating to Stable".
    let mut last_number = None;
    for word in
        regex!(r"[a-z0-9]+(?:[-.][a-z0-9]+)*|稳定|内部测试版|测试版").find_iter(&opening["rest"])
    {
        let slot = match word.as_str() {
            "stable" | "ga" | "稳定" => &mut counts.stable,
            "beta" | "测试版" => &mut counts.beta,
            "alpha" | "new" | "内部测试版" => &mut counts.alpha,
            other => {
                last_number = number(other).or(last_number);
                continue;
            }
        };
        *slot = slot.or(last_number.take());
    }
    Some(counts)
}

fn number(word: &str) -> Option<u32> {
    const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve \
                         thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    let spelled = |part: &str| {
        let units = (1..).zip(UNITS.split(' '));
        let tens = (20..).step_by(10).zip(["twenty", "thirty", "forty"]);
        units.chain(tens).find(|(_, name)| *name == part).map(|(value, _)| value)
    };
    word.parse().ok().or_else(|| word.split('-').map(spelled).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_digits_and_words_in_any_order() {
        let expected = Counts { total: 40, stable: Some(11), beta: Some(22), alpha: Some(7) };
        for paragraph in [
            "Ours consists of 40 enhancements, with 11 stable, 22 beta and 7 alpha among them.",
            "We ship a total of 40 enhancements. Seven start as Alpha, twenty-two reach Beta \
             and eleven become Stable. Two old things go.",
            "v1.99 一共带来 40 项改进：11 项转为稳定版，22 项进入 Beta，7 项是 Alpha。",
        ] {
            assert_eq!(counts_in(paragraph), Some(expected), "{paragraph}");
        }
        assert_eq!(counts_in("We had 3 stable weeks."), None);
    }
}
