//! Random text from a grammar.

use fastrand::Rng;

/// For each kind its leaves and its other forms, in which `<k>` stands for an expression of kind k.
pub type Grammar = [(char, &'static str, &'static str)];

/// An `@` starts a new line, with the margin of the one before.
pub fn expand(grammar: &Grammar, template: &str, depth: u32, random: &mut Rng) -> String {
    let hole = |&(kind, leaves, forms): &(char, &'static str, &'static str)| {
        Some((template.find(&format!("<{kind}>"))?, leaves, forms))
    };
    let Some((at, leaves, forms)) = grammar.iter().filter_map(hole).min() else { return template.to_owned() };
    let choices = if depth == 0 || forms.is_empty() || random.u8(..3) == 0 { leaves } else { forms };
    let form = random.choice(Vec::from_iter(choices.split("; "))).unwrap();
    let margin = &template[template[..at].rfind('@').map_or(0, |start| start + 1)..at];
    let inner = expand(grammar, form, depth.saturating_sub(1), random).replace('@', &format!("@{margin}"));
    format!("{}{inner}{}", &template[..at], expand(grammar, &template[at + 3..], depth, random))
}
