//! What is inside a replay. Each mutant is unpacked, changed, packed and given a true checksum, so
//! a finding is an ordinary replay file.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use fuzz::mutate;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use miniz_oxide::{deflate, inflate};
use rand::Rng;
use rules::run::StateHash;
use rules::seed::Stream;
use serde_json::Value;

const CHECKED: [&str; 6] = ["level", "setup", "result", "record", "inputs", "path"];

fn unpack(part: &Value) -> Option<Value> {
    let packed = BASE64_STANDARD.decode(part.as_str()?).ok()?;
    serde_json::from_slice(&inflate::decompress_to_vec_zlib(&packed).ok()?).ok()
}

fn change(part: &mut Value, luck: &mut Stream) -> Option<()> {
    match luck.random_ratio(1, 4) {
        true => *part = serde_json::from_slice(&mutate::bytes(part.to_string().as_bytes())).ok()?,
        false => mutate::json(part, luck)?,
    }
    Some(())
}

fn mutant(file: &[u8], luck: &mut Stream) -> Option<Vec<u8>> {
    let mut file: Value = serde_json::from_slice(file).ok()?;
    let part = file.get_mut(CHECKED[luck.random_range(0..CHECKED.len())])?;
    if let Some(mut contents) = unpack(part) {
        change(&mut contents, luck)?;
        let packed = deflate::compress_to_vec_zlib(contents.to_string().as_bytes(), 1);
        *part = BASE64_STANDARD.encode(packed).into();
    } else {
        change(part, luck)?;
    }
    let parts = CHECKED.map(|name| file[name].to_string()).join("\n");
    file["checksum"] = StateHash::of(parts.as_bytes()).to_string().into();
    Some(file.to_string().into_bytes())
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let luck = &mut mutate::luck(seed);
    let mutant = (0..8).find_map(|_| mutant(&data[..size], luck));
    mutate::hand_over(mutant, data, size, most)
});

fuzz_target!(|bytes: &[u8]| fuzz::replay::check(bytes));
