//! How the Reach and Difficulty overlays look.

use super::legend::Key;
use super::runs::{Figures, Stage, Study};
use crate::level::canvas::Shape;
use crate::widgets::colour;
use check::difficulty::{Cause, Difficulty};
use check::reach::{Bodies, Reach};
use fyrox::core::color::Color;
use sim::space::Vec2;

const GROUND: [(Bodies, Color, &str); 3] = [
    (Bodies::None, colour::GOOD, "with no body"),
    (Bodies::One, colour::CAUTION, "with one"),
    (Bodies::More, colour::LINK, "with more"),
];
const DEATHS: [(Cause, Color, &str); 2] = [
    (Cause::Needed, colour::COOL, "dies on purpose"),
    (Cause::Mistake, colour::BAD, "dies by mistake"),
];

/// A study's shapes, made again only when they would differ.
#[derive(Default)]
pub struct StudyShapes {
    made_for: Option<(u64, bool)>,
    shapes: Vec<Shape>,
}

impl StudyShapes {
    pub fn of(&mut self, study: &Study) -> &[Shape] {
        let is_current = matches!(study.stage, Stage::Growing | Stage::Done);
        let wanted = Some((study.revision, is_current));
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            self.shapes = match &study.figures {
                Some(Figures::Reach(it)) => ground(it, is_current),
                Some(Figures::Difficulty(it)) => deaths(it, is_current),
                None => Vec::new(),
            };
        }
        &self.shapes
    }
}

fn ground(reach: &Reach, is_current: bool) -> Vec<Shape> {
    let opacity = if is_current { 120 } else { 55 };
    let tiles = |(bodies, colour, _): (_, Color, _)| {
        let ground = reach.ground.iter().filter(|it| it.bodies == bodies);
        Shape::tiles(ground.map(|it| it.place), colour.with_new_alpha(opacity))
    };
    GROUND.map(tiles).into()
}

fn deaths(difficulty: &Difficulty, is_current: bool) -> Vec<Shape> {
    let dimmed = |colour| if is_current { colour } else { colour::FAINT };
    let route = difficulty.route.lives.iter().map(|life| {
        let places = life.iter().map(|&place| place.into()).collect();
        Shape::Line(places, dimmed(colour::PLAIN).with_new_alpha(150), 1.0)
    });
    let mut deaths = Vec::from_iter(&difficulty.deaths);
    // The small ones go on top.
    deaths.sort_by(|a, b| b.per_player.total_cmp(&a.per_player));
    let dots = deaths.into_iter().filter_map(|it| {
        let &(_, colour, _) = DEATHS.iter().find(|(cause, ..)| *cause == it.cause)?;
        // Its area follows the count, on one scale for all levels.
        let radius = (10.0 * it.per_player.sqrt()).clamp(2.5, 20.0);
        Some(Shape::Dot(it.place.into(), dimmed(colour), radius))
    });
    // Neighbours take turns in height, so that short sections' tags do not cover each other.
    let heights = [3.4, 4.3].into_iter().cycle();
    let sections = difficulty.sections.iter().zip(heights);
    let tags = sections.map(|(section, height)| {
        let (start, end) = (Vec2::from(section.start), Vec2::from(section.end));
        let place = start.lerp(&end, 0.5) + Vec2::y() * height;
        Shape::Tag(place, dimmed(colour::PLAIN), section.summary())
    });
    route.chain(dots).chain(tags).collect()
}

/// `None` while the overlay is off.
pub fn key(study: &Study) -> Option<Key> {
    let (mut swatches, mut notes) = (Vec::new(), Vec::new());
    match &study.figures {
        Some(Figures::Reach(it)) if it.counts_bodies => {
            swatches.extend(GROUND.map(|(_, colour, meaning)| (colour, meaning)))
        }
        Some(Figures::Reach(_)) => swatches.push((colour::GOOD, "can be reached")),
        Some(Figures::Difficulty(it)) => {
            let is_seen =
                |cause| cause == Cause::Mistake || it.deaths.iter().any(|it| it.cause == cause);
            let seen = DEATHS.into_iter().filter(|&(cause, ..)| is_seen(cause));
            swatches.extend(seen.map(|(_, colour, meaning)| (colour, meaning)));
            let scale = format!(
                "Larger dots are more deaths. Each time is the median of {} modelled players.",
                it.players
            );
            notes.push((colour::FAINT, scale));
            notes.push((colour::PLAIN, Difficulty::CAVEAT.into()));
        }
        None => {}
    }
    let plain = |text: &str| Some((colour::PLAIN, text.into()));
    notes.extend(match &study.stage {
        Stage::Off => return None,
        Stage::Behind(None) => plain("Working it out…"),
        // Coarse steps, so that the line can be read.
        Stage::Behind(Some(share)) => plain(&format!(
            "Working it out… {:.0}%",
            (share * 10.0).floor() * 10.0
        )),
        Stage::Building => plain("Building the game…"),
        Stage::Growing => plain("Looking for more…"),
        Stage::Done => None,
        Stage::Failed(cause) => Some((colour::CAUTION, format!("Not shown: {cause}"))),
    });
    Some(Key {
        title: study.topic.overlay().label,
        swatches,
        notes,
    })
}
