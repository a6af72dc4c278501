#![no_main]

use std::fs;
use std::path::Path;

use sprague::{Budget, Game, Play, Solver};

/// A game for each kernel that reads checkpoints.
const GAMES: [&str; 9] =
    ["0.6", "0.76", "grundy", "0.3003", "sub:2,5,301", "sub:squares", "sub:primes", "0.3e", "allbut:2,3,700"];

const HEADER: usize = 28;

/// A file with this body and the right checksums, which mutation alone would never find.
fn sealed(body: &[u8]) -> Vec<u8> {
    let mut file = b"SPRAGUE\0\x01\0\0\0".to_vec();
    file.extend((body.len() as u64).to_le_bytes());
    file.extend(crc32fast::hash(body).to_le_bytes());
    file.extend(crc32fast::hash(&file).to_le_bytes());
    [&file, body].concat()
}

/// The body of a true checkpoint, longer than the start that is computed again.
fn true_body(game: &Game, path: &Path) -> Vec<u8> {
    let (_, budget) = (fs::remove_file(path), Budget::new());
    let mut solver = Solver::new(&budget);
    solver.checkpoint(game, path).unwrap();
    solver.values(game, &[260u32.into()], Play::Normal).unwrap();
    fs::read(path).unwrap().split_off(HEADER)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [game, form, bytes @ ..] = input else { return };
    let game: Game = GAMES[usize::from(*game) % GAMES.len()].parse().unwrap();
    let path = std::env::temp_dir().join(format!("sprague-fuzz-{}.checkpoint", std::process::id()));
    let file = match form % 6 {
        0 => bytes.to_vec(),
        1 => sealed(bytes),
        2 => sealed(&[&true_body(&game, &path), bytes].concat()),
        form => {
            let width = 1 << (form - 3);
            let count = (bytes.len() / usize::from(width)) as u32;
            let values = &bytes[..count as usize * usize::from(width)];
            sealed(&[&true_body(&game, &path)[..], &[width], &count.to_le_bytes(), values].concat())
        }
    };
    fs::write(&path, &file).unwrap();
    let budget = Budget::new().with_steps(1 << 20).with_memory(1 << 24);
    let mut solver = Solver::new(&budget);
    if solver.checkpoint(&game, &path).is_ok() {
        let _ = solver.values(&game, &[(1200 + bytes.len()).into()], Play::Normal);
    } else {
        assert_eq!(fs::read(&path).unwrap(), file, "a refused file was changed");
    }
});
