//! Checks flags, configuration and manifests against a release. The text is never stored.

mod pasted;

use kepbot_data::{Gate, RetiredApi, Source, Stage, Version};
use pasted::{GateSetting, Object, Pasted};
use serde_json::{Value, json};

use super::{apis, gate, upgrade};
use crate::desk::Desk;
use crate::parse::normalize;
use crate::reply::clip;
use crate::severity::Severity::{self, Error, Note};
use crate::{Line, Reply, Result, Span};

struct Finding {
    severity: Severity,
    /// For scripts, such as `removed_gate`.
    code: &'static str,
    subject: String,
    message: Line,
}

/// `files` are names and texts. What was pasted has no name.
pub(crate) async fn check(
    desk: &mut Desk,
    version: Version,
    files: &[(String, String)],
) -> Result<Reply> {
    /// Looking for a similar name is the slow part, and a list of nonsense needs no hints.
    const MOST_HINTS: usize = 10;
    if let Some(refusal) = desk.refuse_unknown(version) {
        return Ok(refusal);
    }
    let lang = desk.lang;
    let place = |file: &str, line: Line| {
        if file.is_empty() { line } else { lang.in_file(Span::code(file), line) }
    };
    let all_apis = desk.catalog.apis().await?;
    let (mut findings, mut gate_count, mut object_count, mut hints) = (Vec::new(), 0, 0, 0);
    for (file, text) in files {
        let pasted = match Pasted::read(text) {
            Ok(pasted) => pasted,
            Err(cause) => {
                return Ok(Reply::unknown(
                    lang,
                    place(file, lang.bad_yaml(Span::Text(clip(&cause, 200)))),
                ));
            }
        };
        let names: Vec<&str> = pasted.gates.iter().map(|setting| setting.name.as_str()).collect();
        let gates = desk.catalog.gates_named(&names).await?;
        for setting in &pasted.gates {
            // Components mind letter case, so here the bot does too.
            let gate = gates.iter().find(|gate| gate.name == setting.name);
            let mut finding = check_gate(desk, setting, gate, version);
            if let Some(unknown) =
                finding.as_mut().filter(|it| it.code == "unknown_gate" && hints < MOST_HINTS)
            {
                hints += 1;
                if let Some(meant) = gate::misspelled(desk, &setting.name).await? {
                    unknown.message = lang.check_did_you_mean(Span::code(meant.name));
                }
            }
            findings.extend(finding.map(|finding| (file, finding)));
        }
        let objects = pasted
            .objects
            .iter()
            .filter_map(|object| check_object(desk, &all_apis, object, version));
        findings.extend(objects.map(|finding| (file, finding)));
        gate_count += pasted.gates.len();
        object_count += pasted.objects.len();
    }
    if gate_count + object_count == 0 {
        return Ok(Reply::unknown(lang, lang.nothing_to_check()));
    }

    let problems = findings.iter().filter(|(_, finding)| finding.severity == Error).count();
    let mut reply = desk.reply(
        "check",
        match problems {
            0 => lang.check_passed(version, gate_count, object_count),
            _ => lang.check_failed(version, problems, gate_count, object_count),
        },
    );
    reply.say(desk.caveat(version));
    let line = |(file, finding): &(&String, Finding)| {
        let subject = Span::code(clip(&finding.subject, 160));
        (finding.severity, place(file, lang.labelled(subject.into(), finding.message.clone())))
    };
    reply.report(lang.problems(), findings.iter().map(line));
    let entry = |(file, finding): &(&String, Finding)| {
        json!({
            "severity": finding.severity,
            "code": finding.code,
            "subject": finding.subject,
            "message": finding.message.to_string(),
            "file": Some(file).filter(|file| !file.is_empty()),
        })
    };
    reply.set_field(
        "check",
        json!({"version": version, "findings": findings.iter().map(entry).collect::<Value>()}),
    );
    Ok(reply)
}

fn check_gate(
    desk: &Desk,
    setting: &GateSetting,
    gate: Option<&Gate>,
    version: Version,
) -> Option<Finding> {
    let lang = desk.lang;
    let finding = |severity, code, message| {
        Some(Finding { severity, code, subject: setting.name.clone(), message })
    };
    let gate = match gate {
        _ if setting.is_kubeadms => {
            return finding(Note, "kubeadm_gate", lang.check_kubeadm_gate());
        }
        _ if setting.value.is_none() => return finding(Error, "bad_value", lang.check_bad_value()),
        Some(gate) => gate,
        None if matches!(setting.name.as_str(), "AllAlpha" | "AllBeta") => return None,
        None => return finding(Error, "unknown_gate", lang.check_unknown_gate()),
    };
    match (gate.at(version), gate.removed_in) {
        (None, Some(removed)) if removed <= version => {
            finding(Error, "removed_gate", lang.check_removed(removed))
        }
        (None, _) => finding(Error, "future_gate", lang.check_not_yet(gate.phases.first()?.from)),
        (Some(phase), _) if phase.locked == Some(true) && phase.default != setting.value => {
            finding(Error, "locked_gate", lang.check_locked(&phase.default?.to_string()))
        }
        (Some(_), _) if upgrade::may_be_gone(gate, version) => {
            finding(Note, "unlisted_gate", lang.gate_unlisted())
        }
        // Older pages record no locks, but GA gates have nearly always had one.
        (Some(phase), _)
            if phase.stage == Stage::Stable
                && phase.locked.is_none()
                && phase.default != setting.value =>
        {
            finding(Error, "locked_gate", lang.lock_unrecorded())
        }
        (Some(phase), _) if phase.stage >= Stage::Stable => {
            finding(Note, "leaving_gate", lang.check_leaving(lang.stage(phase.stage)))
        }
        (Some(_), _) => None,
    }
}

fn check_object(
    desk: &Desk,
    all: &[RetiredApi],
    object: &Object,
    version: Version,
) -> Option<Finding> {
    let parts = [Some(&object.api_version), Some(&object.kind), object.name.as_ref()];
    let subject = parts.into_iter().flatten().cloned().collect::<Vec<_>>().join(" ");
    let finding =
        |severity, code, message| Finding { severity, code, subject: subject.clone(), message };
    // A slip of the keyboard in a removed API's name must not make it pass.
    let plain = |name: &str| normalize(name).to_lowercase().trim_end_matches('.').to_owned();
    let (kind, api_version) = (plain(&object.kind), plain(&object.api_version));
    let of_the_kind = || all.iter().filter(|api| api.kind.eq_ignore_ascii_case(&kind));

    let replaced = of_the_kind().filter(|api| api.replacement.as_ref() == Some(&api_version));
    let since = replaced
        .filter(|api| api.source == Source::DeprecationGuide)
        .find_map(|api| api.replacement_since);
    if let Some(since) = since.filter(|since| *since > version) {
        return Some(finding(Error, "future_api", desk.lang.check_api_not_yet(since)));
    }
    let api = of_the_kind().find(|api| api.api_version == api_version)?;
    let is_gone = api.removed_in.is_some_and(|removed| removed <= version);
    Some(finding(
        Severity::error_if(is_gone),
        if is_gone { "removed_api" } else { "deprecated_api" },
        apis::fate_of(desk, all, api),
    ))
}
