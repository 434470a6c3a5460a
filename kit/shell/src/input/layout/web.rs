//! The layout that a browser tells of.

use crate::browser::browser;
use fyrox::window::Window;
use rules::options::{Key, KeyLayout};

pub fn layouts(_: &Window) -> Option<Vec<KeyLayout>> {
    let signs = browser()?.key_signs().into_iter();
    let signs = signs.filter_map(|(place, sign)| Some((Key::of_code(&place)?, sign)));
    Some(vec![signs.collect()])
}
