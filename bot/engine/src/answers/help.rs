//! Help, and the notices that an adapter gives instead of an answer.

use crate::parse::Command;
use crate::wording::HELP;
use crate::{Lang, Reply, Span};

pub(super) fn help(lang: Lang) -> Reply {
    let mut reply = Reply::new("help", lang, lang.help_heading()).for_the_asker();
    reply.say(lang.help_question());
    reply.list(HELP.iter().map(|(command, english, chinese)| {
        let (arguments, purpose) = lang.pick(english, chinese);
        spans![Span::Command(lang.command(*command, arguments)), " — ", *purpose]
    }));
    reply
}

pub(super) fn usage(lang: Lang, command: Command) -> Reply {
    let example = HELP
        .iter()
        .find(|(it, ..)| *it == command || *it == Command::Watch && command == Command::Unwatch);
    let arguments = example.map_or("", |(_, english, chinese)| lang.pick(english, chinese).0);
    Reply::unknown(lang, lang.usage(Span::Command(lang.command(command, arguments))))
}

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
