//! What an adapter says instead of an answer.

use crate::{Lang, Reply};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    SlowDown,
    Fault,
    /// The bot's role was mentioned, and the platform withheld the message's text.
    UnreadableMention,
}

impl Notice {
    pub fn in_language(self, lang: Lang) -> Reply {
        Reply::unknown(
            lang,
            match self {
                Self::SlowDown => lang.slow_down(),
                Self::Fault => lang.sorry(),
                Self::UnreadableMention => lang.cannot_read_role_mention(),
            },
        )
    }
}
