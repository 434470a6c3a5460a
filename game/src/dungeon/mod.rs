//! The daily dungeon: rooms seen from above at an angle, and a hero that jumps.
//!
//! One [`Room`] is in the scene at a time. `outing.rs` decides which, and who furnishes it.

pub mod course;
mod door;
pub mod fight;
mod footing;
pub mod height;
mod hero;
mod journey;
mod layout;
mod level;
mod masonry;
mod outing;
pub mod party;
pub mod puzzle;
mod recorded;
mod rewards;
mod room;
pub mod screens;
pub mod sight;
mod stance;
mod style;

pub use door::{Door, DoorState};
pub use footing::Footing;
pub use hero::{Action, DungeonHero};
pub use journey::{Find, Fountain, Journey, Progress, bookmark, clock};
pub use layout::{Drawing, RoomCard, RoomMarker, catalogue};
pub use level::{DungeonLevel, enter};
pub use masonry::ground_of;
pub use outing::{Contents, Stay};
pub use room::{Room, cell_at, middle_of};
pub use style::DungeonStyle;

use crate::mode::{Lab, LevelCard, Mode, Screens, Standing};
use crate::pages::Pages;
use crate::scripts::{self, prelude::*};
use crate::sim::{Carry, Run};
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::input::Seat;
use rules::leaderboard::DAILY_LEVEL;
use rules::level::{LevelKey, Mark};
use rules::run::{Outcome, Setup};
use rules::save::Save;

pub struct Dungeon;

impl Mode for Dungeon {
    fn name(&self) -> &'static str {
        "dungeon"
    }

    fn register(&self, constructors: &ScriptConstructorContainer) {
        constructors
            .add::<catalogue::Catalogue>("Dungeon Catalogue")
            .add::<sight::Cutaway>("Dungeon Cutaway")
            .add::<RoomCard>("Dungeon Room Card")
            .add::<RoomMarker>("Dungeon Room Marker")
            .add::<DungeonStyle>("Dungeon Style")
            .add::<Door>("Dungeon Door")
            .add::<DungeonHero>("Dungeon Hero")
            .add::<DungeonLevel>("Dungeon Level")
            .add::<Find>("Dungeon Find")
            .add::<Fountain>("Dungeon Fountain")
            .add::<Journey>("Dungeon Journey")
            .add::<Footing>("Dungeon Footing");
        course::register(constructors);
        fight::register(constructors);
        puzzle::register(constructors);
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        let level = root.try_get_script::<DungeonLevel>()?;
        Some(LevelCard {
            title: (*level.title).clone(),
            picture: (*level.picture).clone(),
        })
    }

    fn parts(&self) -> Option<&'static dyn crate::sim::Parts> {
        Some(&catalogue::Rooms)
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        level::start(graph, run).map_err(|error| error.kind.to_string())
    }

    fn move_start(&self, graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
        level::move_start(graph, run, place)
    }

    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        journey::carry_on(graph, carry.old)?;
        level::carry_on(graph, run, carry)
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        journey::judge(graph, run)?;
        level::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let level = DungeonLevel::of(graph)?;
        Ok(Standing {
            outcome: level.is_cleared().then_some(Outcome::Cleared),
            score: level.rooms_solved().into(),
            deaths: party::downs(graph),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        let level = DungeonLevel::of(graph)?;
        let doors: Vec<_> = scripts::all::<Door>(graph)
            .map(|(_, door)| door.state())
            .collect();
        let state = (
            (level.stay(), level.rooms_solved(), level.room().is_solved()),
            doors,
            Progress::of(graph),
            party::heroes(graph)
                .map(|(_, hero)| hero.digest())
                .collect::<Vec<_>>(),
            course::digest(graph),
            fight::digest(graph),
            puzzle::digest(graph),
        );
        serde_json::to_vec(&state).map_err(GameError::user)
    }

    fn is_daily(&self) -> bool {
        true
    }

    fn main_level(&self) -> Option<Mark> {
        Some(Mark::of_name(DAILY_LEVEL))
    }

    fn seats(&self, setup: &Setup) -> Option<Vec<Seat>> {
        let loadout = &setup.loadout.dungeon;
        Some(match &loadout.resume {
            Some(bookmark) => bookmark.heroes.iter().map(|&(seat, _)| seat).collect(),
            None => loadout.party.seats().collect(),
        })
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&screens::Screens)
    }

    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::RESULTS,
            lab: None,
        }
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        Ok(*DungeonLevel::of(graph)?.results_delay_seconds)
    }

    fn record(&self, _: &Save, _: &LevelKey) -> (String, bool) {
        ("New every day".into(), false)
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        _: &LevelKey,
        _: Lab,
    ) -> GameResult {
        rewards::dress(graph, run, &save.dungeon);
        sight::show(graph, run)
    }
}
