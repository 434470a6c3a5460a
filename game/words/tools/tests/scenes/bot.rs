//! Wordsmith's bots, and the report on its balance.

use proving_ground::playground::*;
use rules::perk::{Factor, PerkId};
use rules::run::Outcome;
use rules::seed::Seed;
use sim::scripts;
use std::sync::Arc;
use words::WordsLevel;
use words_rules::{Changes, Dictionary, Footing, Ladder, Variant};
use words_tools::balance::{self, Record, Report, Setting, Trial};
use words_tools::bot::Skill;

fn study() -> Playground {
    Playground::of_file("data/levels/words/1_the_study.rgs")
}

fn study_with(targets: &str, modifier_slots: u32) -> Playground {
    let mut study = study();
    let graph = &mut study.level.scene.graph;
    let level = scripts::of_mut::<WordsLevel>(graph, graph.get_root()).unwrap();
    (*level.targets, *level.modifier_slots) = (targets.into(), modifier_slots);
    study
}

fn play(study: &mut Playground, skill: &Skill, trial: Trial) -> Record {
    balance::play(
        &mut study.engine,
        &study.level,
        &Ladder::default(),
        skill.clone(),
        trial,
    )
    .unwrap()
}

fn report(study: Playground, perks: &[&str], count: u32) -> Report {
    report_with(study, &Ladder::default(), perks, count)
}

fn report_with(mut study: Playground, ladder: &Ladder, perks: &[&str], count: u32) -> Report {
    let perks: Vec<_> = perks.iter().copied().map(PerkId::from).collect();
    let (human, trials) = (
        balance::human().unwrap(),
        Trial::all(&perks, Seed(0), count),
    );
    let records: Vec<_> = trials
        .into_iter()
        .chain(Trial::of_ladder(ladder, &perks, Seed(0), count))
        .map(|trial| {
            balance::play(
                &mut study.engine,
                &study.level,
                ladder,
                human.clone(),
                trial,
            )
            .unwrap()
        })
        .collect();
    let library = words::library(study.start().graph()).unwrap();
    Report::of(&library, ladder, &records)
}

#[test]
fn the_strong_bot_wins_the_shipped_level() {
    let (mut study, mut bot) = (study(), words_tools::bot::bot());
    let (mut run, mut ticks) = (study.start(), 0..2_000);
    run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
    assert_eq!(run.result().unwrap().outcome, Outcome::Cleared);
}

#[test]
fn the_human_bot_passes_the_first_rounds_and_wins_some_runs() {
    let report = report(study(), &[], 3);
    assert!(report.rounds[2].passed > 0.9, "{report}");
    assert!((0.1..0.65).contains(&report.wins), "{report}");
    assert_eq!(report.rounds[6].passed_bare, 0.0, "{report}");
}

#[test]
fn the_human_bot_finds_shorter_words_and_passes_when_it_knows_none() {
    let mut study = study_with("9999", 5);
    let mut letters = |skill| {
        let trial = Trial {
            setting: Setting::Bare,
            seed: Seed(0),
            footing: Footing::default(),
        };
        let record = play(&mut study, &skill, trial);
        assert_eq!(record.misses, [1, 1, 1]);
        record.letters
    };
    let lost_for_words = letters(Skill::Human(Arc::new(Dictionary::default())));
    let human = letters(balance::human().unwrap());
    assert!(lost_for_words == 0 && 0 < human && human < letters(Skill::Strong));
}

#[test]
fn a_perk_that_adds_points_is_worth_rounds() {
    let report = report(study_with("40 70 90 9999", 5), &["paperweight"], 3);
    assert!(report.holds(), "{report}");
    let perk = &report.perks[0];
    assert!(perk.worth_alone > 0.0 && perk.lift > Some(1.1), "{report}");
    assert_eq!(perk.rounds_fired, perk.rounds_held);
}

#[test]
fn a_perk_that_never_fires_is_named() {
    // It needs a neighbour.
    let report = report(study_with("10 9999", 1), &["parrot", "paperweight"], 1);
    assert_eq!(report.never_fire, ["parrot".into()]);
    assert!(report.win_alone.is_empty() && !report.holds());
    assert!(report.to_string().ends_with("parrot never fires."));
}

#[test]
fn a_perk_that_wins_alone_is_named() {
    let report = report(study_with("135", 5), &["safety_net"], 3);
    assert_eq!(report.rounds[0].passed_bare, 0.0, "{report}");
    assert!(report.win_alone.contains(&"safety_net".into()), "{report}");
    assert!(report.never_fire.is_empty() && !report.holds());
    assert!(report.to_string().contains("safety_net wins alone"));
}

/// One round, with one life and one play.
fn one_chance(target: &str) -> Playground {
    let mut study = study_with(target, 5);
    *super::script::<WordsLevel>(&mut study.level).lives = 1;
    *super::script::<words::WordsRules>(&mut study.level).plays = 1;
    study
}

/// Each multiplies the targets, and is named after its factor.
fn variants(factors: &[f64]) -> Vec<Variant> {
    let variant = |&factor: &f64| {
        let mut variant = Variant::default();
        variant.label.name = format!("Times {factor}");
        variant.changes = Changes {
            target_factor: Factor::of(factor),
            ..Changes::default()
        };
        variant
    };
    factors.iter().map(variant).collect()
}

#[test]
fn a_rung_that_is_easier_than_the_one_below_is_named() {
    let of = |factors| {
        let ladder = Ladder {
            rungs: variants(factors),
            ..Ladder::default()
        };
        report_with(one_chance("5"), &ladder, &[], 1)
    };
    let report = of(&[1.0, 100.0]);
    assert!(
        report.holds() && report.to_string().contains("Each rung is harder"),
        "{report}"
    );
    let report = of(&[1.0, 100.0, 0.01]);
    assert_eq!(report.ladder.out_of_order, ["Times 0.01"]);
    assert!(!report.holds() && !report.to_string().contains("Each rung is harder"));
}

#[test]
fn a_perk_that_wins_alone_with_one_bag_is_named() {
    let ladder = Ladder {
        bags: variants(&[1.0, 0.01]),
        ..Ladder::default()
    };
    let report = report_with(one_chance("400"), &ladder, &["paperweight"], 4);
    assert!(report.win_alone.is_empty() && !report.holds());
    assert!(
        report
            .to_string()
            .contains("paperweight wins alone with Times 0.01.")
    );
}
