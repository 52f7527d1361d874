//! Plain questions, against the targets that `docs/figures.md` gives.

use crate::{corpus_file, engine, scoring};

/// `on_releases` is the least share of release, support, upgrade and API questions to get right.
async fn assert_meets_the_targets(questions: &str, on_releases: f64) {
    let scores = scoring::score(&engine().await, questions).await.unwrap();
    for (measure, range) in [
        ("feature, en: first", 0.8..=1.0),
        ("feature, zh: first", 0.8..=1.0),
        ("feature, en: in the first three", 0.9..=1.0),
        ("feature, zh: in the first three", 0.9..=1.0),
        ("feature: wrong card", 0.0..=0.05),
        ("off topic: confident answer", 0.0..=0.1),
        ("release, support, upgrade, API: right", on_releases..=1.0),
    ] {
        // The misses are not shown, so that nobody tunes to them.
        assert!(
            range.contains(&scores.share(measure)),
            "{measure}: {:?}, {} misses in all",
            scores.tallies[measure],
            scores.failures.len()
        );
    }
}

#[tokio::test]
async fn held_out_questions_meet_the_targets() {
    assert_meets_the_targets(include_str!("../../questions/held-out.jsonl"), 0.9).await;
}

#[tokio::test]
async fn questions_amid_chatter_are_mostly_understood() {
    assert_meets_the_targets(include_str!("../../questions/chatty-held-out.jsonl"), 0.75).await;
}

#[tokio::test]
#[ignore = "reads the corpus"]
async fn the_corpus_questions_meet_the_targets() {
    assert_meets_the_targets(&corpus_file("observed/questions.jsonl"), 0.9).await;
}
