//! Scoring one word by itself, to see what perks do to it.

use super::{Game, Letter, Library, Pick, Refusal, Rules, Step};
use rules::perk::PerkId;
use rules::seed::Seed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// As it was read, in lower case.
    pub word: String,
    pub score: u64,
    pub steps: Vec<Step>,
}

impl Trial {
    /// Plays it from plain tiles, as the first word of a run on seed 0 that starts with the perks.
    pub fn of(library: &Library, letters: &[Letter], perks: &[PerkId]) -> Result<Self, Refusal> {
        if letters.len() as u64 > Rules::MOST_TILES {
            return Err(Refusal::TooLong(Rules::MOST_TILES));
        }
        let mut library = library.clone();
        library.tuning.special_tiles = 0;
        let mut game = Game::new(&library, Seed(0));
        for id in perks {
            game.grant(&library, id.clone());
        }
        game.start_round(&library);
        let table = &mut game.table;
        let kept = table.hand.len().saturating_sub(letters.len());
        table.hand.truncate(kept);
        for &letter in letters {
            let tile = table.make_tile(letter, None, 0);
            table.hand.push(tile);
            game.draft.push(Pick {
                tile: tile.id,
                letter: Some(letter),
            });
        }
        game.bend_rules(&library);
        game.table.steps.clear();
        let (word, reader) = game.read_draft(&library)?;
        reader.iter().for_each(|reader| game.ping(reader));
        Ok(Self {
            score: game.play_word(&library, &word),
            word: word.text().into(),
            steps: game.table.steps,
        })
    }
}
