//! The checklist between two releases: what can break, what changes, what is new.

mod checklist;
mod gates;

use checklist::Checklist;
pub(super) use gates::may_be_gone;
use kepbot_data::{Provider, Version};

use super::support;
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{Command, UpgradePart};
use crate::{Block, Line, Reply, Result};

pub(super) async fn answer(
    desk: &mut Desk,
    from: Version,
    to: Version,
    part: Option<UpgradePart>,
) -> Result<Reply> {
    let lang = desk.lang;
    if let Some(refusal) = desk.refuse_unknown(from).or_else(|| desk.refuse_unknown(to)) {
        return Ok(refusal);
    }
    if from > to {
        let mut reply = Reply::unknown(lang, lang.downgrade(from, to));
        reply.offer(lang.see_the_upgrade(), lang.command(Command::Upgrade, format!("{to} {from}")));
        return Ok(reply);
    }
    let overview = desk.overview.clone();
    let checklist = Checklist::gather(desk, &overview, from, to).await?;
    let tally = [
        checklist.removed_apis.len(),
        checklist.gates.removed.len(),
        checklist.gates.changed_defaults(),
    ];
    let mut reply = desk.reply(
        "upgrade",
        if from == to { lang.same_minor(to) } else { lang.upgrade_summary(from, to, tally) },
    );
    let command = |part: Option<UpgradePart>| {
        lang.command(
            Command::Upgrade,
            format!("{from} {to} {}", part.map_or("", |part| part.name(lang))),
        )
    };

    if part.is_none() {
        reply.say((to > from.next()).then(|| lang.hops(Line::join(from.through(to), " → "))));
        let periods = desk.catalog.support(Provider::Upstream).await?;
        reply.say(
            periods
                .iter()
                .find(|it| it.version == to)
                .map(|it| support::status(desk, it, &periods)),
        );
    }
    reply.say(desk.caveat(to));
    let is_summary = desk.is_chat && part.is_none();
    for each in
        UpgradePart::ALL.into_iter().filter(|it| from < to && part.is_none_or(|part| part == *it))
    {
        let lines = checklist.lines(desk, each);
        reply.blocks.push(Block::Heading(
            lang.aside(lang.part_heading(each).into(), checklist.tally(lang, each, &lines)),
        ));
        let gap = checklist.gap(desk, each);
        reply.say((lines.is_empty() && gap.is_none()).then(|| lang.none_recorded()));
        // A summary shows how each part begins, and a way into the rest.
        let shown = if is_summary { 1 } else { lines.len() };
        let is_cut = lines.len() > shown;
        if is_cut {
            reply.offer(crate::wording::capitalized(each.name(lang)), command(Some(each)));
        }
        reply.list(lines.into_iter().take(shown).map(|line| spans![line, is_cut.then_some(" …")]));
        reply.say(gap);
    }
    reply.set_command(command(part));
    reply.set_field("upgrade", checklist.to_json(lang));
    reply.subject = Some(Subject::Upgrade { from });
    Ok(reply)
}
