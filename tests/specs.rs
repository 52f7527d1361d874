//! What the bot sends, against the platforms' limits and their own published specifications.

use kepbot_adapters::webhook::Service;
use kepbot_engine::{Engine, Lang, Origin, Reply, Request, Span};
use serde_json::{Value, json};

use crate::support::bot::Installation;
use crate::support::slack::{ADMIN, MEMBER};
use crate::support::{corpus, discord, slack};

/// Every page of the reply to a question in chat.
async fn pages(engine: &Engine, question: &str, lang: Lang) -> Vec<Reply> {
    let (mut pages, mut next) = (Vec::new(), Some(question.to_owned()));
    while let Some(question) = next {
        let mut request = Request::new(question, "2026-10-01T00:00:00Z".parse().unwrap())
            .at(Origin::new("test", "c", "p"));
        request.lang = Some(lang);
        let page = engine.answer(&request).await.unwrap();
        next = page
            .actions
            .iter()
            .find(|it| it.label == lang.pick("Next page", "下一页"))
            .map(|it| it.command.clone());
        pages.push(page);
    }
    pages
}

fn assert_fits(reply: &Reply, question: &str) {
    let (slack, discord) =
        (kepbot_adapters::slack::render(reply), kepbot_adapters::discord::render(reply));
    let matrix = kepbot_adapters::matrix::render(reply);
    assert_eq!(slack::refusal(&slack), None, "{question}");
    assert!(!discord::is_refused(&discord), "{question}");
    assert!(matrix.to_string().len() < 40_000, "{question}");
    let wecom = kepbot_adapters::webhook::render(Service::WeCom, reply, None);
    assert!(wecom["markdown"]["content"].as_str().unwrap().len() <= 4096, "{question}");

    let rendered = [slack["blocks"].to_string(), discord.to_string(), matrix["body"].to_string()];
    for span in reply.blocks.iter().flat_map(|block| block.line().spans()) {
        if let Span::Link { url, .. } = span {
            assert!(rendered.iter().all(|message| message.contains(url)), "{question} lost {url}");
        }
    }
}

#[tokio::test]
async fn every_kep_gate_and_release_fits_every_platform_in_both_languages() {
    let installation = Installation::new();
    let engine =
        Engine::new(kepbot_storage::Store::open(&installation.path("data")).await.unwrap())
            .await
            .unwrap();
    let mut catalog = engine.store().catalog().await.unwrap();
    let mut questions: Vec<String> =
        ["help", "upgrade 1.0 1.37", "api v1beta1", "search dra", "support", "kep 0"]
            .map(String::from)
            .into();
    questions.extend(
        ["APIs", "gates", "notes", "defaults", "deprecations", "features"]
            .map(|part| format!("upgrade 1.19 1.37 {part}")),
    );
    questions.extend(
        catalog
            .keps()
            .await
            .unwrap()
            .iter()
            .flat_map(|kep| ["kep", "why"].map(|it| format!("{it} {}", kep.key()))),
    );
    questions.extend(catalog.gate_names().await.unwrap().iter().map(|name| format!("gate {name}")));
    questions.extend(
        catalog
            .releases()
            .await
            .unwrap()
            .iter()
            .map(|release| format!("release {}", release.version)),
    );
    assert!(questions.len() > 1800);
    for (question, lang) in
        questions.iter().flat_map(|question| [(question, Lang::En), (question, Lang::Zh)])
    {
        for page in pages(&engine, question, lang).await {
            assert_ne!(page.kind, "unknown", "{question}");
            assert_fits(&page, question);
        }
    }

    // Text that is echoed: wide characters across each limit, and everything that could ping.
    for length in [38, 59, 61, 79, 81, 99, 101, 399, 401, 3000] {
        let manifest = format!(
            "kind: CronJob\napiVersion: batch/v1beta1\nmetadata: {{name: {}}}\n---\n",
            "😀边*".repeat(length / 3)
        );
        for question in [
            format!("search sidecar {}", "😀".repeat(length)),
            format!("check 1.34\n{}", manifest.repeat(3)),
        ] {
            pages(&engine, &question, Lang::Zh)
                .await
                .iter()
                .for_each(|page| assert_fits(page, &question));
        }
    }
    let hostile = "kind: CronJob\napiVersion: batch/v1beta1\nmetadata: {name: '` <!channel> @everyone <@1> <b> [a](b)'}";
    let reply = &pages(&engine, &format!("check 1.34\n{hostile}"), Lang::En).await[0];
    let (slack, discord) = (
        kepbot_adapters::slack::render(reply),
        kepbot_adapters::discord::render(reply).to_string(),
    );
    assert!(
        slack["blocks"].to_string().contains("<!channel>")
            && !slack["blocks"].to_string().contains("mrkdwn")
    );
    assert!(
        !slack["text"].to_string().contains("<!channel>")
            && !discord.contains("@everyone")
            && !discord.contains("<@1>")
    );
    assert!(
        kepbot_adapters::matrix::render(reply)["formatted_body"].to_string().contains("&lt;b&gt;")
    );
}

