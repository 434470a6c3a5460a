//! What several nodes share, such as a material, is written out once under a number, and is only
//! that number afterwards. A document has it whole in each place, so that any of them can go.

use super::region::{MAX_DEPTH, Region};
use rules::level::MAX_LEVEL_BYTES;
use std::collections::{HashMap, HashSet};

/// No file has it. It stands for whichever number is free when the file is written.
pub const UNNUMBERED: u64 = 0;

fn number_of(region: &Region) -> Option<u64> {
    match &region.fields[..] {
        [id] if id.name == "Id" && id.kind == "u64" => id.value.parse().ok(),
        _ => None,
    }
}

/// `Some` if it holds something that can be shared.
pub fn holder_number(region: &Region) -> Option<u64> {
    number_of(region).filter(|_| region.get("ArcData").is_some())
}

/// About how many bytes it takes, and how deep it nests.
fn measure(region: &Region) -> (u64, usize) {
    let own = region.fields.iter().map(|it| 16 + it.value.len() as u64);
    let inner = region.regions.iter().map(measure);
    inner.fold((16 + own.sum::<u64>(), 1), |all, (bytes, depth)| {
        (all.0 + bytes, all.1.max(depth + 1))
    })
}

pub fn spell_out(root: &mut Region) -> Result<(), String> {
    fn walk(
        region: &mut Region,
        depth: usize,
        known: &mut HashMap<u64, Region>,
        spare: &mut u64,
    ) -> Option<()> {
        let first = number_of(region).and_then(|number| known.get(&number));
        if let Some(first) = first.filter(|it| it.name == region.name && region.regions.is_empty())
        {
            let (bytes, below) = measure(first);
            *spare = (spare.checked_sub(bytes)).filter(|_| depth + below <= MAX_DEPTH)?;
            region.regions = first.regions.clone();
            return Some(());
        }
        for inner in &mut region.regions {
            walk(inner, depth + 1, known, spare)?;
        }
        if let Some(number) = holder_number(region) {
            *spare = spare.checked_sub(measure(region).0)?;
            known.insert(number, region.clone());
        }
        Some(())
    }
    walk(root, 0, &mut HashMap::new(), &mut (2 * MAX_LEVEL_BYTES))
        .ok_or_else(|| "its nodes share too much to be told apart".into())
}

/// Numbers stay as they are, where they can.
pub fn share(root: &mut Region) {
    let mut wanted = HashSet::from([UNNUMBERED]);
    root.each(&mut |region| wanted.extend(holder_number(region)));
    let mut free = (1..).filter(|number| !wanted.contains(number));
    let (mut written, mut taken) = (HashMap::new(), HashSet::from([UNNUMBERED]));
    root.each_mut(&mut |owner| {
        let resource = owner.value("Uuid").map(str::to_owned);
        for holder in &mut owner.regions {
            let Some(own) = holder_number(holder) else {
                continue;
            };
            let identity = resource.clone().unwrap_or_else(|| own.to_string());
            let mut is_first = false;
            let contents = std::mem::take(&mut holder.regions);
            let number = *(written.entry((identity, contents.clone()))).or_insert_with(|| {
                is_first = true;
                (taken.insert(own).then_some(own))
                    .or_else(|| free.next())
                    .unwrap_or_default()
            });
            holder.set("Id", number);
            if is_first {
                holder.regions = contents;
            }
        }
    });
}
