//! Whole programs as people paste them: what is run, what is skipped, and what is refused.

use sprague::{Budget, Result};

const MOVES: &str = "def moves(n): return [n - k for k in STEPS if k <= n]\n";

/// The amounts that can be taken from a large heap.
fn amounts(text: &str) -> Result<Vec<usize>> {
    let budget = Budget::new().with_steps(1 << 24);
    let game = sprague_rules::compile("r.py", text, &[], &budget)?;
    let options = sprague_core::moves::listed(game.rules(), &100.into(), &budget)?;
    Ok(options.iter().map(|option| 100 - option.states()[0].index().unwrap()).collect())
}

#[test]
fn whatever_can_change_the_rule_is_run() {
    for top in [
        "STEPS = [1]\nadd = STEPS.append\nadd(3); add(4)",
        "STEPS = [1]\nrow = STEPS\nfor k in 3, 4:\n    row += [k]",
        "ROWS = [[1]]\nSTEPS = ROWS[0]\nmore = 3\nfor row in ROWS:\n    row.extend([more, 4])",
        "STEPS = []\ndef fill(items, *more):\n    items.extend(more)\nfill(STEPS, 1, 3, 4)",
        "def set_up():\n    global STEPS\n    STEPS = 1, 3, 4\nset_up()",
        "def make():\n    own = [1, 3]\n    return own, lambda k: own.append(k)\nSTEPS, add = make()\nadd(4)",
        "from collections import defaultdict\nSTEPS = defaultdict(int, {1: 0, 3: 0})\nSTEPS[4] == 0",
        "from itertools import *\nall = count(-1)\nlist(islice(all, 2))\nSTEPS = [k for k in islice(all, 4) if k != 2]",
        "from math import *\nSTEPS = int(sqrt(3)), ceil(5 / 2), int(24 ** 0.5)",
    ] {
        assert_eq!(amounts(&format!("{top}\n{MOVES}")).unwrap(), [1, 3, 4], "{top}");
    }
}

#[test]
fn the_users_own_solver_only_has_to_parse() {
    for rest in [
        "N = int(input())\ng = [0] * N\nfor i in range(N):\n    s = {g[i - k] for k in STEPS if k <= i}\n    g[i] = len(s) / 2",
        "import sys, numpy\nclass Solver:\n    def go(self): return len(STEPS), moves(3)\nwith open('in') as f:\n    Solver().go()",
        "def main():\n    seen = set()\n    while True:\n        seen.update(moves(STEPS[0]))\nmain()",
        "if __name__ == '__main__':\n    STEPS.append(5)",
    ] {
        assert_eq!(amounts(&format!("STEPS = [1, 3, 4]\n{MOVES}{rest}")).unwrap(), [1, 3, 4], "{rest}");
    }
}

#[test]
fn a_change_that_cannot_be_run_is_refused() {
    for rest in [
        "import random\nrandom.shuffle(STEPS)",
        "class Setup:\n    def __init__(self): STEPS.append(4)\nSetup()",
        "globals().update(STEPS=[2])",
        "exec('STEPS = [2]')",
        "from numpy import *",
    ] {
        let error = amounts(&format!("STEPS = [1]\n{MOVES}{rest}")).unwrap_err();
        assert!(error.limit().is_none() && error.to_string().starts_with("r.py:3"), "{rest}: {error}");
    }
}

#[test]
fn reading_a_missing_key_changes_a_defaultdict_at_the_top_of_the_file() {
    let text =
        "from collections import defaultdict\nD = defaultdict(int, {100: 1})\ndef moves(n): return [n - D[n] - len(D)]";
    assert_eq!(amounts(text).unwrap(), [2]);
    let error = amounts(&text.replace("100: 1", "7: 1")).unwrap_err();
    assert!(error.to_string().starts_with("r.py:3") && error.to_string().contains("cannot be changed"), "{error}");
}

#[test]
fn one_refusal_names_every_line() {
    let error =
        amounts("import os\ndef moves(n):\n    half = n / 2\n    with os.x:\n        return [b'']").unwrap_err();
    let said = format!("{error} {}", error.help().unwrap());
    assert!([1, 3, 4, 5].iter().all(|line| said.contains(&format!("r.py:{line}:"))), "{said}");
}

#[test]
fn an_argument_with_a_default_is_a_coordinate_only_if_the_options_have_one() {
    assert_eq!(amounts("def moves(n, steps=(1, 3)): return [n - k for k in steps if k <= n]").unwrap(), [1, 3]);
    let text = "def moves(n, last=0): return [(n - k, k) for k in (1, 3) if k <= n and k != last]";
    let game = sprague_rules::compile("r.py", text, &[], &Budget::new()).unwrap();
    assert_eq!(game.coordinate_names(), ["n", "last"]);
}

#[test]
fn a_cache_lasts_from_one_state_to_the_next() {
    let text = "from functools import cache\n@cache\ndef steps(): return [k for k in range(50000) if k in (1, 2)]\n\
                def moves(n): return [n - k for k in steps() if k <= n]";
    let budget = Budget::new().with_steps(1 << 25);
    let game = sprague_rules::compile("r.py", text, &[], &budget).unwrap();
    let table = sprague::Solver::new(&budget).values(&game, &[3001u32.into()], sprague::Play::Normal).unwrap();
    assert_eq!(table.iter().last(), Some(Some(1)));
    let error = amounts(&text.replace("return [n - k", "return steps().pop() and [n - k")).unwrap_err();
    assert!(error.to_string().contains("cannot be changed"), "{error}");
}
