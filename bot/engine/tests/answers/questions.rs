//! Plain questions, against the targets that `docs/figures.md` gives.

use crate::{corpus_file, engine, scoring};

async fn assert_meets_the_targets(questions: &str) {
    let scores = scoring::score(&engine().await, questions).await.unwrap();
    for (measure, range) in [
        ("feature, en: first", 0.8..=1.0),
        ("feature, zh: first", 0.8..=1.0),
        ("feature, en: in the first three", 0.9..=1.0),
        ("feature, zh: in the first three", 0.9..=1.0),
        ("feature: wrong card", 0.0..=0.05),
        ("off topic: confident answer", 0.0..=0.1),
        ("release, support, upgrade, API: right", 0.9..=1.0),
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
    assert_meets_the_targets(include_str!("../../questions/held-out.jsonl")).await;
}

#[tokio::test]
#[ignore = "reads the corpus"]
async fn the_corpus_questions_meet_the_targets() {
    assert_meets_the_targets(&corpus_file("observed/questions.jsonl")).await;
}
