//! The modelled player's figures as charts, with a map of the level.

use super::report::{Cause, Difficulty, Section};
use crate::bot::terrain_of_run;
use crate::headless::Headless;
use crate::plot::{Bar, Chart, Map, Pin, Tile};
use anyhow::Context;
use fyrox::graph::SceneGraph;
use rules::grid::Cell;
use rules::run::Setup;
use sim::declared::{Role, harm_of, has_role};
use sim::space::place_of;
use sim::{Level, is_solid};

impl Difficulty {
    /// `level` is the one that was measured.
    pub fn charts(&self, headless: &mut Headless, level: &Level) -> anyhow::Result<Vec<Chart>> {
        let simulation = headless.start(level, Setup::default())?;
        let graph = simulation.graph();
        let terrain = terrain_of_run(graph).context("the level has no tiles to draw")?;
        let mut tiles = terrain.walls.map(|is_wall| is_wall.then_some(Tile::Wall));
        for (handle, node) in graph.pair_iter() {
            let tile = match node {
                _ if node.scripts().next().is_none() || !node.is_globally_enabled() => continue,
                _ if harm_of(node).is_some() => Tile::Hazard,
                _ if has_role(node, |it| it == Role::Hero) => continue,
                _ if has_role(node, |it| it == Role::Machine) || is_solid(graph, handle) => {
                    Tile::Machine
                }
                _ => continue,
            };
            let cell = Cell::containing(terrain.to_grid(place_of(node)));
            tiles.set(cell, Some(tile));
        }

        let on_map = |place: &[f32; 2]| terrain.to_grid((*place).into());
        let mut pins: Vec<_> = (self.deaths.iter())
            .map(|deaths| match deaths.cause {
                Cause::Needed => (on_map(&deaths.place), Pin::Needed),
                Cause::Mistake => (on_map(&deaths.place), Pin::Mistakes(deaths.per_player)),
            })
            .collect();
        let starts = (1..).zip(&self.sections);
        pins.extend(starts.map(|(number, it)| (on_map(&it.start), Pin::Section(number))));
        let lives = self.route.lives.iter();
        let map = Map {
            tiles,
            lines: lives.map(|it| it.iter().map(on_map).collect()).collect(),
            pins,
        };

        let bars = |title: &str, figure: fn(&Section) -> f32| {
            let bars = (1..).zip(&self.sections).map(|(number, section)| Bar {
                label: match section.gave_up {
                    0 => format!("section {number}"),
                    count => format!("section {number}, {count} gave up"),
                },
                value: figure(section).into(),
                flagged: section.gave_up > 0,
            });
            Chart::Bars {
                title: title.into(),
                bars: bars.collect(),
            }
        };
        Ok(vec![
            Chart::Map {
                title: format!("Where a modelled player dies. {}", Self::CAVEAT),
                map,
            },
            bars("Seconds that each section takes the median player", |it| {
                it.median_seconds
            }),
            bars("Deaths by mistake, for each player", |it| it.mistakes),
        ])
    }
}
