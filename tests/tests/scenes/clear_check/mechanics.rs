//! Mechanics that no bot has heard of, written as the manual shows. None declares anything.

use super::*;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::script::Script;
use props::{Coin, Lock};
use re::Graveyard;
use rules::grid::Cell;
use rules::input::Button;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{move_to, place_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Visit)]
enum Trick {
    #[default]
    Nothing,
    /// Removes the door, and itself.
    Lever,
    /// Keeps the door open for so many ticks.
    Button(u32),
    /// Opens the door if it is the last of so many to be touched, in their order.
    Chime(u32, u32),
    /// Opens the door once no coin is left.
    Toll,
    /// Opens the door at this tick.
    Clock(u32),
    Boots,
    TurnsGravity,
    /// Makes Shoot a dash through the air.
    Dash,
    /// Spawns a step where the door is.
    Builder,
    Fails,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct State {
    ticks_left: u32,
    chimes: u32,
    is_used: bool,
}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8f1f5a52-6d0b-4f0e-9d0c-5b7e1c0a7010")]
#[visit(optional)]
struct Gadget {
    trick: Trick,
    door: Handle<Node>,
    step: Option<ModelResource>,
    #[reflect(hidden)]
    state: Kept<State>,
}

impl Behaviour for Gadget {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let is_open = match self.trick {
            Trick::Button(_) => {
                self.state.ticks_left = self.state.ticks_left.saturating_sub(1);
                self.state.ticks_left > 0
            }
            Trick::Toll => {
                scripts::all::<Coin>(tick.graph).all(|(it, _)| !tick.graph[it].is_enabled())
            }
            Trick::Clock(time) => tick.run.tick() >= time,
            Trick::Dash if self.state.is_used && tick.run.input().holds(Button::Shoot) => {
                let hero = ReLevel::of(tick.graph)?.hero();
                let body = tick.graph.try_get_mut_of_type::<RigidBody>(hero)?;
                body.set_lin_vel(mirror(Vec2::new(14.0, 0.7)));
                return Ok(());
            }
            _ => return Ok(()),
        };
        tick.graph[self.door].set_enabled(!is_open);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        let was_used = std::mem::replace(&mut self.state.is_used, true);
        match self.trick {
            Trick::Lever => {
                tick.graph.remove_node(self.door);
                tick.graph[tick.node].set_enabled(false);
            }
            Trick::Button(ticks) => self.state.ticks_left = ticks,
            Trick::Chime(nth, count) => {
                let door = scripts::of_mut::<Self>(tick.graph, self.door)?;
                let rung = &mut door.state.chimes;
                *rung = match *rung {
                    rung if rung == nth || rung == nth + 1 => nth + 1,
                    _ => 0,
                };
                if *rung == count {
                    tick.graph[self.door].set_enabled(false);
                }
            }
            Trick::Boots => {
                let hero = ReLevel::of(tick.graph)?.hero();
                *scripts::of_mut::<SquareHero>(tick.graph, hero)?.jump_height = 5.5;
                tick.graph.remove_node(tick.node);
            }
            Trick::TurnsGravity => *tick.graph.physics2d.gravity = Vec2::new(0.0, 40.0),
            Trick::Builder if !was_used => {
                let (prefab, root) = (self.step.as_ref().unwrap(), tick.graph.get_root());
                let step = scripts::instantiate_under(tick.graph, prefab, root).unwrap();
                let place = place_of(&tick.graph[self.door]);
                move_to(tick.graph, step, place);
            }
            Trick::Fails => return Err(GameError::str("it jammed")),
            _ => {}
        }
        Ok(())
    }
}

impl_script!(Gadget);

const BOTH: [&Palette; 2] = [&re_tools::PALETTE, &gauntlet_tools::PALETTE];

/// The first coins, from the left, become gadgets. The first lock is their door, or else the last
/// coin. There are no corpses.
fn with_tricks(palette: &Palette, drawing: &str, tricks: &[Trick]) -> Playground {
    let mut playground = Playground::made_with(palette, drawing, |draft| {
        if palette.mode == "re" {
            *inspect::<Graveyard>(draft).most_corpses = 0;
        }
    });
    let step = playground
        .engine
        .assets()
        .prefab("data/prefabs/re/corpse.rgs".as_ref());
    let graph = &mut playground.level.scene.graph;
    graph.update_hierarchical_data();
    let mut coins: Vec<_> = scripts::all::<Coin>(graph).map(|it| it.0).collect();
    coins.sort_by_key(|&coin| -place_of(&graph[coin]).x as i32);
    let lock = scripts::all::<Lock>(graph).next().map(|it| it.0);
    let door = lock.or(coins.last().copied()).unwrap();
    if lock.is_some() {
        *graph[door].script_mut(0).unwrap() = Script::new(Gadget::default());
    }
    for (&coin, &trick) in coins.iter().zip(tricks) {
        *graph[coin].script_mut(0).unwrap() = Script::new(Gadget {
            trick,
            door,
            step: step.clone().ok(),
            ..Gadget::default()
        });
    }
    playground
}

