//! The built-in games: one file each, with its moves and the theorem that solves it.

mod breaking;
pub mod catalogue;
mod chomp;
pub(crate) mod code;
mod coins;
mod cram;
mod euclid;
mod fibonacci;
mod graph;
mod grundy;
mod hackenbush;
mod heap;
mod legal;
mod moore;
mod nim;
mod octal;
mod silver;
mod staircase;
mod strips;
pub(crate) mod subtraction;
mod undirected;
mod wythoff;

pub use chomp::AsChomp;
pub use nim::game as nim;
pub use wythoff::wythoff_pair;
