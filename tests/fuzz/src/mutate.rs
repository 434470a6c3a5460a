//! Mutations that leave a file well formed, which changing bytes at random seldom does.

use libfuzzer_sys::fuzzer_mutate;
use rand::Rng;
use rand::seq::IndexedRandom;
use rules::seed::{Seed, Stream};
use serde_json::Value;

/// The ends of the number types and of the game's own ranges.
const EDGES: &str = "0 1 2 -1 127 -128 255 256 1000 1001 9999 10000 65535 0.001 0.5 1000000000 \
    2147483647 -2147483648 4294967295 9223372036854775807 18446744073709551615";

pub fn luck(seed: u32) -> Stream {
    Seed(seed.into()).stream("mutation")
}

/// Puts `mutant` in the fuzzer's buffer and gives its size. With none that fits, libFuzzer mutates.
pub fn hand_over(mutant: Option<Vec<u8>>, data: &mut [u8], size: usize, most: usize) -> usize {
    match mutant.filter(|mutant| mutant.len() <= most) {
        Some(mutant) => {
            data[..mutant.len()].copy_from_slice(&mutant);
            mutant.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
}

/// One of libFuzzer's own mutations.
pub fn bytes(original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    let most = original.len() + 64;
    bytes.resize(most, 0);
    let size = fuzzer_mutate(&mut bytes, original.len(), most);
    bytes.truncate(size);
    bytes
}

fn edge(luck: &mut Stream) -> Option<&'static str> {
    EDGES.split(' ').collect::<Vec<_>>().choose(luck).copied()
}

/// Sets one number in a text to an extreme.
pub fn number(text: &[u8], luck: &mut Stream) -> Option<Vec<u8>> {
    let is_start = |&at: &usize| text[at].is_ascii_digit() && text[at - 1] == b' ';
    let starts: Vec<_> = (1..text.len()).filter(is_start).collect();
    let (before, rest) = text.split_at(*starts.choose(luck)?);
    let digits = rest.iter().take_while(|byte| b"0123456789.".contains(byte));
    Some([before, edge(luck)?.as_bytes(), &rest[digits.count()..]].concat())
}

/// Changes one part of a JSON value.
pub fn json(value: &mut Value, luck: &mut Stream) -> Option<()> {
    let goes_deeper = luck.random_ratio(7, 8);
    match value {
        Value::Null => {}
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) => *value = edge(luck)?.parse().ok()?,
        Value::String(text) => *text = String::from_utf8_lossy(&bytes(text.as_bytes())).into(),
        Value::Array(items) => {
            let index = some_index(items.len(), luck)?;
            match luck.random_range(0..4) {
                _ if goes_deeper => json(&mut items[index], luck)?,
                0 => items.truncate(index),
                1 => items.swap(0, index),
                2 => items.push(items[index].clone()),
                _ => items.extend_from_within(..),
            }
        }
        Value::Object(fields) => {
            let key = fields.keys().nth(some_index(fields.len(), luck)?)?.clone();
            match goes_deeper || luck.random() {
                true => json(&mut fields[&key], luck)?,
                false => _ = fields.remove(&key),
            }
        }
    }
    Some(())
}

fn some_index(length: usize, luck: &mut Stream) -> Option<usize> {
    (length > 0).then(|| luck.random_range(0..length))
}