/// It is cleared with its tricks, and not with gadgets that do nothing.
#[track_caller]
fn needs(palette: &Palette, drawing: &str, tricks: &[Trick]) -> Replay {
    with_tricks(palette, drawing, &vec![Trick::Nothing; tricks.len()]).stuck_at();
    with_tricks(palette, drawing, tricks).cleared()
}

const BEHIND_THE_HERO: &str = "\
    ##################\n\
    #........#########\n\
    #o.....@.....L..G#\n\
    ##################";

#[test]
fn a_lever_that_removes_a_door() {
    for palette in BOTH {
        needs(palette, BEHIND_THE_HERO, &[Trick::Lever]);
    }
}

#[test]
fn a_button_that_opens_a_door_for_just_long_enough() {
    let level = |ticks| with_tricks(&re_tools::PALETTE, BEHIND_THE_HERO, &[Trick::Button(ticks)]);
    level(60).stuck_at();
    level(150).cleared();
}

#[test]
fn chimes_that_must_be_rung_in_their_order() {
    let drawing = "\
        ###############\n\
        #o...o...o#####\n\
        #.........#####\n\
        #.........#####\n\
        #....@.....L.G#\n\
        ###############";
    let order = [1, 2, 0].map(|nth| Trick::Chime(nth, 3));
    for palette in BOTH {
        with_tricks(palette, drawing, &order).cleared();
    }
}

#[test]
fn a_door_that_wants_every_coin() {
    let drawing = "\
        ###################\n\
        #..o...o..o.#######\n\
        #..#...#..#.#######\n\
        #o...o..@.......LG#\n\
        ###################";
    with_tricks(&re_tools::PALETTE, drawing, &[Trick::Toll]).cleared();
}

#[test]
fn a_door_that_opens_only_after_half_a_minute() {
    let replay = with_tricks(&re_tools::PALETTE, BEHIND_THE_HERO, &[Trick::Clock(1800)]).cleared();
    assert!(replay.result.ticks > 1800);
}

#[test]
fn boots_that_change_the_heros_tuning() {
    let drawing = format!(
        "...........G\n{}o....@..####\n############",
        "........####\n".repeat(4)
    );
    needs(&re_tools::PALETTE, &drawing, &[Trick::Boots]);
}

#[test]
fn a_pad_that_turns_gravity_round() {
    let drawing = format!(
        "##########\n#.......G#\n{}#o....@..#\n##########",
        "#........#\n".repeat(7)
    );
    needs(&re_tools::PALETTE, &drawing, &[Trick::TurnsGravity]);
}

#[test]
fn a_dash_on_a_key_that_the_mode_does_not_use() {
    let drawing = "o..@.................G\n#####...........######";
    needs(&re_tools::PALETTE, drawing, &[Trick::Dash]);
}

#[test]
fn a_pad_that_spawns_a_step() {
    let drawing = "...........G\n........####\n.......o####\no...@...####\n############";
    needs(&re_tools::PALETTE, drawing, &[Trick::Builder]);
}

#[test]
fn a_crate_that_must_be_pushed_onto_a_plate() {
    let drawing = "\
        ####################\n\
        #..................#\n\
        #..................#\n\
        #..................#\n\
        #.......@.........G#\n\
        ####################";
    let level = |has_crate: bool| {
        Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
            *inspect::<Graveyard>(draft).most_corpses = 0;
            let mut put = |prefab, x| draft.place(prefab, "Machines", Cell { x, y: 1 }).unwrap();
            let plate = put("re/plate", 2);
            put("re/gate", 15);
            has_crate.then(|| put("re/corpse", 6));
            *inspect::<re::Gate>(draft).plates = vec![plate];
        })
    };
    level(false).stuck_at();
    level(true).cleared();
}

#[test]
fn a_script_that_fails_where_only_the_search_goes_is_an_error() {
    let Playground { mut engine, level } =
        with_tricks(&re_tools::PALETTE, BEHIND_THE_HERO, &[Trick::Fails]);
    let check = game::TOOLBOX.clear_check(&mut engine, &level, None, AMPLE, &mut |_| {});
    let problem = check.unwrap_err();
    assert!(problem.cause.contains("it jammed"), "{problem}");
}
