//! The examples in the help and the manual really work.

use crate::support::installation::Installation;

const CHAT_MANUALS: [&str; 2] =
    [include_str!("../docs/chat.md"), include_str!("../docs/zh/chat.md")];
const PAGES: [&str; 4] = [
    include_str!("../README.md"),
    include_str!("../README.zh-CN.md"),
    CHAT_MANUALS[0],
    CHAT_MANUALS[1],
];

#[test]
fn the_examples_in_the_command_lines_help_succeed() {
    let installation = Installation::new();
    let help = installation.run(&["--help"]).stdout;
    let examples: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("  kepbot ")).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let run = installation.run(&example.split(' ').collect::<Vec<_>>());
        assert!(run.code == 0 && run.stdout.contains("1."), "{example}: {run:?}");
    }
}

/// In a `console` block each line after `k8s> ` is asked, and each line below it must be in the
/// reply. An ellipsis stands for what is left out.
#[test]
fn the_exchanges_in_the_manual_are_real() {
    let installation = Installation::new();
    let blocks = PAGES
        .iter()
        .flat_map(|page| page.split("```console\n").skip(1))
        .map(|rest| rest.split("\n```").next().unwrap());
    let mut exchanges = 0;
    for block in blocks {
        let questions: Vec<&str> =
            block.lines().filter_map(|line| line.strip_prefix("k8s> ")).collect();
        let replies =
            installation.run_with_input(&["chat"], questions.join("\n").as_bytes()).stdout;
        let shown = block
            .lines()
            .filter(|line| !line.starts_with("k8s> "))
            .flat_map(|line| line.split('…'));
        crate::support::assert_has(replies, &shown.map(str::trim).collect::<Vec<_>>());
        exchanges += questions.len();
    }
    assert!(exchanges >= 6);
}

#[test]
fn the_commands_in_the_chat_manuals_are_understood() {
    let installation = Installation::new();
    for manual in CHAT_MANUALS {
        let rows = manual.lines().filter(|line| line.starts_with("| `"));
        let commands: Vec<&str> = rows
            .flat_map(|row| row.split('|').take(3))
            .flat_map(|cell| cell.split('`').skip(1).step_by(2))
            .collect();
        assert!(commands.len() > 30);
        let run = installation
            .run_with_input(&["ask", "--format", "json", "-"], commands.join("\n").as_bytes());
        assert_eq!((run.code, run.stdout.lines().count()), (0, commands.len()), "{run:?}");
        for (command, line) in commands.iter().zip(run.stdout.lines()) {
            let needs_a_chat = line.contains("works in a chat") || line.contains("只能在聊天中");
            assert!(!line.starts_with(r#"{"kind":"unknown""#) || needs_a_chat, "{command}: {line}");
        }
    }
}

#[test]
fn the_example_configuration_names_real_settings() {
    let lines = include_str!("../deploy/kepbot.example.toml")
        .lines()
        .filter(|line| !line.starts_with("# "));
    let switched_on: Vec<&str> = lines.map(|line| line.trim_start_matches('#')).collect();
    let installation = Installation::new();
    let run = installation.run(&[
        "ask",
        "753",
        "--config",
        &installation.write("kepbot.toml", switched_on.join("\n")),
    ]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}
