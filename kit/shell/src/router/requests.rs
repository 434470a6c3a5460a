//! Whose each request is.

use super::downloads;
use super::opening;
use super::parts::Parts;
use crate::director::Setting;
use crate::input::commands::Command;
use crate::input::shortcuts;
use crate::menus::{dropped, problem, questions};
use crate::notices::{self, Tone};
use crate::request::{Answer, ForPlayers, ForRun, ForScreens, Halt, Request};
use crate::screen::Screen;
use crate::window::shape::largest_scale;
use fyrox::core::log::Log;
use fyrox::plugin::PluginContext;
use fyrox::scene::SceneContainer;
use rules::clock::Instant;
use rules::replay::Replay;
use sim::Run;

pub fn perform(parts: &mut Parts, context: &mut PluginContext, request: &Request) -> Answer {
    if downloads::are_lacking(request) {
        return Err(Halt::Loading);
    }
    let (lineup, scenes) = (parts.lineup, &mut *context.scenes);
    let (place, play) = (&parts.screens.place, &parts.director.play);
    match request {
        Request::Run(request) => {
            if let ForRun::Start(_) = request {
                parts.post.forget_run();
            }
            let (store, screen, menu) = (&mut parts.profile.store, &place.screen, &place.menu);
            return parts.director.perform(
                request,
                Setting {
                    scenes,
                    store,
                    screen,
                    menu,
                },
            );
        }
        Request::Screens(request) => {
            let (screens, sight) = parts.screens_and_sight(scenes)?;
            return screens.perform(request, sight);
        }
        Request::Players(request) => {
            let venue = place.venue(lineup, play.current(lineup, scenes)?);
            parts.players.perform(request, venue, &mut parts.notices);
        }
        Request::Profile(request) => {
            let largest = || largest_scale(context.graphics_context);
            return Ok(Vec::from_iter(parts.profile.perform(request, largest)));
        }
        Request::Leaderboard(order) => parts.post.order(order.clone()),
        Request::File(replay) => return Ok(file(parts, replay)),
        Request::Award => {
            let (profile, notices) = (&mut parts.profile, &mut parts.notices);
            return parts.judge.award(lineup, &parts.assets, profile, notices);
        }
        Request::TakeIn(file) => {
            let moment = dropped::Moment {
                screen: &place.screen,
                has_run: play.session.is_some(),
            };
            let requests = dropped::take_in(lineup, file, &parts.profile.home, moment);
            parts.frames.stir();
            return Ok(requests);
        }
        Request::Open => return Ok(open(parts)),
        Request::Resume => return Ok(resume(parts, scenes)),
        Request::GoOn => return Ok(go_on(parts, scenes)),
        Request::InstallSpeakers => parts.sound.install(scenes, &parts.assets)?,
        Request::Obey(command) => {
            return Ok(shortcuts::obey(
                *command,
                &place.screen,
                play.current(lineup, scenes)?,
            ));
        }
        Request::Show(screen) => {
            let ends_play = place.screen == Screen::Playing
                && matches!(screen, Screen::Results | Screen::Watched);
            parts.screens.show(screen.clone());
            parts.players.leave_screen(parts.profile.options());
            if ends_play {
                parts.players.controls.fingers.await_quiet(Instant::now());
            }
            parts.frames.stir();
        }
        Request::Home => {
            return Ok(vec![
                Request::END_RUN,
                Request::BACKDROP,
                Request::Run(ForRun::Forget),
                Request::Screens(ForScreens::Forget),
                Request::Players(ForPlayers::Dismiss),
                Request::Show(Screen::Title),
            ]);
        }
        Request::Problem(text) => {
            parts.screens.panels.fetch(problem::PANEL)?;
            let show = Request::Show(Screen::Problem(text.clone()));
            return Ok(vec![Request::END_RUN, Request::BACKDROP, show]);
        }
        Request::Quit => return Ok(questions::quit(parts.profile.has_unsaved(), &place.screen)),
        Request::Exit => {
            parts.may_exit = true;
            parts.director.playtester.close();
            context.loop_controller.exit();
        }
        Request::Sound(sound) => parts.sound.play(scenes, *sound),
        Request::Aside(text) => parts.notices.push(Tone::Aside, text.clone()),
        Request::Announce(text) => parts.notices.announce(Tone::Aside, text.clone()),
        Request::Remind(text) => {
            parts.notices.withdraw(text);
            parts.notices.push(Tone::Aside, (*text).into());
        }
        Request::Warn(text) => parts.notices.warn(text.clone()),
        Request::Log(line) => Log::info(line),
    }
    Ok(Vec::new())
}

fn open(parts: &mut Parts) -> Vec<Request> {
    parts.profile.settle_in();
    // Sent for now, so that it can say when other files are slow to come.
    _ = parts.screens.panels.fetch(notices::PANEL);
    opening::requests(parts.lineup, &parts.outside.launch)
}

fn resume(parts: &mut Parts, scenes: &mut SceneContainer) -> Vec<Request> {
    parts.notices.push(Tone::Aside, "Scripts reloaded.".into());
    let play = &mut parts.director.play;
    if parts.sound.is_installed(scenes) && play.stage.graph(scenes).is_ok() {
        return vec![
            Request::Run(ForRun::Resume),
            Request::Run(ForRun::RetryLevel),
            Request::GoOn,
        ];
    }
    // The reload changed the game's own state too much to keep it.
    scenes.clear();
    *play = Default::default();
    vec![Request::InstallSpeakers, Request::Open]
}

fn go_on(parts: &Parts, scenes: &SceneContainer) -> Vec<Request> {
    let Screen::Panicked(_, back) = &parts.screens.place.screen else {
        return Vec::new();
    };
    if let Ok(run) = parts.director.play.stage.graph(scenes).and_then(Run::of) {
        Log::info(format!("Going on from tick {}", run.tick()));
    }
    // As any run does, it waits for a programmer who is in another window.
    let pause = (!parts.players.controls.has_focus()).then_some(Request::Obey(Command::LostFocus));
    [Request::Show((**back).clone())]
        .into_iter()
        .chain(pause)
        .collect()
}

fn file(parts: &mut Parts, replay: &Replay) -> Vec<Request> {
    let (home, ranked) = (&parts.outside.launch.home, &parts.lineup.roster);
    let trouble = parts.post.file(replay, home, ranked);
    (parts.screens.lists.replays, parts.screens.lists.standings) = (None, None);
    parts.director.review(replay);
    Vec::from_iter(trouble)
}
