//! Trying again, a little later each time.

use std::time::Duration;

use crate::Failure;

/// Doubles from one second up to `longest`.
pub(crate) fn backoff(failures: u32, longest: Duration) -> Duration {
    Duration::from_secs(1 << failures.min(16)).min(longest)
}

/// Sends a reply, waiting out rate limits. A send that is in doubt is not repeated, because
/// a missing answer is better than two.
pub(crate) async fn patiently<T, F>(mut send: impl FnMut() -> F) -> Result<T, Failure>
where
    F: Future<Output = Result<T, Failure>>,
{
    const ATTEMPTS: u32 = 6;
    // An answer that comes later than this is no longer wanted.
    const LONGEST_WAIT: Duration = Duration::from_secs(120);
    let mut failures = 0;
    loop {
        let wait = match send().await {
            Err(Failure::RateLimited(wait)) if failures < ATTEMPTS && wait <= LONGEST_WAIT => wait,
            Err(Failure::Unavailable(_)) if failures < ATTEMPTS => backoff(failures, LONGEST_WAIT),
            outcome => return outcome,
        };
        failures += 1;
        tokio::time::sleep(wait).await;
    }
}
