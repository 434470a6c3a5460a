//! Checking a pack as a player would get it. Findings are for the levels that it was made from.

use super::{CheckedLevel, Checker};
use crate::prove::{Inquiry, Scope};
use rules::pack::Pack;
use rules::proof::{self, Progress};
use rules::replay::Replay;
use std::path::Path;

impl Checker {
    pub(super) fn check_pack(&mut self, file: &Path, progress: &mut dyn FnMut(Progress)) {
        let pack = match Pack::open(file) {
            Ok(pack) => pack,
            Err(cause) => {
                return (self.report).add(file, None, format!("It cannot be read: {cause}."));
            }
        };
        let media = pack.files().keys().map(|name| file.join(name));
        for medium in media.filter(|it| host::is_picture_or_sound(it)) {
            if let Some(flaw) = self.media_flaw(&medium) {
                (self.report).add(&medium, None, format!("It cannot be read: {flaw}."));
            }
        }
        let inquiry = Inquiry {
            scope: Scope::Verdict,
            ..self.inquiry
        };
        for listed in &pack.manifest.levels {
            let level = file.join(&listed.file);
            let (proofs, unreadable) = match Replay::read(&proof::file_for(&level)) {
                Ok(proof) => (vec![proof], None),
                Err(error) => (Vec::new(), listed.is_cleared.then_some(error.cause)),
            };
            match (self.toolbox).prove(&mut self.headless, &level, &proofs, inquiry, progress) {
                Ok(mut check) => {
                    let unread = unreadable.map(|it| format!("Its proof cannot be read: {it}."));
                    if let Some(what) = check.stale_proof.take().or(unread) {
                        self.report
                            .add(&level, None, format!("{what} Pack it again."));
                    }
                    self.report.levels.push(CheckedLevel {
                        file: level,
                        is_piece: true,
                        check,
                        replays: Default::default(),
                    });
                }
                Err(problem) => {
                    let message = format!("It cannot be played: {}.", problem.cause);
                    self.report.add(&level, None, message);
                }
            }
        }
    }
}
