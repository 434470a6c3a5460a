//! The lists that are typed into a Wordsmith level's fields.

use super::{Kind, Warning};
use crate::reflect::{field, has};
use fyrox::scene::node::Node;
use game::words::{WordsLevel, WordsRules, WordsShow};
use rules::words::notation;

pub fn find(node: &Node) -> Vec<Warning> {
    if !has::<WordsLevel>(node) {
        return Vec::new();
    }
    let warn = |kind, message| Warning::on(node, kind, message).at(None);
    let scripts = [
        ("Rules", has::<WordsRules>(node)),
        ("Show", has::<WordsShow>(node)),
    ];
    if let Some((name, _)) = scripts.into_iter().find(|(_, is_there)| !is_there) {
        let message = format!("It has no Words {name} script. Add one in the Inspector.");
        return vec![warn(Kind::MissingPart, message)];
    }
    let text = |name| {
        let own = field::<WordsLevel, String>(node, name);
        own.or_else(|| field::<WordsRules, String>(node, name))
            .unwrap_or_default()
    };
    let targets = notation::targets(&text("targets"));
    let rounds = |name| {
        let last = targets.as_ref().map_or(u64::MAX, |all| all.len() as u64);
        let rounds = notation::numbers(&text(name))?;
        match rounds.iter().find(|round| !(1..=last).contains(round)) {
            Some(round) => Err(format!("there is no round {round}")),
            None => Ok(()),
        }
    };
    let problems = [
        ("Targets", targets.clone().err()),
        ("Twist Rounds", rounds("twist_rounds").err()),
        ("Bonus Rounds", rounds("bonus_rounds").err()),
        ("Bag", notation::bag(&text("bag")).err()),
        (
            "Letter Points",
            notation::letter_points(&text("letter_points")).err(),
        ),
        (
            "Length Points",
            notation::numbers(&text("length_points")).err(),
        ),
        ("Stand Ins", notation::pairs(&text("stand_ins")).err()),
    ];
    let messages = (problems.into_iter())
        .filter_map(|(name, problem)| Some(format!("Mend its {name}: {}.", problem?)));
    (messages.map(|message| warn(Kind::OutOfRange, message))).collect()
}
