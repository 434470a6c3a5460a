//! `keepsake word`.

use anyhow::Context;
use check::command::{Console, Output, Perform, Verdict, perk_id};
use clap::Subcommand;
use rules::perk::PerkId;
use rules::run::Setup;
use serde::Serialize;
use serde_json::json;
use sim::mode::Mode;
use sim::problem::FileProblem;
use std::sync::Arc;
use words::Wordsmith;
use words_rules::{Dictionary, Letter, Source, Step, Trial, WordList};

#[derive(Debug, Subcommand)]
pub enum WordsCommand {
    /// Score a word step by step; exits with 1 if Wordsmith would refuse it
    Word {
        word: String,
        /// With these perks, in this order
        #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = perk_id)]
        perks: Vec<PerkId>,
    },
}

impl Perform for WordsCommand {
    fn perform(self, console: &Console) -> anyhow::Result<Verdict> {
        let Self::Word { word, perks } = self;
        score(console, &word, &perks)
    }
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

fn score(console: &Console, word: &str, ids: &[PerkId]) -> anyhow::Result<Verdict> {
    let Console {
        project, output, ..
    } = *console;
    let letters: Option<Vec<_>> = word.chars().map(Letter::of).collect();
    let letters = letters.filter(|letters| !letters.is_empty());
    let letters =
        letters.with_context(|| format!("{word:?} is no word: use the letters A to Z"))?;
    console.ensure_playable(ids, &Wordsmith)?;
    let headless = console.headless()?;
    let level = console.load(&headless, Wordsmith.name().as_ref())?;
    let library = words::library(&level.start(Setup::default())?.graph);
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
