//! Random pairs of edits, against doing one after the other.

use super::*;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::seed::{Seed, Stream};
use std::collections::BTreeSet;

const COINS: [&str; 4] = ["Coin", "Coin 2", "Coin 3", "Coin 4"];
/// The first plate is linked already.
const PLATES: [&str; 2] = ["Plate 2", "Plate 3"];
const GATES: [&str; 2] = ["Gate", "Gate 2"];

type Name = &'static str;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Edit {
    AddCoin(Cell),
    AddTeleporters(Cell, Cell),
    AddPlate(Cell, Name),
    AddGate(Cell, Name),
    Link(Name, Name),
    Move(Name, Cell),
    Value(Name, u32),
    Wall(Cell),
    Decor(Cell, u8),
    Delete(Name),
}
use Edit::*;

impl Edit {
    /// Each of the `free` cells is used once.
    fn random(chance: &mut Stream, free: &mut Vec<Cell>) -> Self {
        let [coin, plate, gate] =
            [&COINS[..], &PLATES, &GATES].map(|it| *it.choose(chance).unwrap());
        let any = *[coin, plate, gate].choose(chance).unwrap();
        let mut cell = || free.pop().unwrap();
        match chance.random_range(0..12) {
            0 => AddCoin(cell()),
            1 => AddTeleporters(cell(), cell()),
            2 => AddPlate(cell(), gate),
            3 => AddGate(cell(), plate),
            4 => Link(plate, gate),
            5 => Move(any, cell()),
            6 => Value(coin, chance.random_range(2..5)),
            7..10 => Wall((chance.random_range(23..27), chance.random_range(1..4))),
            10 => Decor((chance.random_range(15..17), 2), chance.random_range(0..2)),
            _ => Delete(any),
        }
    }

    fn touches(self, thing: Name) -> bool {
        match self {
            AddPlate(_, it) | AddGate(_, it) | Move(it, _) | Value(it, _) | Delete(it) => {
                it == thing
            }
            Link(plate, gate) => plate == thing || gate == thing,
            AddCoin(_) | AddTeleporters(..) | Wall(_) | Decor(..) => false,
        }
    }

    /// What the two cannot both have their way about.
    fn dispute(self, other: Self) -> Option<String> {
        match (self, other) {
            _ if self == other => None,
            (Move(a, _), Move(b, _)) if a == b => Some(format!("{a}, Local Position")),
            (Value(a, _), Value(b, _)) if a == b => Some(format!("{a}, Coin.Value")),
            (Decor(a, _), Decor(b, _)) if a == b => Some(format!("at {}, {}: Decor", a.0, a.1)),
            (Delete(it), other) | (other, Delete(it)) if other.touches(it) => Some(it.into()),
            _ => None,
        }
    }

    fn apply(self, work: &mut Work) {
        match self {
            AddCoin(at) => _ = work.add(COIN, at),
            AddTeleporters(one, other) => {
                let [one, other] = [one, other].map(|at| work.add(TELEPORTER, at));
                work.pair(&one, &other);
            }
            AddPlate(at, gate) => {
                let plate = work.add(PLATE, at);
                work.link(&plate, gate);
            }
            AddGate(at, plate) => {
                let gate = work.add(GATE, at);
                work.link(plate, &gate);
            }
            Link(plate, gate) => work.link(plate, gate),
            Move(thing, to) => work.put(thing, to),
            Value(coin, value) => work.set_value(coin, value),
            Wall((x, y)) => {
                let was_wall = (24..26).contains(&x) && y < 3;
                work.paint("Walls", (x, y), (!was_wall).then_some(0));
            }
            Decor(at, picture) => work.paint("Decor", at, Some(picture)),
            Delete(thing) => work.delete(thing),
        }
    }
}

/// None of them undoes or repeats another.
fn edits(chance: &mut Stream, free: &mut Vec<Cell>) -> Vec<Edit> {
    let mut edits = Vec::<Edit>::new();
    for _ in 0..chance.random_range(1..10) {
        let edit = Edit::random(chance, free);
        if (edits.iter()).all(|&it| it != edit && it.dispute(edit).is_none()) {
            edits.push(edit);
        }
    }
    edits
}

#[test]
fn random_pairs_of_edits_merge_into_both_and_only_true_conflicts_are_named() {
    let (studios, mut disputed) = (studios(), 0);
    for seed in 0..60 {
        let mut chance = Seed(seed).stream("merging");
        let mut free = Vec::from_iter((1..39).flat_map(|x| [(x, 5), (x, 7)]));
        free.shuffle(&mut chance);
        let [ours, theirs] = [(); 2].map(|()| edits(&mut chance, &mut free));
        println!("Seed {seed}: {ours:?} and {theirs:?}");
        let pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
        let disputes: BTreeSet<_> = pairs.filter_map(|(a, b)| a.dispute(*b)).collect();

        // Ours has the last word, and what is in dispute is not deleted.
        let mut both = Vec::from_iter(
            theirs
                .iter()
                .filter(|it| !ours.contains(it))
                .chain(&ours)
                .copied(),
        );
        both.retain(|it| !matches!(it, Delete(thing) if disputes.contains(*thing)));
        both.sort_by_key(|it| matches!(it, Delete(_)));
        let doing =
            |edits: Vec<Edit>| move |work: &mut Work| edits.iter().for_each(|it| it.apply(work));
        let conflicts = studios[seed as usize % 2].merge(doing(ours), doing(theirs), doing(both));

        assert_eq!(conflicts.len(), disputes.len(), "{conflicts:?}");
        for dispute in &disputes {
            let is_named =
                |it: &String| it.starts_with("at ") && it.contains(&format!("{dispute}: "));
            assert!(conflicts.iter().any(is_named), "{dispute} in {conflicts:?}");
        }
        disputed += usize::from(!disputes.is_empty());
    }
    assert!((10..50).contains(&disputed), "{disputed} had conflicts");
}
