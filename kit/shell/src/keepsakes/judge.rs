//! Giving out keepsakes whenever the save has changed.

use super::{Catalogue, Won};
use crate::lineup::Lineup;
use crate::notices::{Notices, Tone};
use crate::profile::Profile;
use crate::request::{Answer, Request};
use fyrox::core::log::Log;
use pixel::view::MenuSound;
use rules::save::Change;
use sim::assets::Assets;

/// More than so many at once, as an old save brings, share one notice.
const MOST_NAMED: usize = 2;

#[derive(Default)]
pub struct Judge {
    pub catalogue: Catalogue,
    /// False until the files have been read, and again once one may have been saved.
    pub is_up_to_date: bool,
}

impl Judge {
    pub fn has_work(&self, profile: &Profile) -> bool {
        !(self.is_up_to_date && profile.is_judged)
    }

    pub fn award(
        &mut self,
        lineup: Lineup,
        assets: &Assets,
        profile: &mut Profile,
        notices: &mut Notices,
    ) -> Answer {
        if !self.is_up_to_date {
            let read = assets.attempt(|| Catalogue::read(assets, lineup))?;
            let told = &self.catalogue.problems;
            for problem in read.problems.iter().filter(|it| !told.contains(it)) {
                notices.warn(format!("{problem}."));
            }
            (self.catalogue, self.is_up_to_date) = (read, true);
        }
        profile.is_judged = true;
        let due = self.catalogue.due(profile.save());
        let Some(last) = due.last() else {
            return Ok(Vec::new());
        };
        let ids = Vec::from_iter(due.iter().map(|it| it.id.clone()));
        profile.store.change(Change::of::<Won>(&ids));
        for keepsake in &due {
            Log::info(format!("Keepsake: {}", keepsake.name));
            if due.len() <= MOST_NAMED {
                notices.push(Tone::Prize(keepsake.picture.clone()), keepsake.name.clone());
            }
        }
        if due.len() > MOST_NAMED {
            let names = format!("{} and {} more", last.name, due.len() - 1);
            notices.push(Tone::Prize(last.picture.clone()), names);
        }
        Ok(vec![Request::Sound(MenuSound::Buy)])
    }
}
