//! Stepping the stage: how fast, with what input, and what follows each tick.

use crate::director::{Director, Play};
use crate::lineup::Lineup;
use crate::replays::race;
use crate::replays::viewer::{self, Pace};
use crate::request::{Answer, ForPlayers, ForScreens, Moment, Request};
use crate::screen::Screen;
use fyrox::plugin::PluginContext;
use fyrox::plugin::error::GameResult;
use fyrox::scene::SceneContainer;
use pixel::view::{Shake, spawn_effect};
use rules::clock::Instant;
use rules::input::Input;
use rules::options::{Options, Percent};
use rules::run::Outcome;
use rules::save::Save;
use rules::seed::{Seed, Stream};
use sim::Run;
use sim::assets::Assets;

pub struct Ticker {
    lineup: Lineup,
    assets: Assets,
    pub shake: Shake,
    /// For shakes and pitches. It never reaches a run.
    chance: Stream,
}

impl Ticker {
    pub fn new(lineup: Lineup, assets: Assets, seed: Seed) -> Self {
        Self {
            lineup,
            assets,
            shake: Shake::default(),
            chance: seed.stream("effects"),
        }
    }

    /// Only a player's own run is slowed, and not one that waits for each move anyway.
    fn game_speed(&self, play: &Play, options: &Options) -> Percent {
        let live = (play.session.as_ref()).filter(|it| !it.is_watched() && !it.is_over());
        match live.and_then(|it| it.mode(self.lineup).ok()) {
            Some(mode) if mode.board().is_none() => options.speed,
            _ => Percent::ALL,
        }
    }

    /// How far through a tick the picture is, where the engine's own clock says `blend`.
    pub fn blend(&self, play: &Play, screen: &Screen, options: &Options, blend: f32) -> f32 {
        let pace = match play.viewer(screen) {
            Some(viewer) if viewer.is_silent() => return 1.0,
            Some(viewer) => viewer.speed(),
            None => self.game_speed(play, options).share(),
        };
        play.stage.paced_blend(pace, blend)
    }

    /// Gives whether a stage that is free to step does so in this update.
    pub fn is_due(
        &self,
        play: &mut Play,
        context: &mut PluginContext,
        screen: &Screen,
        options: &Options,
        next_frame: Instant,
    ) -> bool {
        let now = play.current(self.lineup, context.scenes).ok().flatten();
        let progress = now
            .and_then(viewer::progress)
            .filter(|_| play.viewer(screen).is_some());
        let pace = match progress.map(|it| play.viewer.pace(it, context.lag, next_frame)) {
            Some(Pace::Still) => return false,
            Some(Pace::Flat) => return true,
            Some(Pace::Ticks(pace)) => pace,
            None => self.game_speed(play, options).share(),
        };
        play.stage.is_tick_due(pace)
    }

    /// With no `keys`, the run sits this update out.
    pub fn begin_tick(
        &self,
        play: &mut Play,
        scenes: &mut SceneContainer,
        options: &Options,
        keys: Option<Input>,
    ) -> GameResult {
        play.stage.is_waiting = keys.is_none();
        let is_slow = self.game_speed(play, options) < Percent::ALL;
        let Some(session) = &mut play.session else {
            return Ok(());
        };
        let graph = play.stage.graph_mut(scenes)?;
        let run = Run::of_mut(graph)?;
        run.allow_flashes(options.flashes);
        if is_slow {
            run.mark_assisted();
        }
        keys.map_or(Ok(()), |keys| session.feed(self.lineup, graph, keys))
    }

    /// After each of the engine's updates.
    pub fn end_tick(
        &mut self,
        director: &mut Director,
        scenes: &mut SceneContainer,
        screen: &Screen,
        (save, options): (&Save, &Options),
    ) -> Answer {
        let play = &mut director.play;
        if !play.stage.take_step() {
            return Ok(Vec::new());
        }
        self.shake.tick(&mut self.chance);
        let Some(session) = &play.session else {
            return Ok(Vec::new());
        };
        let graph = play.stage.graph_mut(scenes)?;
        let played = Run::of(graph)?.ticks_played();
        let is_seeking = play
            .viewer(screen)
            .is_some_and(|it| it.is_far_from_goal(played));
        if !play.stage.is_waiting {
            session.end_tick(self.lineup, graph)?;
        }
        let (cues, mut requests) = session.harvest(self.lineup, graph, save)?;
        let hero = Run::of(graph)?.focus();
        let effects = play.stage.effects_mut(scenes)?;
        for cue in cues.iter().filter(|_| !is_seeking) {
            spawn_effect(
                effects,
                cue,
                hero,
                options,
                &mut self.shake,
                &mut self.chance,
            )?;
        }
        if !play.stage.is_waiting {
            requests.extend(self.follow_tick(director, scenes, screen)?);
        }
        Ok(requests)
    }

    fn follow_tick(
        &self,
        director: &mut Director,
        scenes: &mut SceneContainer,
        screen: &Screen,
    ) -> Answer {
        let (play, mut requests) = (&mut director.play, Vec::new());
        let Some(now) = play.current(self.lineup, scenes)? else {
            return Ok(requests);
        };
        director.playtester.follow(now, director.level.get())?;
        let pose = play.race().map(|race| race.pose(now));
        requests.push(match now.run.is_over() {
            true => Request::END_RUN,
            false => Request::Screens(ForScreens::Tell(Moment::Follow)),
        });
        if now.are_results_due() && *screen == Screen::Playing {
            if now.is_watched() {
                requests.push(Request::Log("Replay: verified".into()));
            }
            requests.extend(now.results());
            // After a death in an action game, a quick retry matters more.
            let is_cleared = now.mode.standing(now.graph)?.outcome == Some(Outcome::Cleared);
            if (is_cleared || now.mode.board().is_some()) && !now.is_watched() {
                requests.push(Request::Players(ForPlayers::AwaitLull));
            }
        } else if play.viewer(screen).is_some()
            && let Some(tick) = viewer::divergence(now)?
        {
            requests.push(Request::END_RUN);
            requests.extend(play.card.iter_mut().flat_map(|card| card.diverge(tick)));
        }
        if let Some(pose) = pose {
            race::move_ghosts(&mut play.stage, scenes, &self.assets, pose)?;
        }
        Ok(requests)
    }
}
