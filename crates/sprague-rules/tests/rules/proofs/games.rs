//! Random linear rules: each law that is found and proved, against brute force and z3.

use std::collections::HashMap;

use fastrand::Rng;
use sprague::{Basis, Pattern};

use super::*;
use crate::grammar::{Grammar, expand};

/// `<x>` is a coordinate, and `A` to `C` are the same in one statement. `take` moves by lowering some.
const RULES: &Grammar = &[
    ('s', "1; 1; 2; 2; 3; 4", ""),
    ('c', "True; True; True; True; A % 2 == 0; A % 3 != <s>; A > <s>; B <= <s>; (A + B) % 2 == 1", ""),
    (
        'M',
        "if A >= K and <c>: out.append({A - K}); for k in range(1, min(A, <s>) + 1): out.append({A - k}); \
         for k in (1, <s> + 1):@    if k <= A and <c>: out.append({A - k}); \
         for k in range(1, A + 1, 2): out.append({A - k}); \
         for k in range(1, A + 1):@    if k > K: break@    out.append({A - k}); \
         for k in range(1, A + 1):@    if k % 3 == 0: continue@    out.append({A - k}); \
         if A > 2 and <c>: out.append({A % 3}); if A == K and <c>: return out + [WIN]; \
         if A == K + 1: out.append([{1}, {A - 2}])",
        "",
    ),
    (
        'F',
        "if A == FAR: out.append({A - <s> - 4}); if A == FAR: return []; if A == FAR + <s>: out.append({0}); \
         if A > FAR: out.append({A - <s>}); if A == FAR and B % 2: out = [{A - 1}]; if A == FAR: out.append(WIN)",
        "",
    ),
];

const NAMES: [&str; 3] = ["a", "b", "c"];

/// A statement about random coordinates, in which `{x}` is the position with x in place of `A`.
fn statement(kind: &str, arity: usize, random: &mut Rng) -> String {
    let [own, other] = [(); 2].map(|()| NAMES[random.usize(..arity)]);
    let position = format!("({})", NAMES[..arity].join(", "));
    let (before, after) = position.split_once(own).unwrap();
    let text = expand(RULES, kind, 0, random).replace('{', before).replace('}', after);
    text.replace("FAR", "far").replace('A', own).replace('B', other).replace('K', &random.u8(1..4).to_string())
}

/// The game, by the interpreter alone. `None` is the value of a position that offers an outright win.
struct Plain {
    game: Game,
    of: Subject,
    play: Play,
    known: HashMap<State, Option<u64>>,
}

impl Plain {
    /// From the values of the parts of the options. For outcomes, it is 0 where the mover loses.
    fn step(of: Subject, play: Play, options: &[Sum], value: &mut dyn FnMut(&State) -> Option<u64>) -> Option<u64> {
        if options.iter().any(Sum::is_win) {
            return None;
        }
        let mut sum = |option: &Sum| option.states().iter().try_fold(0, |sum, part| Some(sum ^ value(part)?));
        let values = Vec::from_iter(options.iter().filter_map(&mut sum));
        match (of, play) {
            (_, Play::Misere) if options.is_empty() => Some(1),
            (Subject::Values, _) => (0..).find(|value| !values.contains(value)),
            _ => Some(values.contains(&0).into()),
        }
    }

    fn value(&mut self, state: &State) -> Option<u64> {
        if let Some(&known) = self.known.get(state) {
            return known;
        }
        let of = if self.play == Play::Normal { Subject::Values } else { Subject::Outcomes };
        let value = Self::step(of, self.play, &options(&self.game, state).unwrap(), &mut |part| self.value(part));
        self.known.insert(state.clone(), value);
        value
    }

    fn agrees(&self, predicted: u64, value: Option<u64>) -> bool {
        match self.of {
            Subject::Values => value.is_none_or(|value| value == predicted),
            Subject::Outcomes => (value == Some(0)) == (predicted == 0),
        }
    }

    /// Whether the law at a far position follows from the law at its options, if those can be listed.
    fn follows(&self, pattern: &Pattern, state: &State) -> Option<bool> {
        let is_split = |option: &Sum| self.of == Subject::Outcomes && option.states().len() > 1;
        let (listed, mut is_known) = (options(&self.game, state).ok()?, true);
        let mut value = |part: &State| {
            let own = options(&self.game, part).ok().zip(predicted(pattern, part));
            is_known &= own.is_some();
            own.filter(|(options, _)| !options.iter().any(Sum::is_win)).map(|(_, value)| value)
        };
        if listed.len() > 20 || listed.iter().any(is_split) {
            return None;
        }
        let value = Self::step(self.of, self.play, &listed, &mut value);
        is_known.then_some(self.agrees(predicted(pattern, state)?, value))
    }
}

