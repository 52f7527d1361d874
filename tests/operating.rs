//! Running the bot: settings, probes, backups, and faults of the machine.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::support::assert_has;
use crate::support::chat::Chat;
use crate::support::installation::Installation;
use crate::support::person::cast;
use crate::support::slack::{ADMIN, MEMBER, Slack};
use crate::support::wire::Fault;

#[tokio::test]
async fn probes_metrics_and_json_logs_tell_how_it_is_doing() {
    let (mut installation, slack) = Slack::with_installation().await;
    let server = installation.set("KEPBOT_LOG_FORMAT", "json").serve().await;
    slack.ask(MEMBER, "kep 753").await;
    slack.ask(MEMBER, "kep 99999").await;
    assert_eq!(server.get("/healthz").await.0, 200);
    assert_has(
        server.get("/metrics").await.1,
        &[
            r#"kepbot_questions_total{platform="slack",kind="kep",outcome="answered"} 1"#,
            r#"kind="unknown",outcome="no_answer"} 1"#,
            "kepbot_answer_duration_seconds_count 2",
            "kepbot_data_age_seconds 36",
            "kepbot_outbox_depth 0",
        ],
    );
    assert!(
        server
            .log()
            .lines()
            .all(|line| serde_json::from_str::<Value>(line).unwrap()["level"].is_string())
    );
}

#[tokio::test]
async fn sigterm_lets_replies_finish() {
    let (installation, slack) = Slack::with_installation().await;
    let server = installation.serve().await;
    slack.faults.push(Fault::RateLimit);
    slack.deliver(&slack.mention("C1", MEMBER, "kep 753"));
    slack.faults.all_met().await;
    server.terminate().await;
    assert_eq!(slack.workspace().posts.len(), 1);
}

#[tokio::test]
async fn a_second_server_is_refused_and_a_backup_taken_beside_the_first_restores() {
    let (mut installation, slack) = Slack::with_installation().await;
    let server = installation.serve().await;
    slack.ask(ADMIN, "subscribe friday 17:00 Europe/Berlin").await;
    installation.run(&["serve"]).assert_refused(1, &["already running"]);
    assert_eq!(installation.ask("kep 753")["kind"], "kep");
    std::fs::create_dir(installation.path("restored")).unwrap();
    assert_eq!(installation.run(&["backup", "restored/kepbot.db"]).code, 0);
    installation.run(&["backup", "restored/kepbot.db"]).assert_refused(1, &["exists"]);
    drop(server);

    let _server =
        installation.set("KEPBOT_DATA_DIR", installation.path("restored").display()).serve().await;
    assert_has(slack.ask(MEMBER, "settings").await, &["every Friday at 17:00 Europe/Berlin"]);
}

#[tokio::test]
async fn what_a_released_format_holds_is_still_understood() {
    let (installation, slack) = Slack::with_installation().await;
    installation.execute(include_str!("stores/format-5.sql")).await;
    let _server = installation.serve().await;
    assert_has(&slack.next_post().await["text"], &["Queued before", "https://example.org/"]);
    for (question, words) in [
        ("settings", &["中文", "Asia/Shanghai", "Friday at 17:00 Europe/Berlin", "KEPs: 753"][..]),
        ("digest", &["1.37 is out", "1.36.9", "ImageVolume", "GA slips from 1.40 to 1.41"]),
        ("api kettle", &["removed in 1.33"]),
        ("应用铠甲", &["KEP-24", "版本解读"]),
    ] {
        assert_has(slack.ask(MEMBER, question).await, words);
    }
    slack.ask(ADMIN, "cluster add prod eks 1.33.5").await;
    assert_has(slack.ask(MEMBER, "clusters").await, &["prod", "1.33.5"]);
}

