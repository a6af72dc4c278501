#![no_main]

mod common;

use sprague::{GraphFormat, Position, Reader};

libfuzzer_sys::fuzz_target!(|input: (bool, u8, u8, &str)| {
    let (counted, game, format, text) = input;
    let games = ["graph", "hackenbush", "node-kayles", "arc-kayles", "geography"];
    let format = GraphFormat::ALL.get(usize::from(format) % GraphFormat::ALL.len()).copied();
    let path = std::env::temp_dir().join(format!("sprague-fuzz-{}.txt", std::process::id()));
    std::fs::write(&path, text).unwrap();
    let name = format!("{}:{}", games[usize::from(game) % games.len()], path.display());
    if let Ok(game) = Reader::new(&common::budget()).counted(counted).graph_format(format).game(&name) {
        let states = text.split_whitespace().filter_map(|word| game.rules().read(word, &common::budget()).ok()).take(3);
        common::solve(&states.fold(Position::new(), |position, state| position.with(&game, state)));
    }
});
