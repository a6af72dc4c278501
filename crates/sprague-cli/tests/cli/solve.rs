use serde_json::json;

use crate::{assert_refused, command, feed, json, run, text};

#[test]
fn json_has_exactly_the_promised_fields() {
    assert_eq!(
        json("solve nim 3 5 + kayles 4 --moves 1"),
        json!({"winner": "first", "play": "normal", "basis": "proved", "grundy": "7",
               "moves": [{"component": 1, "from": ["5"], "to": [["2"]], "leaves": [["2"]]}], "more_moves": false})
    );
    assert_eq!(json("solve wythoff 1e18 1e17")["grundy"], json!(null));
}

#[test]
fn a_move_leaves_any_number_of_components() {
    assert_eq!(json("solve nim 4")["moves"][0]["to"], json!([]));
    assert_eq!(json("solve kayles 3")["moves"][0]["to"], json!([["1"], ["1"]]));
    assert_eq!(json("solve wythoff 4 9")["moves"][0]["to"], json!([["4", "7"]]));
}

#[test]
fn flags_go_anywhere_and_a_position_may_be_one_string() {
    let wanted = text("solve nim 1 1 5 --play misere --timeout 9");
    assert_eq!(text("--timeout 9 solve --play MISERE nim 1 1 5"), wanted);
    assert_eq!(text("solve nim 1 --play Misère 1 5"), wanted);
    assert_eq!(feed(command("solve --play misere").arg("nim 1 1 5"), b"").out, wanted);
}

#[test]
fn moves_are_counted() {
    for (flag, count) in [("", 5), ("--moves 0", 0), ("--moves 2", 2), ("--moves ALL", 7), ("--moves 1e30", 7)] {
        let answer = json(&format!("solve nim 1 1 1 1 1 1 1 {flag}"));
        assert_eq!(answer["moves"].as_array().unwrap().len(), count, "{flag}");
        assert_eq!(answer["more_moves"], count < 7, "{flag}");
    }
    assert!(text("solve nim 1 1 1 --moves 1").contains("--moves all"));
}

#[test]
fn only_a_finished_game_is_called_over() {
    assert!(text("solve nim 0 --play misere").contains("already over"));
    assert!(!text("solve nim 5 --moves 0").contains("already over"));
}

#[test]
fn a_refusal_is_explained_too() {
    let run = run("solve grundy 10^18 --explain", "");
    assert!(run.status == 3 && run.out.starts_with("Methods tried:") && run.out.contains("declined"), "{}", run.out);
}

#[test]
fn a_compound_is_explained_by_what_decides_it() {
    let every = text("solve nim 4 3 --compound every --explain");
    assert!(every.contains("component  suspense") && every.contains("the winner delays"), "{every}");
    let ended = text("solve nim 0 3 --compound conjunctive --explain");
    assert!(ended.contains("nim 3      not needed") && !ended.contains("unknown"), "{ended}");
}

#[test]
fn explanations_stay_short() {
    let heaps: String = (1..=3000).map(|heap| format!(" {heap}")).collect();
    let many = text(&format!("solve --explain nim{heaps}"));
    assert!(many.lines().count() < 50 && many.contains("and 2975 more") && many.contains("101110111000"), "{many}");

    let huge = text("solve --explain nim 10^5000 3");
    assert!(huge.len() < 1500 && huge.contains("(5001 digits)") && huge.contains("--json"), "{huge}");
    let answer = json("solve --explain nim 10^5000 3");
    assert_eq!(answer["grundy"].as_str().unwrap().len(), 5001);
    assert!(answer["explanation"].as_str().unwrap().contains("xor"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (position, mention) in [
        ("nim -3", "negative"),
        ("nim 4 -2^64 --json", "negative"),
        ("nim -1_000", "negative"),
        ("nim 1,000", "ambiguous"),
        ("kayels 5", "did you mean kayles?"),
        ("kayles 9 --play sj", "misere"),
        ("nim 3 --mvoes 2", "--moves"),
        ("nim 3 --moves some", "or all"),
        ("graph:no-such-file a", "no-such-file"),
        ("", "POSITION"),
    ] {
        assert_refused(&format!("solve {position}"), 2, mention);
    }
}

#[test]
fn a_message_points_at_the_word_and_cannot_drive_the_terminal() {
    assert!(run("solve 尼姆 ３ x", "").err.contains("    尼姆 ３ x\n            ^\n"));
    assert!(!run("solve nim 3 \x1b[2J", "").err.contains('\x1b'));
}

#[test]
fn graph_files() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |edges: &str, rest: &str| {
        std::fs::write(folder.path().join("edges"), edges).unwrap();
        feed(command(&format!("solve graph:edges {rest}")).current_dir(&folder), b"")
    };
    assert!(solve("a b\nb a\n", "a").out.contains("draw"));
    assert!(solve("-1 -2\n", "-1").out.contains("-1 -> -2"));
    assert!(solve("a \x1bc\n", "a").out.contains("a -> \\u{1b}c"));

    let (plain, counted) = (solve("3 2\n1 2\n2 3\n", "3"), solve("3 2\n1 2\n2 3\n", "3 --counted"));
    assert!(plain.status == 2 && plain.err.contains("--counted"));
    assert!(counted.out.contains("second player") && counted.err.is_empty());
}

#[test]
fn leaves_holds_the_empty_heaps_too() {
    let beans = "solve rule:[[0,n-1]][:n] 2 --play misere";
    assert_eq!(json(beans)["moves"][0]["leaves"], json!([["0"], ["1"]]));
    assert!(text(beans).contains("2 -> 0 + 1"));
    assert_eq!(json("solve nim 4")["moves"][0]["leaves"], json!([["0"]]));
    assert_eq!(json("solve kayles 3")["moves"][0]["leaves"], json!([["1"], ["1"]]));
}
