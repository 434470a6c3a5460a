//! /re/.
#![allow(clippy::unwrap_used, reason = "a test should fail there")]

mod clear_check;
mod corpses;
mod difficulty;
mod jump_arc;
mod jumping;
mod lanterns;
mod levels;
mod parts;
mod reach;
mod sections;
mod speed;

use check::headless::Simulation;
use check::sketch::Draft;
use fyrox::core::pool::Handle;
use fyrox::scene::{dim2::rigidbody::RigidBody, node::Node};
use proving_ground::playground::*;
use re::{Re, ReLevel, SquareHero};
use re_tools::PALETTE;
use rules::input::{Button, Input};
use shell::presented::{Keeper, Presented};
use sim::scripts;
use sim::space::{Vec2, mirror, place_of};

const JUMP: Input = STILL.with(Button::Jump);
const GIVE_UP: Input = STILL.with(Button::GiveUp);

fn keeper() -> &'static dyn Keeper {
    Re.keeper().unwrap()
}

/// The drawing and no more.
fn bare(drawing: &str) -> Playground {
    Playground::made_with(&PALETTE, drawing, |_| {})
}

/// The drawing under twelve rows of sky.
fn level(drawing: &str) -> Playground {
    edited(drawing, |_| {})
}

fn edited(drawing: &str, edit: impl FnOnce(&mut Draft)) -> Playground {
    Playground::made_with(&PALETTE, &format!("{}{drawing}", "#\n".repeat(12)), edit)
}

trait WatchRe {
    fn level(&self) -> &ReLevel;
    fn body(&self, node: Handle<Node>) -> &RigidBody;
    fn corpses(&self) -> Vec<Handle<Node>>;

    fn deaths(&self) -> u32 {
        self.level().journey().deaths
    }

    /// In tiles, rightwards and upwards.
    fn place(&self, node: Handle<Node>) -> Vec2;

    fn square(&self) -> Vec2 {
        self.place(self.level().hero())
    }

    fn rising(&self) -> f32 {
        self.body(self.level().hero()).lin_vel().y
    }

    fn ticks_off_ground(&self) -> Option<u32>;
}

impl WatchRe for Simulation<'_> {
    fn level(&self) -> &ReLevel {
        ReLevel::of(self.graph()).unwrap()
    }

    fn body(&self, node: Handle<Node>) -> &RigidBody {
        self.graph()[node].cast().unwrap()
    }

    fn corpses(&self) -> Vec<Handle<Node>> {
        self.graph()[self.level().graveyard()].children().to_vec()
    }

    fn place(&self, node: Handle<Node>) -> Vec2 {
        mirror(place_of(&self.graph()[node]))
    }

    fn ticks_off_ground(&self) -> Option<u32> {
        scripts::of::<SquareHero>(self.graph(), self.level().hero())
            .unwrap()
            .ticks_off_ground()
    }
}

/// Holds an input until something holds, which must be within ten seconds.
#[track_caller]
fn hold_until(run: &mut Simulation, input: Input, is_done: impl Fn(&Simulation) -> bool) {
    for _ in 0..600 {
        if is_done(run) {
            return;
        }
        run.step(input).unwrap();
    }
    panic!("it never happened; the hero is at {}", run.square());
}
