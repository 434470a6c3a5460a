use crate::data::Pack;
use check::toolbox::Toolbox;

/// What makes the program one game's.
#[derive(Clone, Copy)]
pub struct Product {
    pub toolbox: Toolbox,
    pub pack: Pack,
    /// The window's, as a PNG file.
    pub icon: &'static [u8],
    /// What `--help` begins with.
    pub about: &'static str,
    /// What follows its list of options.
    pub examples: &'static str,
    /// The modes that have ghosts, as in "a run of Maze or Rally".
    pub raced_modes: &'static str,
}
