//! Games and positions as the page gives them: one line of text, and no files but its rule and its graph.

use serde::Deserialize;
use sprague::{Budget, Compound, Error, Files, Game, Play, Position, Reader, Result};
use sprague_core::say;

/// What a position calls the rule in the editor.
const RULES: [&str; 2] = ["rule.py", "rule.star"];

#[derive(Deserialize)]
pub(crate) struct Setting {
    position: String,
    play: String,
    #[serde(default)]
    compound: String,
    rule: String,
    /// The text of every graph file that the position names, and its format.
    graph: String,
    format: String,
}

impl Setting {
    pub(crate) fn read(&self, budget: &Budget) -> Result<(Position, Play)> {
        Ok((self.reader(budget)?.position(&arguments(&self.position))?, convention(&self.play)?))
    }

    pub(crate) fn compound(&self) -> Compound {
        let others = [Compound::Selective, Compound::Conjunctive, Compound::Every];
        others.into_iter().find(|compound| compound.to_string() == self.compound).unwrap_or_default()
    }

    pub(crate) fn reader<'a>(&'a self, budget: &'a Budget) -> Result<Reader<'a>> {
        let (is_counted, graph) = (self.format == "counted", self.graph.clone());
        let format = (!is_counted).then(|| self.format.parse()).transpose()?;
        let files =
            Files::from_fn(move |path, _| if graph.trim().is_empty() { Err(no_file(path)) } else { Ok(graph.clone()) });
        Ok(reader(&self.rule, budget).with_files(files).graph_format(format).counted(is_counted))
    }
}

fn no_file(path: &str) -> Error {
    Error::invalid(say!(no_files, path))
}

pub(crate) fn convention(name: &str) -> Result<Play> {
    let play = [Play::Normal, Play::Misere, Play::Sj].into_iter().find(|play| play.to_string() == name);
    play.ok_or_else(|| Error::invalid("the convention is normal, misere or sj"))
}

fn reader<'a>(rule: &'a str, budget: &'a Budget) -> Reader<'a> {
    Reader::new(budget).with_files(Files::from_fn(|path, _| Err(no_file(path)))).with_games(move |name| {
        let lower = name.to_ascii_lowercase();
        if lower.starts_with("rule:") {
            return sprague::load(name, budget);
        }
        let end = sprague::rule_file_end(name)?;
        Some(match RULES.into_iter().find(|own| *own == &lower[..end]) {
            Some(own) => compile(own, &name[end..], rule, budget),
            None => Err(Error::invalid(say!(page_has_no_files)).with_help(say!(use_command_or_rule, RULES[0]))),
        })
    })
}

/// The game with this name or, with a `start`, that family of its positions.
pub(crate) fn game(name: &str, start: &str, rule: &str, budget: &Budget) -> Result<Game> {
    let game = reader(rule, budget).game(name)?;
    if start.trim().is_empty() { Ok(game) } else { sprague::start(&game, start.trim(), budget) }
}

/// The editor's rule, read as the command reads a file. `settings` is empty, or sets parameters as in `:k=5`.
fn compile(file: &'static str, settings: &str, rule: &str, budget: &Budget) -> Result<Game> {
    let text = rule.to_owned();
    let files = Files::from_fn(move |path, _| if path == file { Ok(text.clone()) } else { Err(no_file(path)) });
    let mut reader = sprague::reader_of(&files, budget);
    reader.game(&format!("{file}{settings}"))
}

/// Does the shell's part: a `rule:` is one argument, up to its closing quote or to a space outside its brackets.
fn arguments(mut line: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    while let Some(start) = line.to_ascii_lowercase().find("rule:") {
        let (before, rule) = line.split_at(start);
        let quote = before.chars().next_back().filter(|c| matches!(c, '\'' | '"'));
        let mut depth = 0;
        let end = rule.find(|c: char| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth <= 0 && quote.map_or(c.is_whitespace(), |quote| c == quote)
        });
        let (rule, after) = rule.split_at(end.unwrap_or(rule.len()));
        arguments.extend([before.trim_end_matches(['\'', '"']), rule]);
        line = after.trim_start_matches(['\'', '"']);
    }
    arguments.push(line);
    arguments.retain(|argument| !argument.trim().is_empty());
    arguments
}

#[test]
fn an_inline_rule_is_one_argument() {
    assert_eq!(arguments("nim 3 + kayles 4"), ["nim 3 + kayles 4"]);
    assert_eq!(arguments("rule:[n - 1][:n] 5 + nim 2"), ["rule:[n - 1][:n]", " 5 + nim 2"]);
    assert_eq!(arguments("nim 2 + 'rule:lambda a: []' 5"), ["nim 2 + ", "rule:lambda a: []", " 5"]);
}
