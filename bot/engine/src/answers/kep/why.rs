//! What each source claims about a KEP, and which was believed.

use kepbot_data::{Claim, Gate, Kep, Source, Verdict};
use serde_json::{Value, json};

use super::{find, name, reference, standing};
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{Asks, Command, KepRef};
use crate::{Line, Reply, Result, Span};

pub(in crate::answers) async fn why(desk: &mut Desk, which: &KepRef) -> Result<Reply> {
    let kep = match find(desk, which, Command::Why).await? {
        Ok(kep) => kep,
        Err(reply) => return Ok(reply),
    };
    let lang = desk.lang;
    let gates = desk.gates_of(&kep).await?;
    let mut reply = desk.reply("why", lang.why_heading(name(lang, &kep)));
    reply.say(lang.today_it_is(standing(desk, &kep)));
    reply.say(if kep.claims.is_empty() { lang.no_claims() } else { lang.order_of_trust() });
    let borrowed: Vec<Span> =
        kep.gates.iter().filter(|it| !it.own).map(|it| Span::code(&it.name)).collect();
    reply.say((!borrowed.is_empty()).then(|| lang.borrowed_gates(lang.enumerate(borrowed))));

    for claims in kep.claims.chunk_by(|a, b| (a.source, &a.gate) == (b.source, &b.gate)) {
        let Some(first) = claims.first() else { continue };
        let label = lang.source_label(first.source);
        let source = match address(desk, &kep, &gates, first) {
            Some(url) if first.source != Source::Announcement => Span::link(label, url),
            _ => Span::Text(label),
        };
        let heading = Line::join([Some(source), first.gate.as_ref().map(Span::code)], " · ");
        reply.section(heading, claims.iter().map(|claim| claim_line(desk, claim)));
    }

    let claim = |claim: &Claim| {
        json!({
            "source": claim.source,
            "gate": claim.gate,
            "stage": claim.stage,
            "release": claim.release,
            "believed": claim.verdict == Verdict::Believed && claim.release <= desk.latest(),
            "url": address(desk, &kep, &gates, claim),
        })
    };
    let claims: Value = kep.claims.iter().map(claim).collect();
    reply.set_field("why", json!({"number": kep.number, "title": kep.title, "claims": claims}));
    reply.set_command(lang.command(Command::Why, reference(desk, &kep).await?));
    reply.subject = Some(Subject::Kep { key: kep.key(), asks: Asks::Usable });
    Ok(reply)
}

fn address(desk: &Desk, kep: &Kep, gates: &[Gate], claim: &Claim) -> Option<String> {
    match claim.source {
        Source::GateList => Some(Gate::LIST_URL.to_owned()),
        // The English page, since that is the one that was read.
        Source::GatePage => (gates.iter().find(|gate| Some(&gate.name) == claim.gate.as_ref()))
            .map(|gate| crate::Lang::En.docs_url(&gate.page_path())),
        Source::Announcement => {
            Some(desk.release(claim.release)?.announcement.as_ref()?.url.clone())
        }
        Source::KepYaml => {
            kep.path.as_ref().map(|_| kep.url().replace("/tree/", "/blob/") + "/kep.yaml")
        }
        _ => None,
    }
}

fn claim_line(desk: &Desk, claim: &Claim) -> Line {
    let lang = desk.lang;
    let verdict = match claim.verdict {
        _ if claim.release > desk.latest() => lang.only_a_plan(),
        Verdict::Believed => lang.believed(),
        Verdict::Open => lang.left_open(),
        Verdict::Refuted => lang.refuted(),
        Verdict::AlreadyThere(release) => lang.already_there(release),
        Verdict::TakenBack => lang.taken_back(),
        Verdict::Aside => lang.beside_the_point(),
    };
    let release = desk.release(claim.release).filter(|_| claim.source == Source::Announcement);
    let link = release.map(|release| Line::from(desk.release_link(release)));
    let stated = Line::from(lang.step(claim.stage, claim.release));
    Line::join([Some(stated), Some(verdict), link], " · ")
}
