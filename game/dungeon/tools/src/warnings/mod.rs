//! What is wrong with the dungeon's rooms, styles, kits and enemies.

mod enemies;
mod kits;
mod rooms;

use crate::rooms::Census;
use check::content::Content;
use check::palette::{Ground, Palette};
use check::warnings::{Survey, Warning, Watchful};
use fyrox::scene::{graph::Graph, node::Node};

pub struct Warnings;

impl Watchful for Warnings {
    fn of_level(&self, content: Content, palette: &Palette) -> Vec<Warning> {
        match palette.ground {
            Ground::Piece => rooms::flaws(content),
            _ => Vec::new(),
        }
    }

    fn of_node(&self, graph: &Graph, node: &Node) -> Vec<Warning> {
        [kits::find(node), enemies::find(graph, node)].concat()
    }

    fn survey(&self) -> Option<Box<dyn Survey>> {
        Some(Box::new(Census::default()))
    }
}
