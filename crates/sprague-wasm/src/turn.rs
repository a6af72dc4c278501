//! A game in progress. The page keeps only the start and the moves, so each question replays them.

use serde::{Deserialize, Serialize};
use sprague::{Budget, Component, Match, Play, Result, Solver, Table, UBig};
use sprague_front::report::{Answer, Detail, Move, Outcome, State};

use crate::input::Setting;
use crate::replay;
use crate::reply::{Json, json};

/// About the most moves that are listed in all, and in one component.
const LISTED: usize = 4000;
const LISTED_EACH: usize = 200;
/// The largest coordinate of a pair that gets a board.
const BOARD: u8 = 24;
/// The largest graph that is drawn.
const VERTICES: usize = 40;
const ARROWS: usize = 200;

#[derive(Deserialize)]
pub(crate) struct Question {
    pub(crate) setting: Setting,
    moves: Vec<String>,
    /// Those of an old link, which come first.
    old: Vec<String>,
    /// Whether the engine's choice is wanted, as its move or as a hint.
    choose: bool,
    values: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Turn<'a> {
    start: Vec<Part<'a>>,
    components: Vec<Part<'a>>,
    /// Each turn as it was typed, after those of an old link in today's numbering.
    moves: &'a [String],
    /// The moves of each turn.
    played: Vec<Vec<Move<'a>>>,
    /// Once the game is over, "first" if the player to move has won.
    result: Option<Outcome>,
    legal: Vec<Move<'a>>,
    /// The most moves in `legal` for one component.
    listed: usize,
    choice: Option<Choice<'a>>,
    /// For a small Wythoff pair, the values of all pairs up to it, row by row.
    grids: Vec<Option<Vec<Option<u32>>>>,
    answer: Option<Answer<'a>>,
    graph: Option<Graph>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Graph {
    vertices: Vec<String>,
    arrows: Vec<(u32, u32)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Component"))]
pub(crate) struct Part<'a> {
    game: String,
    state: State<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choice<'a> {
    turn: Vec<Move<'a>>,
    outcome: Option<Outcome>,
}

fn parts(position: &sprague::Position) -> Vec<Part<'_>> {
    position
        .components()
        .iter()
        .map(|part| Part { game: part.game().to_string(), state: State(part.state()) })
        .collect()
}

fn in_full(moves: &[sprague::Move]) -> Vec<Move<'_>> {
    moves.iter().map(|one| Move::new(one, Detail::Full)).collect()
}

/// The most moves to list in each component.
fn most_listed(position: &sprague::Position) -> usize {
    let length: usize = position.components().iter().map(|part| part.state().to_string().len().div_ceil(8)).sum();
    (LISTED / length.max(1)).clamp(1, LISTED_EACH)
}

/// The moves of a game that is about to start. It is an error if the engine cannot decide it, and would only be guessing.
pub(crate) fn open(game: &mut Match<'_>) -> Result<Vec<sprague::Move>> {
    // The list comes first, since a winner may still be found once the time is up.
    let legal = game.legal_moves(most_listed(game.position()))?;
    game.winner().map(|_| legal)
}

impl Question {
    pub(crate) fn answer(&self, budget: &Budget) -> Result<Json> {
        let (start, play) = self.setting.read(budget)?;
        let graph = self.graph(&start, budget)?;
        let mut game = Match::new(start.clone(), play, budget).compound(self.setting.compound())?;
        let mut moves = replay::renumbered(Match::new(start.clone(), play, budget), &self.old)?;
        moves.extend_from_slice(&self.moves);
        let lengths = moves.iter().map(|text| replay::make(&mut game, text)).collect::<Result<Vec<_>>>()?;
        let (result, position) = (game.result()?, game.position().clone());
        let listed = most_listed(&position);
        let legal = if moves.is_empty() && !self.choose { open(&mut game) } else { game.legal_moves(listed) }?;
        let choice = (self.choose && result.is_none()).then(|| game.choose()).transpose()?;
        // Values are an aid: the game goes on where they are out of reach.
        let answer = (self.values && result.is_none()).then(|| game.solve(legal.len()).ok()).flatten();
        let grids = position.components().iter().map(|part| answer.as_ref().and_then(|_| grid(part, budget)));
        let mut played = in_full(game.played()).into_iter();
        json(&Turn {
            start: parts(&start),
            components: parts(&position),
            moves: &moves,
            played: lengths.iter().map(|&length| played.by_ref().take(length).collect()).collect(),
            result: result.map(Outcome::from),
            legal: in_full(&legal),
            listed,
            choice: choice
                .as_ref()
                .map(|it| Choice { turn: in_full(it.turn()), outcome: it.outcome().map(Outcome::from) }),
            grids: grids.map(|table| table.map(|table| table.iter().collect())).collect(),
            answer: answer.as_ref().map(|answer| Answer::new(&position, answer)),
            graph,
        })
    }

    /// The page's one graph, if the position is played on it and it is small.
    fn graph(&self, start: &sprague::Position, budget: &Budget) -> Result<Option<Graph>> {
        let mut games = start.components().iter().map(|part| part.game().to_string());
        let Some(game) = games.find(|game| sprague_games::names_graph_file(game)) else { return Ok(None) };
        let graph = self.setting.reader(budget)?.graph(&game, VERTICES)?;
        Ok(graph.filter(|(_, arrows)| arrows.len() <= ARROWS).map(|(vertices, arrows)| Graph { vertices, arrows }))
    }
}

/// The values of the squares that a queen can still come to.
fn grid(part: &Component, budget: &Budget) -> Option<Table> {
    let is_queen = part.game().to_string().starts_with("wythoff");
    let (a, b) = part.state().pair().ok().filter(|&(a, b)| is_queen && *a.max(b) <= UBig::from(BOARD))?;
    Solver::new(budget).values(part.game(), &[a.clone(), b.clone()], Play::Normal).ok()
}
