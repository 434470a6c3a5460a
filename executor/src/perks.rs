//! `keepsake perks` and `keepsake word`.

use crate::Verdict;
use crate::commands::Commands;
use crate::output::Output;
use anyhow::{Context, bail, ensure};
use game::{assets::FileProblem, mode::Mode, words::Wordsmith};
use host::Project;
use rules::perk::{Catalogue, Entry, Kind, PERKS_FOLDER, PerkId, PerkProblem, Rarity};
use rules::run::Setup;
use rules::words::{Dictionary, Letter, Source, Step, Trial, WordList};
use serde::Serialize;
use serde_json::json;
use std::sync::Arc;

/// Far more than a run has slots for.
const MOST_PERKS: usize = 200;

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a PerkId,
    kind: &'static str,
    rarity: Rarity,
    description: String,
    name: &'a str,
    mode: &'static str,
}

#[derive(Serialize)]
struct Shown {
    source: &'static str,
    /// The letter, or the perk's id.
    name: Option<String>,
    effect: String,
    /// After it.
    score: u64,
}

fn mode_of(perk: &Entry) -> &'static str {
    let mut modes = game::MODES.iter();
    let mode = modes.find(|mode| mode.perk_kinds().contains(&perk.kind));
    mode.map_or("no mode", |mode| mode.name())
}

fn read_catalogue() -> (Catalogue, Vec<PerkProblem>) {
    Catalogue::read(PERKS_FOLDER.as_ref())
}

/// Fails unless each is a whole perk of that mode's.
pub fn ensure_playable(ids: &[PerkId], mode: &dyn Mode) -> anyhow::Result<()> {
    ensure!(ids.len() <= MOST_PERKS, "give at most {MOST_PERKS} perks");
    if ids.is_empty() {
        return Ok(());
    }
    let (catalogue, problems) = read_catalogue();
    for id in ids {
        if let Some(problem) = problems
            .iter()
            .find(|one| PerkId::of_file(&one.file) == *id)
        {
            bail!("{problem}");
        }
        let perk = catalogue.get(id).with_context(|| {
            format!(
                "there is no perk called {:?}; `keepsake perks` lists them",
                id.0
            )
        })?;
        ensure!(
            mode.perk_kinds().contains(&perk.kind),
            "{id} is a perk for {}, and not for {}",
            mode_of(perk),
            mode.name()
        );
    }
    Ok(())
}

/// A broken asset is named, and hides no other.
pub fn list(output: Output) -> anyhow::Result<Verdict> {
    let (catalogue, problems) = read_catalogue();
    let mut perks: Vec<_> = catalogue.iter().collect();
    perks.sort_by_key(|(_, perk)| perk.kind);
    let listed = perks.into_iter().map(|(id, perk)| Listed {
        id,
        kind: match perk.kind {
            Kind::Modifier | Kind::Gauntlet => "modifier",
            Kind::Gift => "gift",
            Kind::Upgrade => "upgrade",
        },
        rarity: perk.asset.rarity,
        description: perk.asset.described(),
        name: &perk.asset.name,
        mode: mode_of(perk),
    });
    let listed: Vec<_> = listed.collect();
    let lines = listed.iter().map(|perk| {
        let rarity = format!("{:?}", perk.rarity).to_lowercase();
        format!(
            "{:<18} {:<8} {:<8} {rarity:<8} {}: {}\n",
            perk.id, perk.mode, perk.kind, perk.name, perk.description
        )
    });
    let lines: String = lines.collect();
    output.print(&listed, format_args!("{lines}{} perks.", listed.len()));
    for problem in &problems {
        eprintln!("keepsake: {problem}");
    }
    ensure!(problems.is_empty(), "the list leaves out what is broken");
    Ok(Verdict::Holds)
}

fn shown(trial: &Trial) -> Vec<Shown> {
    let mut score = 0;
    let show = |step: &Step| {
        score = step.score.unwrap_or(score);
        let (source, name) = match &step.source {
            &Source::Letter(index) => (
                "letter",
                trial.word.get(index..=index).map(str::to_uppercase),
            ),
            Source::Length => ("length", None),
            Source::Modifier(perk) | Source::Item(perk) => ("perk", Some(perk.id.to_string())),
            Source::Game | Source::FreeRedraw => ("game", None),
        };
        Shown {
            source,
            name,
            effect: step.effect.to_string(),
            score,
        }
    };
    trial.steps.iter().map(show).collect()
}

pub fn word(
    project: &Project,
    output: Output,
    word: &str,
    ids: &[PerkId],
) -> anyhow::Result<Verdict> {
    let letters: Option<Vec<_>> = word.chars().map(Letter::of).collect();
    let letters = letters.filter(|letters| !letters.is_empty());
    let letters =
        letters.with_context(|| format!("{word:?} is no word: use the letters A to Z"))?;
    ensure_playable(ids, &Wordsmith)?;
    let level = Commands::new(project, output)?.load(Wordsmith.name().as_ref())?;
    let library = game::words::library(&level.start(Setup::default())?.graph);
    let mut library = library.map_err(|error| FileProblem::new(&level.file, error.kind))?;
    let (own_words, notice) = WordList::read_own(&project.locate(&rules::files::home()));
    if let Some(notice) = notice {
        eprintln!("keepsake: {notice}");
    }
    library.own_words = Arc::new(own_words.with(&Dictionary::read_added("".as_ref())?));
    let trial = match Trial::of(&library, &letters, ids) {
        Ok(trial) => trial,
        Err(refusal) => {
            if output == Output::Json {
                let value = json!({"score": 0, "steps": [], "refusal": refusal.to_string()});
                output.print(&value, "");
            }
            eprintln!("keepsake: {refusal}");
            return Ok(Verdict::Fails);
        }
    };
    let steps = shown(&trial);
    let mut text = String::new();
    for step in &steps {
        let name = step.name.as_deref().unwrap_or(step.source);
        text += &format!("{name:<18} {:>14} {:>8}\n", step.effect, step.score);
    }
    let has_fired = |id: &&PerkId| steps.iter().any(|step| step.name.as_ref() == Some(&id.0));
    let silent: Vec<_> = ids.iter().filter(|id| !has_fired(id)).collect();
    for id in &silent {
        text += &format!("{id:<18} {:>14}\n", "silent");
    }
    output.print(
        &json!({"word": trial.word, "score": trial.score, "steps": steps, "silent": silent}),
        format_args!(
            "{text}{} scores {}.",
            trial.word.to_uppercase(),
            trial.score
        ),
    );
    Ok(Verdict::Holds)
}
