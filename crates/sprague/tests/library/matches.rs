//! Games played out: legality against the listed moves, and the engine against its own verdicts.

use std::collections::BTreeSet;

use sprague::{Budget, Game, Match, Options, Outcome, Play, Position, Result, Ruleset, State, UBig};

/// Every list of `len` numbers up to `most`.
fn lists(len: u32, most: u32) -> impl Iterator<Item = Vec<String>> {
    let digits = move |code: u32| (0..len).map(|at| (code / (most + 1).pow(at) % (most + 1)).to_string()).collect();
    (0..(most + 1).pow(len)).map(digits)
}

/// Asserts that of all `texts` exactly the listed moves are accepted.
fn assert_accepts_only_listed(position: &str, texts: &[String]) {
    let budget = Budget::new();
    let mut game = Match::new(position.parse().unwrap(), Play::Normal, &budget);
    let listed: BTreeSet<_> = game.legal_moves(usize::MAX).unwrap().iter().map(|one| one.notation()).collect();
    let mut read = |text: &String| game.read_move(text).ok().map(|one| one.notation());
    assert_eq!(texts.iter().filter_map(&mut read).collect::<BTreeSet<_>>(), listed, "{position}");
    assert_eq!(listed.iter().filter_map(read).collect::<BTreeSet<_>>(), listed, "{position}");
}

#[test]
fn the_accepted_moves_are_the_listed_moves() {
    let texts = |len, most| lists(len, most).map(|list| list.join(" ")).collect::<Vec<_>>();
    let heaps =
        ["nim", "bash:2", "sub:1,3-4", "sub:squares", "allbut:2,3", "kayles", "0.137", "4.007", "0.3f", "0.1[3c]"];
    let (parts, pairs, triples) = (texts(4, 6), texts(2, 9), texts(3, 7));
    for game in heaps.into_iter().chain(["lasker", "grundy", "ruler", "mock-turtles"]) {
        let last = if game == "ruler" { 5 } else { 6 };
        (0..=last).for_each(|heap| assert_accepts_only_listed(&format!("{game} {heap}"), &parts));
    }
    for game in ["wythoff", "wythoff:2", "euclid", "fibonacci"] {
        texts(2, 4).iter().for_each(|pair| assert_accepts_only_listed(&format!("{game} {pair}"), &pairs));
    }
    for game in ["staircase", "moore:2"] {
        texts(3, 2).iter().for_each(|list| assert_accepts_only_listed(&format!("{game} {list}"), &triples));
    }
    let corners = texts(6, 2);
    texts(2, 2).iter().for_each(|pair| assert_accepts_only_listed(&format!("corners {pair}"), &corners));
}

#[test]
fn a_move_is_read_from_its_own_wording() {
    let heaps = "nim 2 2 2 + kayles 5 + grundy 7 + lasker 4 + sub:1,3 4 + ruler 4 + mock-turtles 3 + corners 2 1";
    let others = "wythoff 2 3 + wythoff:2 2 3 + euclid 2 7 + fibonacci 5 3 + staircase 1 2 + moore:2 1 2 1 \
        + cram 2x3 + chomp 2x3 + silver-dollar 2 5";
    let budget = Budget::new();
    for position in [heaps, others] {
        let mut game = Match::new(position.parse().unwrap(), Play::Normal, &budget);
        for one in game.legal_moves(usize::MAX).unwrap() {
            assert_eq!(game.read_move(&one.to_string()).unwrap().notation(), one.notation(), "{one}");
        }
    }
    let mut game = Match::new("cram 2x3 + chomp 2x3".parse().unwrap(), Play::Normal, &budget);
    assert_eq!(game.read_move("cover (1, 2) and (2, 2)").unwrap().notation(), "1: .#./.#.");
    assert_eq!(game.read_move("Eat from row 2, column 3").unwrap().notation(), "2: (3, 2)");
    assert!(game.read_move("cover (1, 2)").is_err() && game.read_move("eat from row 3").is_err());
    let mut game = Match::new("nim 1000 1000 + bash:3 10^30".parse().unwrap(), Play::Normal, &budget);
    assert_eq!(game.read_move("Take 700 from heap 2:1000→300").unwrap().notation(), "2: 300");
    let far = UBig::from(10u8).pow(30);
    assert!(game.read_move(&format!("take 3 from heap 3: {far} -> {}", &far - 3u8)).is_ok());
    for wrong in [
        "take 600 from heap 2: 1000 -> 300",
        "take 700 from heap 2: 999 -> 299",
        "take 700 from heap 3: 1000 -> 300",
        "split heap 2: 1000 -> 300 + 700",
        &format!("take 4 from heap 3: {far} -> {}", &far - 4u8),
    ] {
        assert_eq!(game.read_move(wrong).unwrap_err().limit(), None, "{wrong}");
    }
}

