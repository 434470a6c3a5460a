//! What only a player sees: the flag at the depth to beat, and the perks on their shrines.

use super::level::DescentLevel;
use super::shrine::Gift;
use fyrox::scene::dim2::rectangle::Rectangle;
use gauntlet_rules::descent::Records;
use rules::day::Day;
use rules::level::LevelKey;
use sim::Run;
use sim::scripts::{prelude::*, set_visible};
use sim::space::{mirror, move_to, place_of};

/// A day's run races that day's best, and any other the best of all.
pub(super) fn plant_flag(
    graph: &mut Graph,
    run: &mut Run,
    records: &Records,
    key: &LevelKey,
) -> GameResult {
    let (state, aid) = (DescentLevel::state_mut(graph)?, run.aid());
    // A run that is slowed on the way races the assisted best from then on.
    let planted = state.to_beat.filter(|&(whose, _)| whose == aid);
    let saved = || records.best(key, Day::of_seed(run.setup().seed), aid);
    let best = planted.map_or_else(|| saved().unwrap_or(0), |(_, best)| best);
    state.to_beat = Some((aid, best));
    let is_passed = best > 0 && state.depth > best && !run.is_tuned();
    let is_news = !std::mem::replace(&mut state.has_cheered, is_passed) && is_passed;
    let along = state.start + best as f32 - state.corridor.lapped();

    let level = DescentLevel::of(graph)?;
    if is_news {
        run.cue(&level.settings(graph)?.new_best_effect, run.focus(), None);
    }
    let flag = *level.flag;
    if let Ok(height) = graph.try_get_node(flag).map(|it| place_of(it).y) {
        move_to(graph, flag, mirror(Vec2::new(along, height)));
        set_visible(graph, flag, best > 0);
    }
    Ok(())
}

pub(super) fn show_perks(graph: &mut Graph, run: &Run) -> GameResult {
    let level = DescentLevel::of(graph)?;
    let offers = level.corridor().laid().iter().flat_map(|it| &it.offers);
    let perks = offers.filter_map(|it| match &it.gift {
        Gift::Perk(id) => Some((
            place_of(graph.try_get_node(it.shrine).ok()?),
            run.perks().icon(id),
        )),
        Gift::Heart => None,
    });
    let (mut perks, gap) = (Vec::from_iter(perks), |it: Vec2| (it - run.focus()).norm());
    perks.sort_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
    let mut perks = perks.into_iter();
    let Ok(holder) = graph.try_get_node(*level.icons) else {
        return Ok(());
    };
    let lift = place_of(holder);
    for icon in holder.children().to_vec() {
        let perk = perks.next();
        set_visible(graph, icon, perk.is_some());
        let Some((place, picture)) = perk else {
            continue;
        };
        move_to(graph, icon, place + lift);
        if let Some(rectangle) = graph[icon].cast::<Rectangle>()
            && let Some(material) = rectangle.material().data_ref().as_loaded_mut()
        {
            material.bind("diffuseTexture", picture);
        }
    }
    Ok(())
}