fn predicted(pattern: &Pattern, state: &State) -> Option<u64> {
    pattern.predict(state, &Budget::new()).unwrap().map(|value| value.try_into().unwrap())
}

fn points(numbers: &[u64], arity: usize) -> impl Iterator<Item = State> {
    let number = |index: usize, axis| IBig::from(numbers[index / numbers.len().pow(axis) % numbers.len()]);
    let point = move |index| state(&Vec::from_iter((0..arity as u32).map(|axis| number(index, axis))));
    (0..numbers.len().pow(arity as u32)).map(point)
}

/// Its clock counts looks at the budget, which bounds the finders too, and is the same on every machine.
fn brief_budget() -> Budget {
    let looks = std::cell::Cell::new(0);
    let watcher = move |_| (looks.replace(looks.get() + 1) > 1500).then_some(sprague::Limit::Time);
    Budget::new().with_steps(STEPS).with_watcher(watcher)
}

/// How many laws were proved, how many of those for rules with an exception, and how many z3 confirmed.
fn try_rules(seeds: impl Iterator<Item = u64>) -> [usize; 3] {
    let mut counts = [0; 3];
    for seed in seeds {
        let mut random = Rng::with_seed(seed);
        let (arity, far) = ([1, 1, 1, 1, 2, 2, 2, 3][random.usize(..8)], [90, 5000, 1 << 40][random.usize(..3)]);
        let mut lines = Vec::from_iter((0..random.usize(1..4)).map(|_| statement("<M>", arity, &mut random)));
        let has_exception = random.u8(..3) == 0;
        lines.extend(has_exception.then(|| statement("<F>", arity, &mut random)));
        let (arguments, body) = (NAMES[..arity].join(", "), lines.join("@").replace('@', "\n    "));
        let text = format!("far = {far}\ndef moves({arguments}):\n    out = []\n    {body}\n    return out\n");
        let (of, play) = match random.u8(..4) {
            0 if !text.contains("append([") => (Subject::Outcomes, Play::Misere),
            1 => (Subject::Outcomes, Play::Normal),
            _ => (Subject::Values, Play::Normal),
        };
        let (game, budget) = (compiled(&text), brief_budget());
        let found = Solver::new(&budget).pattern_of(&game, Some(of), play);
        let pattern = match found {
            Ok(pattern) if pattern.basis() == Some(Basis::Proved) => pattern,
            other => {
                assert!(other.as_ref().err().is_none_or(|error| error.limit().is_some()), "{other:?}\n{text}");
                continue;
            }
        };
        let mut plain = Plain { game: interpreted(&text, &arguments, &Budget::new()), of, play, known: HashMap::new() };
        for state in points(&Vec::from_iter(0..[130, 14, 6][arity - 1]), arity) {
            let value = plain.value(&state);
            let agrees = predicted(&pattern, &state).is_none_or(|predicted| plain.agrees(predicted, value));
            assert!(agrees, "seed {seed}, at {state}, {of} in {play} play:\n{text}");
        }
        let around = Vec::from_iter([1, 2].into_iter().chain(far - 1..far + [12, 6, 2][arity - 1]));
        for state in points(&around, arity) {
            assert_ne!(plain.follows(&pattern, &state), Some(false), "seed {seed}, at {state}:\n{text}");
        }
        let opinion = (seed % 8 == 0).then(|| second_opinion(&game, &Claim::pattern(Some(of)).play(play))).flatten();
        assert_ne!(opinion, Some(false), "seed {seed}:\n{text}");
        for (count, is_one) in counts.iter_mut().zip([true, has_exception, opinion.is_some()]) {
            *count += usize::from(is_one);
        }
    }
    counts
}

#[test]
fn no_proved_law_of_a_random_rule_is_contradicted() {
    let halves = std::thread::scope(|scope| {
        let half = |parity| scope.spawn(move || try_rules(cases(500).filter(|seed| seed / 8 % 2 == parity)));
        [0, 1].map(half).map(|half| half.join().unwrap())
    });
    let [proved, with_exception, confirmed] = [0, 1, 2].map(|count| halves[0][count] + halves[1][count]);
    assert!(proved > 300 && with_exception > 50 && confirmed > 25, "{proved} {with_exception} {confirmed}");
}
