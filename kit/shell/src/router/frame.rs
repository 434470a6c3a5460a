//! The order of things in each update and each frame.

use super::input;
use super::parts::Parts;
use crate::leaderboard::standings::Table;
use crate::leaderboard::{connect, post};
use crate::notices;
use crate::request::{Answer, ForRun, Request, unless_loading};
use crate::run::saved_files::Saved;
use crate::screen::Screen;
use crate::window::frames::Activity;
use crate::window::picture::{Shot, free_memory};
use crate::window::shape::window_of;
use crate::window::sound::Hush;
use fyrox::core::log::Log;
use fyrox::plugin::PluginContext;
use fyrox::plugin::error::GameResult;
use fyrox::scene::SceneContainer;
use pixel::view::Shake;
use rules::launch::{Opening, Rendering};
use rules::leaderboard::News;
use rules::tick::TICK_SECONDS;

/// The share of each tick's time that a test's driven run does not wait for.
const DRIVEN_HASTE: f32 = 0.9;

/// Nothing steps while a request or the screen waits for files, since input waits too.
pub fn begin_tick(parts: &mut Parts, context: &mut PluginContext, is_waiting: bool) -> Answer {
    let (is_resting, screen) = (
        parts.activity() == Activity::Resting,
        &parts.screens.place.screen,
    );
    let is_held = parts.is_paused() || *screen == Screen::Intro || parts.window.is_hidden();
    let (play, options) = (&mut parts.director.play, parts.profile.options());
    if play.stage.notice_swap() {
        parts.ticker.shake = Shake::default();
        parts.picture.forget_batches();
    }
    play.stage.forgive_lag(context.lag, is_resting);
    let is_due = !(is_held || is_waiting || parts.lacks_panels)
        && play.stage.scripts_will_run(context)
        && (parts.ticker).is_due(play, context, screen, options, parts.frames.next());
    play.stage.set_stepping(context.scenes, is_due);
    let mut requests = Vec::new();
    if is_due {
        if let Opening::Driven(_) = parts.outside.launch.opening {
            *context.lag += TICK_SECONDS * DRIVEN_HASTE;
        }
        let are_usual = parts.players.prompts(options).moves_as_usual();
        play.stage.show_usual_keys(context.scenes, are_usual)?;
        let keys = input::for_tick(parts, context.scenes, &mut requests)?;
        let (play, options) = (&mut parts.director.play, parts.profile.options());
        parts
            .ticker
            .begin_tick(play, context.scenes, options, keys)?;
    }
    Ok(requests)
}

pub fn end_tick(parts: &mut Parts, scenes: &mut SceneContainer) -> Answer {
    let (screen, profile) = (&parts.screens.place.screen, &parts.profile);
    (parts.ticker).end_tick(
        &mut parts.director,
        scenes,
        screen,
        (profile.save(), profile.options()),
    )
}

/// Waits for the frame, and takes in the news of the outside world.
pub fn begin_frame(parts: &mut Parts, context: &mut PluginContext) -> Answer {
    let play = &mut parts.director.play;
    if play.stage.take_debut() {
        Log::info("Drawn: the scene");
        free_memory(context, &mut play.stage, play.session.is_none());
    }
    let (activity, is_slow) = (parts.activity(), parts.notices.is_loading_slowly());
    parts.frames.wait(activity, &parts.outside.build, is_slow);
    let mut requests = follow_files(parts, context.scenes)?;
    requests.extend(follow_post(parts));
    if let Some(ruling) = parts.director.referee.play_on() {
        parts.screens.lists.replays = None;
        requests.extend(ruling);
    }
    parts.players.lull.tend();
    requests.extend(parts.profile.tend());
    let warnings = parts.director.playtester.tend().into_iter();
    requests.extend(
        warnings
            .chain(parts.screens.panels.take_lacks())
            .map(Request::Warn),
    );
    tend_window(parts, context);
    Ok(requests)
}

fn follow_files(parts: &mut Parts, scenes: &mut SceneContainer) -> Answer {
    let (news, director, mut requests) = (&parts.outside.news, &mut parts.director, Vec::new());
    if !director.play.is_watched() && std::mem::take(&mut news.lock().concerns_perks) {
        requests = director.renew_perks(scenes)?;
        requests.push(Request::GoOn);
    }
    (parts.broken_files).tell(news, parts.assets.perks(), &mut parts.notices);
    let Some(saved) = Saved::take(news) else {
        return Ok(requests);
    };
    director.play.stage.is_outdated = true;
    parts
        .screens
        .lists
        .levels
        .take_if(|_| saved.concerns_levels);
    if saved.concerns_panels() {
        parts.screens.panels.keep_only(&[]);
        parts.judge.is_up_to_date = false;
    }
    if saved.has_any(&sim::picture::EXTENSIONS) {
        parts.assets.perks().read_icons_again();
    }
    if saved.has_any(&["rgs"]) {
        director.level.note_prefabs(&saved.reloaded);
    }
    requests.extend(saved.requests());
    Ok(requests)
}

