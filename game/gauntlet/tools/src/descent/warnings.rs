//! What is wrong with a piece, a season or the Descent itself.

use check::content::{Content, has};
use check::warnings::{Survey, Warning, WarningKind, Watchful};
use fyrox::scene::{graph::Graph, node::Node};
use gauntlet::descent::{DescentLevel, PIECES_FOLDER, Piece, Season};
use gauntlet_rules::descent::Card;
use rules::perk::PERKS_FOLDER;
use sim::assets::Assets;
use sim::declared::copy_of;
use sim::scenes_in;
use std::path::Path;

const BAD_PIECE: WarningKind = WarningKind::Own("bad_piece");
const MISSING_PIECE: WarningKind = WarningKind::Own("missing_piece");

pub struct Warnings;

impl Watchful for Warnings {
    fn of_node(&self, _: &Graph, node: &Node) -> Vec<Warning> {
        let mut messages = Vec::new();
        if copy_of::<Season>(node).is_some_and(|it| it.begins().is_none()) {
            messages.push("Its First Day is no date. Write it as 2027-03-01.".to_owned());
        }
        for id in copy_of::<DescentLevel>(node)
            .iter()
            .flat_map(DescentLevel::perk_pool)
        {
            if !rules::files::is_file(&Path::new(PERKS_FOLDER).join(format!("{id}.perk"))) {
                messages.push(format!(
                    "Its Perks name {id}, which is not in {PERKS_FOLDER}."
                ));
            }
        }
        let warn = |it| Warning::on(node, WarningKind::OutOfRange, it).at(None);
        messages.into_iter().map(warn).collect()
    }

    fn survey(&self) -> Option<Box<dyn Survey>> {
        Some(Box::new(Self))
    }
}

impl Survey for Warnings {
    fn of_file(&mut self, content: Content, _: &Path, assets: &Assets) -> Vec<Warning> {
        let root = &content.graph[content.root];
        if has::<DescentLevel>(root) {
            return of_level(content, assets);
        }
        let flaw = has::<Piece>(root).then(|| Piece::card(content.graph, content.root).err());
        let warn =
            |it: gauntlet::descent::Flaw| Warning::on(root, BAD_PIECE, it.message).at(it.place);
        Vec::from_iter(flaw.flatten().map(warn))
    }
}

/// The first floor that none of them suits.
fn first_gap(cards: &[Card]) -> Option<u32> {
    let ends = cards.iter().filter_map(|it| it.last_floor?.checked_add(1));
    let floors = ends.chain([1]);
    floors
        .filter(|&floor| !cards.iter().any(|it| it.suits(floor)))
        .min()
}

fn of_level(content: Content, assets: &Assets) -> Vec<Warning> {
    let (root, mut warnings, mut days) = (&content.graph[content.root], Vec::new(), Vec::new());
    let all = scenes_in(PIECES_FOLDER)
        .into_iter()
        .map(|it| assets.tiled_prefab(&it).ok());
    let mut lists = vec![(root, all.collect())];
    for node in content.nodes() {
        let Some(season) = copy_of::<Season>(node) else {
            continue;
        };
        if days.contains(&season.begins()) {
            let message = "Another season has its First Day. Give it a day that is still to come.";
            warnings.push(Warning::on(node, WarningKind::OutOfRange, message).at(None));
        }
        days.push(season.begins());
        lists.push((node, season.pieces.to_vec()));
    }
    for (node, pieces) in lists {
        let cards = Vec::from_iter(pieces.iter().flatten().flat_map(Piece::card_of));
        warnings.extend(first_gap(&cards).map(|floor| {
            let message = format!("None of its pieces comes on floor {floor}. Add one that does.");
            Warning::on(node, MISSING_PIECE, message).at(None)
        }));
    }
    warnings
}
