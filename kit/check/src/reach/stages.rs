//! The answers in turn, from the quickest to the fullest.

use super::answer::Reach;
use super::survey::Survey;
use crate::bot::Patience;
use crate::explore::roam;
use crate::headless::Headless;
use crate::toolbox::Toolbox;
use rules::proof::Answer;
use rules::run::Setup;
use sim::Level;
use sim::problem::FileProblem;
use std::time::Duration;

/// The clear check has this long to find a route, which shows the way past what bots know of.
const ROUTE_LIMIT: Duration = Duration::from_millis(1500);
const ROAM_LIMIT: Duration = Duration::from_secs(25);

impl Toolbox {
    /// Tells the model's answer at once, and then each fuller one, for up to half a minute. It tells
    /// nothing in a mode that has no model.
    pub fn reach(
        self,
        headless: &mut Headless,
        level: &Level,
        tell: &mut dyn FnMut(Reach),
    ) -> Result<(), FileProblem> {
        self.reach_until(headless, level, ROUTE_LIMIT, &mut |reach| {
            tell(reach);
            false
        })
    }

    /// The same, but it stops as soon as an answer will do, and has its own limit for the route.
    pub fn reach_until(
        self,
        headless: &mut Headless,
        level: &Level,
        route_limit: Duration,
        will_do: &mut dyn FnMut(Reach) -> bool,
    ) -> Result<(), FileProblem> {
        let Some(model) = self.named(level.mode.name()).and_then(|it| it.reach()) else {
            return Ok(());
        };
        let survey = Survey::begin(headless.start(level, Setup::default())?.graph(), model);
        let Some(mut survey) = survey else {
            will_do(Reach::default());
            return Ok(());
        };
        let mut told = None;
        let mut is_done = |survey: &mut Survey| {
            let reach = survey.reach();
            told.replace(reach.clone()).as_ref() != Some(&reach) && will_do(reach)
        };
        if is_done(&mut survey) {
            return Ok(());
        }

        let check = self.clear_check(headless, level, None, route_limit, &mut |_| {})?;
        if let Answer::Cleared { replay, .. } = check.answer {
            survey.watch(headless, level, &replay)?;
            if is_done(&mut survey) {
                return Ok(());
            }
        }

        let Some(controls) = self.controls(level.mode) else {
            return Ok(());
        };
        let mut patience = Patience::endless();
        patience.run_out_in(ROAM_LIMIT);
        roam(level, controls, &mut patience, &mut |sections| {
            (sections.iter()).for_each(|it| survey.add_roam(it.from.into(), &it.spots));
            is_done(&mut survey)
        })
    }
}
