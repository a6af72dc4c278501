//! Deciding conditions that only compare two variables, or a sum with a small number. Automata are slow on many variables; this
//! goes through the orders that the condition tells apart, with a matrix of bounds on differences (Dill) for each.

use foldhash::HashMap;

use crate::formula::{Expr, Operator, Variable};
use sprague_core::{Budget, Result};

/// With numbers no larger than this, no sum of bounds overflows.
const LARGEST: i64 = 1 << 40;
/// Each unit of room in a sum multiplies the orders.
const MOST_ROOM: i64 = 4;

/// A constant, and then a factor for each variable.
type Form = Vec<i64>;

/// The most that each variable may exceed each other by. Place 0 stands for the number 0.
#[derive(Clone)]
struct Order(Vec<Vec<Option<i64>>>);

impl Order {
    /// Adds that `a` exceeds `b` by at most so much, with all that follows. It must not contradict the rest.
    fn assume(&mut self, a: usize, b: usize, most: i64) {
        let from_b = self.0[b].clone();
        for row in &mut self.0 {
            let Some(to_a) = row[a] else { continue };
            for (own, rest) in row.iter_mut().zip(&from_b) {
                *own = own.iter().copied().chain(rest.map(|rest| to_a + most + rest)).min();
            }
        }
    }
}

/// One order, which is refined as the condition is evaluated.
struct Case<'a> {
    variables: &'a [Variable],
    order: Order,
    /// The orders that were passed over.
    others: &'a mut Vec<Order>,
    known: HashMap<&'a Expr, Form>,
}

impl<'a> Case<'a> {
    fn constant(&self, number: i64) -> Form {
        [number].into_iter().chain(self.variables.iter().map(|_| 0)).collect()
    }

    /// Whether `a` exceeds `b` by at most so much. Where the order leaves that open, it is taken to be so.
    fn decide(&mut self, a: usize, b: usize, most: i64) -> bool {
        if self.order.0[b][a].is_some_and(|own| own < -most) {
            return false;
        } else if self.order.0[a][b].is_none_or(|own| own > most) {
            let mut other = self.order.clone();
            other.assume(b, a, -most - 1);
            self.others.push(other);
            self.order.assume(a, b, most);
        }
        true
    }

    /// Whether `low` is at most `high` plus a constant.
    fn at_most(&mut self, low: &Form, high: &Form, plus: i64) -> Option<bool> {
        let most = high[0] + plus - low[0];
        let with = |factor: i64| Vec::from_iter((1..low.len()).filter(|&place| low[place] - high[place] == factor));
        let (added, taken) = (with(1), with(-1));
        match (&added[..], &taken[..]) {
            _ if 1 + with(0).len() + added.len() + taken.len() < low.len() => None,
            ([] | [_], [] | [_]) => Some(self.decide(added.iter().sum(), taken.iter().sum(), most)),
            (_, []) => self.sum_at_most(&added, most),
            ([], _) => self.sum_at_most(&taken, -most - 1).map(|holds| !holds),
            _ => None,
        }
    }

    /// For variables with lower bounds, whose sum has little room above those, as in `sum(rows) == 0`.
    fn sum_at_most(&mut self, places: &[usize], most: i64) -> Option<bool> {
        let least = |order: &Order, place: usize| order.0[0][place].map(|bound| -bound);
        let room = most - places.iter().map(|&place| least(&self.order, place)).sum::<Option<i64>>()?;
        if room > MOST_ROOM {
            return None;
        } else if room >= 0 {
            for &place in places {
                // It is not known to be more than its bound, so this fixes it there.
                self.decide(place, 0, least(&self.order, place)?);
            }
        }
        Some(room >= 0)
    }

    fn holds(&mut self, condition: &'a Expr) -> Option<bool> {
        Some(self.value(condition)?[0] == 1)
    }