fn spec(path: &str) -> Value {
    let text = std::fs::read_to_string(corpus("platform-specs").join(path)).unwrap();
    serde_json::from_str(&text).unwrap_or_else(|_| serde_saphyr::from_str(&text).unwrap())
}

#[track_caller]
fn assert_valid(schema: &Value, instance: &Value) {
    let validator = jsonschema::validator_for(schema).unwrap();
    let errors: Vec<String> = validator
        .iter_errors(instance)
        .map(|error| format!("{}: {error}", error.instance_path()))
        .collect();
    assert!(errors.is_empty(), "{errors:#?}");
}

#[tokio::test]
#[ignore = "reads the corpus"]
async fn the_slack_manifest_and_calls_match_slacks_specifications() {
    let schema = spec("slack-manifest/manifest.schema.1.0.0.json");
    assert_valid(
        &schema,
        &serde_json::from_str(include_str!("../deploy/slack/manifest.json")).unwrap(),
    );
    assert!(!jsonschema::is_valid(&schema, &spec("slack-manifest/v1.manifest.invalid.json")));

    let (mut installation, slack) = crate::slack::cast().await;
    let server = installation.serve().await;
    slack.ask(MEMBER, "subscribe").await;
    slack.ask(ADMIN, "subscribe").await;
    let mut sample = spec("slack-samples/socket_app_mention.json");
    sample["payload"]["event"]["text"] = "<@UBOT> kep 753".into();
    slack.send_frame(Some(sample));
    crate::support::assert_has(slack.next_post().await, &["GA since 1.33"]);
    server.terminate().await;
    slack.faults.push(crate::support::wire::Fault::Refuse("fatal_error"));
    let _server = installation.set("KEPBOT_NOW", "2026-10-06").serve().await;
    slack.next_post().await;

    let calls = slack.workspace().calls.clone();
    assert_eq!(calls.iter().map(|call| &call.0).collect::<std::collections::HashSet<_>>().len(), 6);
    for (method, arguments, _) in calls {
        let (known, given) =
            (spec(&format!("slack-methods/{method}.json")), arguments.as_object().unwrap());
        assert!(given.keys().all(|name| known["args"][name].is_object()), "{method}: {arguments}");
        let mut required = known["args"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, it)| it["required"] == true && *name != "token");
        assert!(required.all(|(name, _)| given.contains_key(name)), "{method}: {arguments}");
    }
}

#[tokio::test]
#[ignore = "reads the corpus"]
async fn discord_calls_match_its_openapi_description() {
    let (installation, discord) = crate::discord::cast().await;
    let _server = installation.serve().await;
    discord.say(&discord.message("@bot upgrade 1.30 1.34", &[])).await;
    discord.interact(&discord.command("help", &[], 0)).await;
    let mut typing = discord.command("kep", &[("kep", "dra")], 0);
    (typing["type"], typing["data"]["options"][0]["options"][0]["focused"]) =
        (4.into(), true.into());
    discord.interact(&typing).await;

    let api = spec("discord/openapi.json");
    for (call, path, method) in [
        ("PUT applications", "/applications/{application_id}/commands", "put"),
        ("POST channels", "/channels/{channel_id}/messages", "post"),
        (
            "POST interactions",
            "/interactions/{interaction_id}/{interaction_token}/callback",
            "post",
        ),
    ] {
        let mut schema =
            api["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
                .clone();
        schema["components"] = json!({"schemas": api["components"]["schemas"]});
        let bodies: Vec<Value> = discord
            .guild()
            .calls
            .iter()
            .filter(|it| it.0.starts_with(call))
            .map(|it| it.1.clone())
            .collect();
        assert!(!bodies.is_empty(), "{call}");
        bodies.iter().for_each(|body| assert_valid(&schema, body));
    }
}

#[tokio::test]
#[ignore = "reads the corpus"]
async fn a_matrix_reply_matches_the_event_schemas() {
    let (installation, bot, asker) = crate::matrix::cast().await;
    let _server = installation.serve().await;
    let room = asker.room_with(&bot).await;
    let content =
        &asker.reply_to(&room, &bot, &asker.say(&room, "!k8s kep 753").await).await["content"];
    assert_valid(
        &spec("matrix/schema/m.room.message$m.notice.yaml")["properties"]["content"],
        content,
    );
    assert_valid(&spec("matrix/m.mentions.yaml"), &content["m.mentions"]);
}
