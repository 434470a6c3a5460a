//! Perks under the running game.
//!
//! The first test follows `docs/programmers/add-a-perk.md`, with that page's own code. With `KEEPSAKE_PICTURES`
//! set to a folder, it saves the page's screenshot there.

use anyhow::{Context, Result};
use check::headless::Headless;
use desktop_tests::{Desktop, Live, Sandbox, Tuning};
use std::path::Path;
use words_rules::{Game, Letter, Library, Move};

const GUIDE: &str = include_str!("../../../../docs/programmers/add-a-perk.md");
const SCRIPT: &str = "game/words/perks/src/modifiers/shape/second_fiddle.rs";
const ASSET: &str = "data/perks/second_fiddle.perk";
const PERKS_READ: &str = "Reloaded: the perks";

fn code_in_guide(language: &str) -> Result<&'static str> {
    let mut blocks = GUIDE.split("```");
    let code = blocks.find_map(|block| block.strip_prefix(language));
    code.context("the guide has no such code")
}

/// The same run with no perks, which knows the hand.
struct Twin(Game, Library);

impl Twin {
    fn new() -> Result<Self> {
        host::log_to(None);
        host::Project::enter()?;
        let level =
            Headless::new(game::TOOLBOX)?.load("data/levels/words/1_the_study.rgs".as_ref())?;
        let library = words::library(&level.start(Default::default())?.graph).unwrap();
        Ok(Self(Game::new(&library, Default::default()), library))
    }

    /// Types the cheapest word with a vowel at `place`, and gives its score with no perks.
    fn play(&mut self, desktop: &Desktop, place: usize) -> Result<u64> {
        let Self(game, library) = self;
        let played = |word: &str| {
            let letters: Vec<_> = word.chars().filter_map(Letter::of).collect();
            let mut game = letters[place].is_vowel().then(|| game.clone())?;
            for choice in letters.into_iter().map(Move::Type).chain([Move::Play]) {
                game.make(library, choice).ok()?;
            }
            Some((game.table.history().last()?.clone(), game))
        };
        let plays = game.words_in_hand(&library.dictionary).filter_map(played);
        let (best, next) = (plays.min_by_key(|(word, _)| word.score)).context("no word fits")?;
        *game = next;
        desktop.xdotool(&format!("type --delay 100 {}", best.word))?;
        desktop.xdotool("key Return")?;
        Ok(best.score)
    }
}

fn score_in(line: &str) -> Result<u64> {
    Ok(line.rsplit(' ').next().unwrap_or_default().parse()?)
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_perk_is_added_and_changed_in_the_middle_of_a_run_and_keeps_its_count() -> Result<()> {
    let (desktop, mut twin) = (Desktop::start()?, Twin::new()?);
    let mut tuning = Tuning::start(&desktop, "words --fps 20")?;
    let mut perks_share = |tuning: &mut Tuning| -> Result<u64> {
        let plain = twin.play(&desktop, 1)?;
        Ok(score_in(&tuning.wait_for_log("Played: ")?)? - plain)
    };

    tuning.save(SCRIPT, code_in_guide("rust")?)?;
    tuning.save(ASSET, code_in_guide("ron")?)?;
    tuning.wait_for_log("Granted: second_fiddle")?;
    assert_eq!(perks_share(&mut tuning)?, 4);
    let log = std::fs::read_to_string(tuning.sandbox.home().join("keepsake.log"))?;
    assert!(
        !log.contains("The last good version"),
        "a warning outlived its cause"
    );
    if let Some(folder) = std::env::var_os("KEEPSAKE_PICTURES") {
        std::thread::sleep(std::time::Duration::from_secs(4));
        tuning.window.point_at((156, 112))?;
        let picture = tuning.window.screenshot()?;
        picture.save(Path::new(&folder).join("new-perk.png"))?;
    }

    let growing = "me.grow(self.points); play.add(me.count);";
    assert!(GUIDE.contains(growing));
    tuning.edit(
        SCRIPT,
        &[("_:", "me:"), ("play.add(self.points);", growing)],
    )?;
    tuning.wait_for_log("Reloaded on tick")?;
    tuning.wait_for_log(PERKS_READ)?;
    tuning.edit(ASSET, &[(": 4", ": 5")])?;
    tuning.wait_for_log(PERKS_READ)?;
    assert_eq!(perks_share(&mut tuning)?, 5);

    tuning.edit(ASSET, &[(": 5", ": 0.5")])?;
    tuning.wait_for_log("second_fiddle.perk: points must be a whole number. The last good")?;
    tuning.edit(SCRIPT, &[("me.count", "me.count + 100")])?;
    tuning.wait_for_log("Reloaded on tick")?;
    assert_eq!(perks_share(&mut tuning)?, 110);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_new_number_makes_a_run_a_tuned_one_and_a_new_name_does_not() -> Result<()> {
    const ASSET: &str = "data/perks/vowel_first.perk";
    let desktop = Desktop::start()?;
    for (from, to, leaves_a_replay) in [("name: \"", "name: \"An ", true), ("1.5", "2", false)] {
        let mut live = Live::start(&desktop, Sandbox::new()?, &["play", "gauntlet"])?;
        let text = String::from_utf8(live.read(ASSET)?)?;
        live.save(ASSET, text.replacen(from, to, 1).as_bytes())?;
        live.expect(PERKS_READ)?;
        desktop.xdotool("keydown Right")?;
        live.expect("Run over")?;
        desktop.xdotool("keyup Right")?;
        let replay = live.sandbox.home().join("replays/last.replay");
        assert_eq!(replay.exists(), leaves_a_replay);
    }
    Ok(())
}

#[test]
#[ignore = "needs Xvfb: ./dev test runs it"]
fn a_copied_asset_reaches_a_gauntlet_run_that_has_no_perks() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut live = Live::start(&desktop, Sandbox::new()?, &["play", "gauntlet"])?;
    let original = live.read("data/perks/mint_condition.perk")?;
    live.save("data/perks/copy.perk", &original)?;
    live.expect("Granted: copy").map(drop)
}