    fn value(&mut self, expr: &'a Expr) -> Option<Form> {
        use Operator::*;
        if let Some(known) = self.known.get(expr) {
            return Some(known.clone());
        }
        let form = match (&expr.operator, &*expr.operands) {
            (Number(_), _) => self.constant(expr.as_small()?),
            (Variable(own), _) => [0].into_iter().chain(self.variables.iter().map(|it| (it == own).into())).collect(),
            (If, [condition, then, otherwise]) => {
                let chosen = if self.holds(condition)? { then } else { otherwise };
                self.value(chosen)?
            }
            (Not, [inner]) => self.holds(inner).map(|holds| self.constant((!holds).into()))?,
            (All | Any, conditions) => {
                let decisive = expr.operator == Any;
                let found = conditions.iter().map(|it| self.holds(it)).find(|&holds| holds != Some(!decisive));
                self.constant(found.unwrap_or(Some(!decisive))?.into())
            }
            (operator, [a, b]) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                match operator {
                    Add => a.iter().zip(&b).map(|(a, b)| a + b).collect(),
                    Subtract => a.iter().zip(&b).map(|(a, b)| a - b).collect(),
                    Multiply if b == self.constant(-1) => a.iter().map(|a| -a).collect(),
                    Min | Max if self.at_most(&a, &b, 0)? == (*operator == Min) => a,
                    Min | Max => b,
                    Less | AtMost | Equal => {
                        let holds = self.at_most(&a, &b, -i64::from(*operator == Less))?
                            && (*operator != Equal || self.at_most(&b, &a, 0)?);
                        self.constant(holds.into())
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        form.iter().all(|it| (-LARGEST..=LARGEST).contains(it)).then(|| self.known.entry(expr).or_insert(form).clone())
    }
}

/// Whether a condition holds for all integers, negative ones too. `None` if it is of another kind.
pub(crate) fn always_holds(condition: &Expr, budget: &Budget) -> Result<Option<bool>> {
    let (variables, places) = (&*condition.variables, 0..=condition.variables.len());
    let unbounded = places.clone().map(|a| places.clone().map(|b| (a == b).then_some(0)).collect());
    let mut others = vec![Order(unbounded.collect())];
    while let Some(order) = others.pop() {
        let (waiting, mut case) =
            (others.len(), Case { variables, order, others: &mut others, known: HashMap::default() });
        let holds = case.holds(condition);
        budget.spend((64 * case.known.len() + 4 * variables.len().pow(2) * (1 + others.len() - waiting)) as u64)?;
        if holds != Some(true) {
            return Ok(holds);
        }
    }
    Ok(Some(true))
}

#[test]
fn a_condition_always_holds_just_if_it_holds_on_a_large_box() {
    use Operator::*;
    fn term(depth: u32, random: &mut fastrand::Rng) -> Expr {
        match if depth == 0 { random.u8(..2) } else { random.u8(..6) } {
            0 => Expr::variable(random.u32(..3)) + random.i8(-1..2),
            1 => Expr::variable(random.u32(..3)) * random.i8(-1..2),
            2 => condition(depth - 1, random).select(term(depth - 1, random), term(depth - 1, random)),
            _ => term(depth - 1, random).with(random.choice([Min, Max]).unwrap(), term(depth - 1, random)),
        }
    }
    fn condition(depth: u32, random: &mut fastrand::Rng) -> Expr {
        let [p, q, r] = [(); 3].map(|()| {
            term(depth, random).with(random.choice([Equal, Less, AtMost, AtMost]).unwrap(), term(depth, random))
        });
        random.choice([p.or(&q).or(&r), p.and(&q).or(&r), (!p).or(&q).or(!r)]).unwrap()
    }
    let (mut random, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..600 {
        let mut condition = condition(random.u32(..3), &mut random);
        if random.u8(..3) == 0 {
            let [x, y, z] = [0, 1, 2].map(Expr::variable);
            let sum = (&x + &y + &z).with(random.choice([Equal, AtMost]).unwrap(), random.i8(0..4));
            let sum = random.choice([sum.clone(), !sum]).unwrap();
            condition = Expr::any([x.less(0), y.less(&x), z.less(random.i8(0..2)), sum, condition]);
        }
        let Some(holds) = always_holds(&condition, &Budget::new()).unwrap() else { continue };
        // Three variables that lie up to three apart, from each other or from 0, show every order.
        let mut points = (0..19 * 19 * 19).map(|at| [at % 19 - 9, at / 19 % 19 - 9, at / 361 - 9]);
        assert_eq!(holds, points.all(|at| crate::formula::small_value(&condition, &at) == Some(1)), "{condition:?}");
        counts[usize::from(holds)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}
