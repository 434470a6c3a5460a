//! Wordsmith as the simulation has it.

use crate::ladder::{WordsLadder, WordsVariant};
use crate::level::{self, WordsLevel, game};
use crate::settings::WordsRules;
use crate::show::WordsShow;
use rules::loadout::LoadoutFormat;
use rules::perk::PerkId;
use rules::run::{Outcome, Setup};
use sim::mode::{LevelCard, Manner, Mode, Outfitted, Perked, Standing, Tunable};
use sim::recorded::Recorded;
use sim::scripts::prelude::*;
use sim::{Carry, Run};
use words_rules::Phase;
use words_rules::progress::WordsLoadout;

pub struct Wordsmith;

impl Mode for Wordsmith {
    fn name(&self) -> &'static str {
        "words"
    }

    fn title(&self) -> &'static str {
        "Wordsmith"
    }

    fn register(&self, scripts: &ScriptList) {
        scripts
            .add_declared::<WordsLevel>("Words Level")
            .add::<WordsRules>("Words Rules")
            .add::<WordsShow>("Words Show")
            .add::<WordsLadder>("Words Ladder")
            .add::<WordsVariant>("Words Variant");
    }

    fn card(&self, root: &Node) -> Option<LevelCard> {
        Some(LevelCard {
            title: (*root.try_get_script::<WordsLevel>()?.title).clone(),
            picture: None,
        })
    }

    fn start(&self, graph: &mut Graph, run: &mut Run) -> Result<(), String> {
        level::start(graph, run).map_err(|error| error.kind.to_string())
    }

    fn judge(&self, graph: &mut Graph, run: &mut Run) -> GameResult {
        level::judge(graph, run)
    }

    fn standing(&self, graph: &Graph) -> Result<Standing, GameError> {
        let game = game(graph)?;
        let tally = game.table.tally();
        Ok(Standing {
            outcome: match game.phase {
                Phase::Round | Phase::Shop => None,
                Phase::Won => Some(Outcome::Cleared),
                Phase::Lost => Some(Outcome::Died),
            },
            score: tally.points,
            deaths: tally.lives_lost.try_into().unwrap_or(u32::MAX),
        })
    }

    fn state(&self, graph: &Graph) -> Result<Vec<u8>, GameError> {
        serde_json::to_vec(game(graph)?).map_err(GameError::user)
    }

    fn manner(&self) -> Manner {
        Manner {
            is_turn_based: true,
            ..Manner::default()
        }
    }

    fn tunable(&self) -> &dyn Tunable {
        self
    }

    fn recorded(&self) -> &dyn Recorded {
        self
    }

    fn outfitted(&self) -> &dyn Outfitted {
        self
    }

    fn perked(&self) -> Option<&dyn Perked> {
        Some(self)
    }
}

impl Tunable for Wordsmith {
    fn carry_on(&self, graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
        let old = WordsShow::of(carry.old)?.view();
        WordsShow::with_view(graph, |view, _| {
            view.clone_from(old);
            Ok(())
        })?;
        level::carry_on(graph, run, carry)
    }
}

impl Outfitted for Wordsmith {
    fn loadout_formats(&self) -> &'static [LoadoutFormat] {
        const { &[LoadoutFormat::of::<WordsLoadout>()] }
    }
}

impl Perked for Wordsmith {
    fn grant(&self, graph: &mut Graph, run: &mut Run, perk: &PerkId) -> GameResult {
        level::grant(graph, run, perk)
    }
}

impl Recorded for Wordsmith {
    fn terms(&self, setup: &Setup) -> Option<String> {
        let WordsLoadout { resume, terms, .. } = setup.loadout.get();
        let ([rung, bag], day) = (terms.ids(), terms.day.map(String::from));
        resume.is_none().then(|| match terms.is_plain() {
            true => String::new(),
            false => format!("{rung}/{bag}/{}", day.unwrap_or_default()),
        })
    }

    fn data_folders(&self) -> &'static [&'static str] {
        &["data/words"]
    }

    fn offers_perks_of(&self) -> Option<&'static str> {
        Some(self.name())
    }
}