#[test]
fn huge_moves_are_judged_without_listing() {
    for (position, legal, illegal) in [
        ("nim 10^100", "10^99", "10^100"),
        ("bash:10^50 10^100", "take 10^50", "take 2*10^50"),
        ("allbut:2 10^100", "5*10^99", "10^100-2"),
        ("kayles 10^30", "4*10^29 + 6*10^29-2", "4*10^29 + 6*10^29"),
        ("0.[31] 10^30", "10^29-1", "10^29"),
        ("wythoff 10^50 2*10^50", "(0, 10^50)", "1 10^50"),
        ("euclid 3 10^40", "3 1", "3 2"),
        ("fibonacci 10^40 10^39", "9*10^39 2*10^39", "9*10^39 10^39"),
        ("staircase 1 10^40", "10^40 1", "10^40 0"),
        ("moore:2 10^40 10^40 10^40", "1 2 10^40", "1 2 3"),
        ("mock-turtles 10^40", "10^39 + 10^38", "1 + 2 + 3"),
        ("corners 10^20 10^20", "(5, 6) + (5, 10^20) + (10^20, 6)", "(5, 6) + (5, 10^20) + (10^20, 7)"),
    ] {
        let budget = Budget::new().with_steps(100_000);
        let mut game = Match::new(position.parse().unwrap(), Play::Normal, &budget);
        assert!(game.read_move(legal).is_ok(), "{position}");
        assert_eq!(game.read_move(illegal).unwrap_err().limit(), None, "{position}");
    }
}

#[test]
fn the_engine_wins_every_won_game() {
    let mut random = fastrand::Rng::with_seed(8);
    for round in 0..150 {
        let play = [Play::Normal, Play::Misere, Play::Sj][round % 3];
        let games =
            &["nim", "bash:2", "sub:2,3", "wythoff 3", "kayles", "grundy"][..if play == Play::Sj { 4 } else { 6 }];
        let mut part = || format!("{} {}", games[random.usize(..games.len())], random.u8(..9));
        let (text, budget) = (format!("{} + {}", part(), part()), Budget::new());
        let mut game = Match::new(text.parse().unwrap(), play, &budget);
        let first_wins = game.solve(0).unwrap().winner() == Outcome::First;
        let result = loop {
            let is_winner = game.played().len().is_multiple_of(2) == first_wins;
            if let Some(result) = game.result().unwrap() {
                break (result == Outcome::First) == is_winner;
            }
            let choice = game.choose().unwrap();
            assert_eq!(choice.outcome(), Some(if is_winner { Outcome::First } else { Outcome::Second }), "{text}");
            let other = random.choice(game.legal_moves(100).unwrap()).unwrap();
            game.make(if is_winner || random.bool() { choice.chosen() } else { &other }).unwrap();
        };
        assert!(result, "{text}, {play}");
    }
}

/// 3 and 4 form a cycle, which 3 can leave only for a loss. From 5 a move wins outright, and 6 leaves copies of 1.
struct Odd;

impl Ruleset for Odd {
    fn name(&self) -> String {
        "odd".into()
    }

    fn options(&self, state: &State, out: &mut Options<'_>) -> Result<()> {
        match u8::try_from(state.heap()?) {
            Ok(1) => out.to(0),
            Ok(3) => out.to(1).and_then(|()| out.to(4)),
            Ok(4) => out.to(3),
            Ok(5) => out.win(),
            Ok(6) => [500, u64::MAX].into_iter().try_for_each(|count| out.to_copies([(UBig::from(count), 1.into())])),
            _ => Ok(()),
        }
    }
}

fn odd(state: u32, play: Play, budget: &Budget) -> Match<'_> {
    Match::new(Position::new().with(&Game::new(Odd), state).with(&"nim".parse().unwrap(), 0), play, budget)
}

#[test]
fn the_engine_holds_a_draw() {
    let budget = Budget::new();
    let choice = odd(3, Play::Normal, &budget).choose().unwrap();
    assert_eq!((choice.chosen().notation().as_str(), choice.outcome()), ("1: 4", Some(Outcome::Draw)));
}

#[test]
fn an_outright_win_ends_the_game_until_it_is_taken_back() {
    let budget = Budget::new();
    let mut game = odd(5, Play::Misere, &budget);
    let win = game.read_move("win").unwrap();
    game.make(&win).unwrap();
    assert_eq!(game.result().unwrap(), Some(Outcome::Second));
    assert!(game.make(&win).is_err() && game.undo().is_some());
    assert_eq!(game.result().unwrap(), None);
    assert!(odd(5, Play::Misere, &budget).make(&win).is_err());
}

#[test]
fn copies_are_played_out_or_refused() {
    let budget = Budget::new();
    let mut game = odd(6, Play::Normal, &budget);
    let moves = game.legal_moves(2).unwrap();
    assert!(game.make(&moves[1]).unwrap_err().limit().is_some());
    let copies = game.read_move("500 copies of 1").unwrap();
    game.make(&copies).unwrap();
    assert_eq!(game.position().components().len(), 501);
}

#[test]
fn a_losing_engine_does_not_give_up() {
    let budget = Budget::new();
    let choice = Match::new("nim 6 6".parse().unwrap(), Play::Normal, &budget).choose().unwrap();
    assert_eq!(choice.chosen().notation(), "1: 5");
}
