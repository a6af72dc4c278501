//! Numbers, positions, batches and graph files as people write them.

use sprague::{Batch, Budget, Error, IBig, Position, Query, Reader, Result, Solver, catalogue, parse_integer};

fn show(position: &Position) -> String {
    position.components().iter().map(ToString::to_string).collect::<Vec<_>>().join(" | ")
}

/// The message, the help, and the word pointed at.
fn complaint(error: Error) -> String {
    assert_eq!(error.limit(), None);
    format!(
        "{error} / {} / <{}>",
        error.help().map_or("", |help| help),
        error.place().map_or("", |(line, span)| &line[span])
    )
}

#[test]
fn numbers_are_exact() {
    for (text, value) in
        [("1_000", 1000), ("2.5e3", 2500), ("３*2^4-1", 47), ("2**3^2", 512), ("-(1+2)^2", -9), ("1^1e30", 1)]
    {
        assert_eq!(parse_integer(text).unwrap(), IBig::from(value), "{text}");
    }
    assert_eq!(parse_integer("10^1000000-1").unwrap() + 1, IBig::from(10).pow(1_000_000));
    for text in
        ["", "1.5", "1e-2", "2^-1", "1.23457E+17", "10^1000000", "9^9^9^9", "1e99999999999999999999", "(1", "0x1"]
    {
        assert!(parse_integer(text).is_err(), "{text}");
    }
    assert!(parse_integer(&"(".repeat(100_000)).is_err());
}

#[test]
fn positions_are_read_however_they_are_spaced() {
    for (text, wanted) in [
        ("NIM 3,5;\t7", "nim 3 | nim 5 | nim 7"),
        ("尼姆　３，５", "nim 3 | nim 5"),
        ("nim 10^2+7+bash:3 4+.77 2", "nim 107 | bash:3 4 | .77 2"),
        ("wythoff 100,200 + sub:1,100 5", "wythoff (100, 200) | sub:1,100 5"),
    ] {
        assert_eq!(show(&text.parse().unwrap()), wanted);
    }
}

#[test]
fn bad_positions_point_at_the_word_and_suggest_the_fix() {
    for (text, wanted) in [
        ("kayels 5", "did you mean kayles? / <kayels>"),
        ("nim 3 1,000", "1_000 for one number, or 1 0 for several / <1,000>"),
        ("nim 12,045", "12_045 for one number, or 12 45 for several"),
        ("wythoff 1,000", "ambiguous"),
        ("nim 3 kayles 4", "+ kayles / <kayles>"),
        ("nim 3 + 4", "is a number, where a game should be"),
        ("nim 3 +", "a game is missing"),
        ("nim", "nim 5 / <nim>"),
        ("nim -3", "negative"),
        ("nim 2.000", "ambiguous"),
        ("nim 1\u{a0}000", "ambiguous"),
        ("nim 1.2E+18", "rounded"),
        ("wythoff 1 2 3", "takes 2 numbers, but the last has 1 /  / <3>"),
        ("bash 5", "bash:M"),
        ("sub:1, 3 9", "no spaces"),
        ("sub:5-2 9", "backwards"),
        ("sub:0,1 9", "at least 1"),
        ("0.7x 5", "`x`"),
        ("2.7 5", "0 or 4"),
    ] {
        let complaint = complaint(text.parse::<Position>().unwrap_err());
        assert!(complaint.contains(wanted), "{text}: {complaint}");
    }
}

#[test]
fn every_example_in_the_catalogue_is_solved() {
    for entry in catalogue().iter().filter(|entry| !entry.usage().ends_with("FILE")) {
        let result = Solver::new(&Budget::new()).solve(&entry.example().parse().unwrap(), Query::new());
        assert!(result.is_ok(), "{}", entry.example());
    }
}

fn batch(game: &str, text: &str, counted: bool) -> Vec<String> {
    let (game, budget) = (game.parse().unwrap(), Budget::new());
    let batch = if counted { Batch::counted(&game, text, &budget) } else { Batch::lines(&game, text, &budget) };
    batch.map(|case| case.map_or_else(complaint, |(line, position)| format!("{line}: {}", show(&position)))).collect()
}

#[test]
fn batches_keep_their_line_numbers() {
    assert_eq!(batch("nim", "\u{feff}1 2 # two\r\n,,\r\"4\";1,\n", false), ["1: nim 1 | nim 2", "3: nim 4 | nim 1"]);
    assert_eq!(batch("wythoff", "2\n1\n1 2\n1 3\n5", true), ["2: wythoff (1, 2)", "4: wythoff (3, 5)"]);
    for (text, counted, wanted) in [
        ("heaps\n1", false, "--columns heaps"),
        ("1\n\n2 1,000", false, "line 3: `1,000` is ambiguous"),
        ("3,#DIV/0!,3", false, "<#DIV/0!>"),
        ("2\n1 5\n3 1", true, "before case 2 of 2"),
        ("1\n1 5\n7", true, "line 3: more follows"),
        ("", true, "empty"),
    ] {
        assert!(batch("nim", text, counted).last().unwrap().contains(wanted), "{text:?}");
    }
}

/// The first winning move of a token.
fn graph(text: &str, token: &str, counted: bool) -> Result<String> {
    let name = format!("a graph {:?}.txt", std::thread::current().id());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    let budget = Budget::new();
    let mut reader = Reader::new(&budget).counted(counted);
    let position = reader.position(&[&format!("graph:{}", path.display()), token])?;
    let answer = Solver::new(&budget).solve(&position, Query::new())?;
    Ok(answer.moves().first().map(|m| m.to().to_string()).unwrap_or_default())
}

#[test]
fn graph_files_read_the_same_however_they_are_saved() {
    for text in [
        "甲 b\nb c-1\n甲 c-1",
        "\u{feff}甲,b\r\n\r\nb,c-1,\r\n,,\r\n\"甲\",\"c-1\"\r\n",
        "Edges of my game\nFrom;To\n甲->b # first\nb -> c-1\n# last\n甲\tc-1",
        "source，target\r甲，b\rb→c-1\r甲；c-1",
    ] {
        assert_eq!(graph(text, "甲", false).unwrap(), "c-1", "{text:?}");
    }
    assert!(complaint(graph("a b\nb c 5", "a", false).unwrap_err()).contains("line 2: an edge is two names"));
    for (text, cause) in [("a-->b", "arrow"), ("a source\nsource target\ntarget b", "header or an edge")] {
        assert!(complaint(graph(text, "a", false).unwrap_err()).contains(cause), "{text}");
    }
    assert!(complaint(graph("start end", "strat", false).unwrap_err()).contains("did you mean start?"));
}

#[test]
fn a_judges_first_line_is_counts_only_when_asked() {
    let text = "4 2\n1 2\n2 3\n";
    assert_eq!(graph(text, "4", true).unwrap(), "");
    assert!(complaint(graph(text, "4", false).unwrap_err()).contains("--counted"));
    assert!(graph(text, "5", true).is_err() && graph("3 1\n1 7", "1", true).is_err());
    assert!(complaint(graph("4 3\n1 2\n", "1", true).unwrap_err()).contains("promises 3 edges"));
}
