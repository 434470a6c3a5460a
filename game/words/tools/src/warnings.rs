//! The lists that are typed into a Wordsmith level's fields, and into its ladder's.

use check::content::has;
use check::warnings::{Warning, WarningKind, Watchful};
use fyrox::scene::{graph::Graph, node::Node};
use sim::declared::copy_of;
use words::{WordsLadder, WordsLevel, WordsRules, WordsShow, WordsVariant};
use words_rules::notation;

pub struct TypedLists;

impl Watchful for TypedLists {
    fn of_node(&self, graph: &Graph, node: &Node) -> Vec<Warning> {
        let warn = |kind, message| Warning::on(node, kind, message).at(None);
        if let Some(ladder) = copy_of::<WordsLadder>(node) {
            let problem = ladder.read(graph, copy_of::<WordsVariant>).err();
            let message = problem.map(|it| format!("Mend the ladder: {it}."));
            return Vec::from_iter(message.map(|it| warn(WarningKind::OutOfRange, it)));
        }
        let Some(level) = copy_of::<WordsLevel>(node) else {
            return Vec::new();
        };
        let missing = |name| {
            let message = format!("It has no Words {name} script. Add one in the Inspector.");
            vec![warn(WarningKind::MissingPart, message)]
        };
        match copy_of::<WordsRules>(node) {
            None => missing("Rules"),
            Some(_) if !has::<WordsShow>(node) => missing("Show"),
            Some(rules) => {
                (mistakes(&level, &rules).map(|it| warn(WarningKind::OutOfRange, it))).collect()
            }
        }
    }
}

fn mistakes(level: &WordsLevel, rules: &WordsRules) -> impl Iterator<Item = String> + use<> {
    let targets = notation::targets(&level.targets);
    let last = targets.as_ref().map_or(u64::MAX, |all| all.len() as u64);
    let rounds = |text| {
        let rounds = notation::numbers(text)?;
        match rounds.iter().find(|round| !(1..=last).contains(round)) {
            Some(round) => Err(format!("there is no round {round}")),
            None => Ok(()),
        }
    };
    let problems = [
        ("Targets", targets.err()),
        ("Twist Rounds", rounds(&level.twist_rounds).err()),
        ("Bonus Rounds", rounds(&level.bonus_rounds).err()),
        ("Bag", notation::bag(&level.bag).err()),
        (
            "Letter Points",
            notation::letter_points(&rules.letter_points).err(),
        ),
        (
            "Length Points",
            notation::numbers(&rules.length_points).err(),
        ),
        ("Stand Ins", notation::pairs(&rules.stand_ins).err()),
    ];
    (problems.into_iter())
        .filter_map(|(name, problem)| Some(format!("Mend its {name}: {}.", problem?)))
}