#[test]
fn a_mistyped_setting_is_named_with_the_nearest_one() {
    let mut installation = Installation::new();
    for (text, words) in [
        ("[matrix]\nhomesever = 'x'", "did you mean matrix.homeserver?"),
        ("[slack]\nbot_token = hush", "line 2"),
        ("rate_limit = 'many'", "KEPBOT_RATE_LIMIT (rate_limit) must be"),
        ("[matrix]\nuser = 'kepbot'", "KEPBOT_MATRIX_PASSWORD"),
        (
            "[webhook.ops]\nservice = 'wecom'\nurl = 'http://127.0.0.1:9/hush'\nsubscribe = 'someday'",
            "webhook.ops.subscribe",
        ),
    ] {
        let file = installation.write("kepbot.toml", text);
        let run = installation.set("KEPBOT_RATE_LIMIT", "").run(&["serve", "--config", &file]);
        run.assert_refused(1, &[words]);
        assert!(!run.stderr.contains("hush"));
    }
    installation.set("KEPBOT_SERVICE_HOST", "10.0.0.1").set("KEPBOT_SLACK_BOTTOKEN", "x");
    installation.run(&["serve"]).assert_refused(1, &["kepbot: there is no setting KEPBOT_SLACK_BOTTOKEN; did you mean KEPBOT_SLACK_BOT_TOKEN?\n"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_doctor_says_what_is_wrong_and_how_to_mend_it() {
    let (mut installation, _bot, _) = cast().await;
    let slack = Slack::start().await;
    slack.configure(&mut installation);
    let healthy = installation.run(&["doctor"]);
    assert_eq!(healthy.code, 0, "{healthy:?}");
    assert_has(
        healthy.stdout,
        &["ok   matrix", "ok   slack", "ok   store", "42 days old; run `kepbot sync`"],
    );

    slack.workspace().hides_history = true;
    installation
        .set("KEPBOT_MATRIX_PASSWORD", "wrong")
        .run(&["doctor"])
        .assert_refused(1, &["KEPBOT_MATRIX_PASSWORD", "channels:history"]);
}

#[tokio::test]
async fn credentials_are_private_to_their_owner() {
    let (mut installation, ..) = cast().await;
    installation
        .set("KEPBOT_DATA_DIR", installation.path("new").display())
        .serve()
        .await
        .terminate()
        .await;
    installation.run(&["backup", "copy.db"]);
    for path in ["new", "new/kepbot.db", "new/matrix", "new/matrix/login.json", "copy.db"] {
        assert_eq!(
            installation.path(path).metadata().unwrap().permissions().mode() & 0o077,
            0,
            "{path}"
        );
    }
}

#[tokio::test]
async fn a_locked_store_is_logged_and_loses_nothing() {
    let (installation, slack) = Slack::with_installation().await;
    let server = installation.serve().await;
    slack.ask(ADMIN, "subscribe friday").await;

    let lock = installation.execute("BEGIN IMMEDIATE").await;
    assert_has(slack.ask(MEMBER, "kep 753").await, &["GA since 1.33"]);
    assert_has(slack.ask(ADMIN, "unsubscribe").await, &["Sorry"]);
    assert_has(server.log(), &["is locked by another program"]);
    drop(lock);
    assert_has(slack.ask(ADMIN, "subscribe 10:00").await, &["every Friday at 10:00"]);
}

/// A limit on the size of its files stands in for a full disk, which needs no privileges.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_logged_and_loses_nothing() {
    let (installation, slack) = Slack::with_installation().await;
    let script = r#"trap '' XFSZ; exec "$0" serve"#;
    let server = installation
        .start_command(installation.program("sh", &["-c", script, env!("CARGO_BIN_EXE_kepbot")]));
    server.connected().await;
    slack.ask(ADMIN, "subscribe friday").await;
    let limit_files = |bytes: &str| {
        let arguments = ["--pid", &server.child.id().to_string(), &format!("--fsize={bytes}:")];
        assert!(installation.program("prlimit", &arguments).status().unwrap().success());
    };

    limit_files(&installation.path("data/kepbot.db-wal").metadata().unwrap().len().to_string());
    assert_has(slack.ask(MEMBER, "kep 753").await, &["GA since 1.33"]);
    assert_has(slack.ask(ADMIN, "unsubscribe").await, &["Sorry"]);
    server.logged("the disk that holds").await;
    limit_files("unlimited");
    assert_has(slack.ask(ADMIN, "subscribe 10:00").await, &["every Friday at 10:00"]);
}

#[tokio::test]
async fn idle_and_half_sent_connections_are_bounded_and_time_out() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    let (mut installation, slack) = Slack::with_installation().await;
    installation.set("KEPBOT_HTTP_API", "on");
    let script = r#"ulimit -n 400; exec "$0" serve"#;
    let server = installation
        .start_command(installation.program("sh", &["-c", script, env!("CARGO_BIN_EXE_kepbot")]));
    server.connected().await;
    let address = server.url("").await.replace("http://", "");
    let beginnings = [
        "",
        "GET /healthz HTTP/1.1\r\nhost: a",
        "GET /healthz HTTP/1.1\r\nhost: a\r\n\r\n",
        "POST /api/v1/check HTTP/1.1\r\nhost: a\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n{",
    ];
    let mut connections = Vec::new();
    for beginning in beginnings.iter().cycle().take(600) {
        let mut connection = tokio::net::TcpStream::connect(&address).await.unwrap();
        connection.write_all(beginning.as_bytes()).await.unwrap();
        connections.push(connection);
    }
    assert_has(slack.ask(MEMBER, "kep 753").await, &["GA since 1.33"]);
    assert_eq!(server.get("/readyz").await.0, 200);
    let all_closed = async {
        for mut connection in connections {
            drop(connection.read_to_end(&mut Vec::new()).await);
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(30), all_closed).await.unwrap();
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}

#[test]
fn a_backup_of_a_mistyped_folder_is_refused_and_creates_nothing() {
    let installation = Installation::new();
    for command in [&["backup", "copy.db"][..], &["misses"]] {
        let run = installation.run(&[command, &["--data-dir", "dtaa"]].concat());
        run.assert_refused(1, &["there is no store in dtaa", "--data-dir"]);
    }
    assert!(!installation.path("dtaa").exists() && !installation.path("copy.db").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_is_no_panic() {
    let mut installation = Installation::new();
    installation.set("KEPBOT_LOG", "debug").set("KEPBOT_HTTP_LISTEN", "");
    for (command, status) in [
        ("backup none/copy.db", 1),
        ("misses", 0),
        ("serve", 1),
        ("frobnicate", 2),
        ("ask are sidecars GA", 0),
    ] {
        let script = format!(r#"exec "$0" {command} </dev/null >/dev/null 2>/dev/full"#);
        let ended =
            installation.program("sh", &["-c", &script, env!("CARGO_BIN_EXE_kepbot")]).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{command}");
    }
}

#[tokio::test]
async fn a_backup_leaves_an_earlier_releases_store_as_that_can_open_it() {
    let installation = Installation::new();
    let as_released = "DROP TABLE clusters; DROP TABLE threads; DROP TABLE misses; DELETE FROM _sqlx_migrations WHERE version > 5; PRAGMA user_version = 5";
    let mut store = installation.execute(as_released).await;
    assert_eq!(installation.run(&["backup", "copy.db"]).code, 0);
    let format = sqlx::query_scalar::<_, i64>("SELECT max(version) FROM _sqlx_migrations");
    assert_eq!(format.fetch_one(&mut store).await.unwrap(), 5);
}

#[tokio::test]
async fn a_server_that_nobody_can_ask_says_so() {
    let mut installation = Installation::new();
    let server = installation.set("KEPBOT_HTTP_LISTEN", "off").start();
    server.logged("nobody can ask, since no platform is configured").await;
}

#[tokio::test]
async fn a_server_has_one_heap_unless_its_operator_says_otherwise() {
    let (mut installation, _slack) = Slack::with_installation().await;
    for heaps in ["1", "4"] {
        let server = installation.serve().await;
        let variables = std::fs::read_to_string(format!("/proc/{}/environ", server.child.id()));
        assert_has(variables.unwrap(), &[&format!("MALLOC_ARENA_MAX={heaps}\0")]);
        server.terminate().await;
        installation.set("MALLOC_ARENA_MAX", "4");
    }
}
