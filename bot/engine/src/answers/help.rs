//! The help, and the example that a malformed command is shown.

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
