//! A rate limit per person, with one notice a minute rather than one per question.

use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Allowed,
    Warned,
    Silenced,
}

pub(super) struct Limiter {
    questions: DefaultKeyedRateLimiter<String>,
    notices: DefaultKeyedRateLimiter<String>,
}

impl Limiter {
    pub(super) fn new(per_minute: NonZeroU32) -> Self {
        Self {
            questions: RateLimiter::keyed(Quota::per_minute(per_minute)),
            notices: RateLimiter::keyed(Quota::per_minute(NonZeroU32::MIN)),
        }
    }

    pub(super) fn check(&self, platform: &str, person: &str) -> Verdict {
        let key = format!("{platform} {person}");
        if self.questions.check_key(&key).is_ok() {
            Verdict::Allowed
        } else if self.notices.check_key(&key).is_ok() {
            Verdict::Warned
        } else {
            Verdict::Silenced
        }
    }

    pub(super) fn forget_the_quiet(&self) {
        for limiter in [&self.questions, &self.notices] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