fn follow_post(parts: &mut Parts) -> Vec<Request> {
    let (place, table, mut requests) = (
        &mut parts.screens.place,
        &mut parts.screens.lists.standings,
        Vec::new(),
    );
    while let Some(news) = parts.post.take_news() {
        match news {
            News::Host(_) => *table = None,
            News::Account(_) => {
                *table = None;
                if place.screen == Screen::Connect {
                    requests.extend(Request::show_at(Screen::Standings, "Home"));
                }
            }
            News::NotConnected(reason) => place.form.fail(reason),
            News::Standings(board, answer) => Table::take_answer(table.as_mut(), board, answer),
            News::Verdict(board, status) => {
                let (tone, text) = post::verdict(board, status);
                Log::info(&text);
                parts.notices.push(tone, text);
                *table = None;
            }
            News::Downloaded(Ok(file)) if place.screen == Screen::Standings => {
                requests.push(Request::Run(ForRun::OpenCard(file)));
            }
            News::Downloaded(Ok(_)) => {}
            News::Downloaded(Err(trouble)) | News::Trouble(trouble) => {
                requests.push(Request::Warn(trouble))
            }
        }
    }
    requests
}

fn tend_window(parts: &mut Parts, context: &PluginContext) {
    let (graphics, has_focus) = (
        &*context.graphics_context,
        parts.players.controls.has_focus(),
    );
    if (parts.window).tend(graphics, &mut parts.profile.options_file, has_focus) {
        parts.frames.stir();
    }
    if let Some((window, size)) = window_of(graphics).zip(parts.window.size(graphics)) {
        let in_form =
            (parts.screens.panels.get(connect::PANEL)).zip(parts.screens.place.focus_in_form());
        let field = in_form.and_then(|(panel, focus)| connect::field_bounds(panel, &focus));
        parts.input_method.tend(window, size, field);
    }
}

/// The last screen's panels stay up while a request or the next one's files are awaited.
pub fn draw(parts: &mut Parts, context: &mut PluginContext, is_waiting: bool) -> GameResult {
    let (play, options) = (&parts.director.play, parts.profile.options());
    parts
        .sound
        .tend(context.scenes, &play.stage, options, hush(parts))?;
    if parts.outside.launch.rendering == Rendering::Stock {
        if let Ok(effects) = play.stage.effects_mut(context.scenes) {
            effects.enabled.set_value_silent(false);
        }
        return Ok(());
    }
    play.stage.enable(context.scenes, false);
    let (build, is_loading) = (
        parts.outside.build.lock().clone(),
        is_waiting || parts.lacks_panels,
    );
    let notice = parts.notices.current(&build, is_loading);
    if notice.is_some() || is_loading || play.stage.is_outdated {
        parts.frames.stir();
    }
    if parts
        .frames
        .skip(parts.activity(), context.graphics_context)
    {
        return Ok(());
    }
    let is_in_vain = is_waiting || (parts.lacks_panels && parts.assets.is_loading());
    if !is_in_vain {
        let (screens, sight) = parts.screens_and_sight(context.scenes)?;
        parts.lacks_panels = unless_loading(screens.fill(sight))?.is_none();
    }
    let mut panels = parts.screens.panels.drawings();
    if let Some((tone, text)) = notice
        && let Some(panel) = unless_loading(parts.screens.panels.fetch(notices::PANEL))?
    {
        notices::show(panel, &tone, &text);
        panels.push(panel.drawing());
    }
    let (play, screen) = (&parts.director.play, &parts.screens.place.screen);
    let (options, blend) = (
        parts.profile.options(),
        (*context.lag / TICK_SECONDS).clamp(0.0, 1.0),
    );
    let is_moving = !(parts.is_paused() || is_waiting || parts.lacks_panels);
    let shot = Shot {
        panels,
        has_its_panels: !(is_waiting || parts.lacks_panels),
        size: (parts.window.surface(context.graphics_context)).unwrap_or_default(),
        blend: is_moving.then(|| parts.ticker.blend(play, screen, options, blend)),
        shake: parts.ticker.shake.offset * f32::from(options.shake),
        shows_fresh: *screen == Screen::Intro,
    };
    (parts.picture).draw(context, &mut parts.director.play.stage, shot)
}

fn hush(parts: &Parts) -> Hush {
    let (play, screen) = (&parts.director.play, &parts.screens.place.screen);
    match screen {
        _ if parts.window.is_hidden() => Hush::Everything,
        _ if play.viewer(screen).is_some_and(|it| it.is_silent()) => Hush::Everything,
        Screen::Paused | Screen::Panicked(..) => Hush::Everything,
        // The music plays behind the options, so that its volume can be judged.
        _ if parts.is_paused() => Hush::Effects,
        _ => Hush::Nothing,
    }
}
