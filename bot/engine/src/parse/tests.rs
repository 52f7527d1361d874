use kepbot_data::{Provider, Stage, Version};

use super::*;
use crate::wording::HELP;

fn query(text: &str) -> Query {
    parse(text).query
}

#[test]
fn both_languages_and_many_spellings_give_one_query() {
    let minor = Version::from_minor;
    let rows = [
        (
            Query::Kep(KepRef::Number(KepNumber(753)), Focus::Today),
            &["753", "/k8s KEP-753", "kep753", "kep #753", "提案７５３", "https://kep.k8s.io/753"]
                [..],
        ),
        (Query::Why(KepRef::Number(KepNumber(753))), &["why kep 753", "依據 753"]),
        (
            Query::Upgrade { from: minor(3), to: minor(30), part: None },
            &["upgrade v1.3.1 -> 1.30", "升级 1。3到1。30"],
        ),
        (
            Query::Release(ReleaseQuery {
                version: Some(minor(33)),
                stage: Some(Stage::Stable),
                area: Some(Area::sig("node")),
            }),
            &["release 1.33 ga sig-node", "版本 SIG-Node 稳定 v1.33", "版本 1.33 ga 关于 节点"],
        ),
        (
            Query::Support { provider: Provider::Ack, version: None },
            &["support ACK", "支持 阿里云"],
        ),
        (Query::Usage(Command::Gate), &["gate", "门控"]),
        (Query::ImpossibleVersion("2.0".into()), &["release 2.0"]),
    ];
    for (expected, texts) in rows {
        texts.iter().for_each(|text| assert_eq!(query(text), expected, "{text}"));
    }
    assert_eq!(
        query("subscribe fri 5:30pm Asia/Shanghai zh"),
        query("订阅每周五下午五点半 北京时间 中文")
    );
    assert_eq!([parse("release 1.33 page 2").page, parse("版本 1.33 第2页").page], [2, 2]);
}

#[test]
fn a_question_may_begin_like_a_command() {
    for text in [
        "watch cache",
        "why is my pod pending",
        "support for swap",
        "API server tracing",
        "版本偏差策略",
        "helpful",
    ] {
        assert!(matches!(query(text), Query::Question(_)), "{text}");
    }
}

#[test]
fn every_example_in_the_help_is_a_command() {
    for (command, english, chinese) in HELP {
        for (lang, (arguments, _)) in [(Lang::En, english), (Lang::Zh, chinese)] {
            let example = lang.command(*command, arguments);
            let is_not_one = matches!(
                query(&example),
                Query::Question(_) | Query::Usage(_) | Query::Manage(Order::Subscribe(Err(_)))
            );
            assert!(!is_not_one, "{example}");
        }
    }
}
