//! Reading what a script keeps, with no idea of what it means.

use super::sandbox::ScriptAt;
use fyrox::fxhash::hash64;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use sim::kept::transcribe;

/// Numbers up to this all differ, as the steps of a puzzle do. Greater ones are mostly timers.
const GREATEST_EXACT: f64 = 8.0;

/// One named value of one script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Field(u64);

/// Something that is so in one situation and not in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact(pub u64);

/// Tells `hear` each part of what a script keeps. `text` is only room to work in.
pub fn listen(graph: &mut Graph, at: ScriptAt, text: &mut String, hear: impl FnMut(Field, Fact)) {
    text.clear();
    if let Some(script) = (graph.try_get_node_mut(at.0).ok()).and_then(|it| it.script_mut(at.1)) {
        transcribe(script, text);
    }
    parse(hash64(&at), text, hear);
}

/// Each value in a RON text belongs to the latest name before it.
fn parse(owner: u64, text: &str, mut hear: impl FnMut(Field, Fact)) {
    let (mut field, mut nth) = (Field(owner), 0_u32);
    for piece in text.split_inclusive([':', ',', '(', ')', '[', ']', '{', '}']) {
        let number = |word: &str| word.parse::<f64>().ok();
        let word = piece.trim_end_matches([',', '(', ')', '[', '{']);
        match word.strip_suffix(':') {
            Some(name) if name.starts_with(char::is_alphabetic) => {
                (field, nth) = (Field(hash64(&(owner, name))), 0);
            }
            _ if word.is_empty() => {}
            _ => {
                let value = number(word).map_or_else(|| hash64(word), |it| rough(it, word) as u64);
                hear(field, Fact(hash64(&(field, nth, value))));
                nth += 1;
            }
        }
    }
}

/// Fractions go by halves.
fn rough(number: f64, written: &str) -> i64 {
    let steps = match written.contains('.') {
        true => (number * 2.0).round(),
        false => number,
    };
    let size = match steps.abs() {
        size @ ..=GREATEST_EXACT => size,
        size => GREATEST_EXACT + (size / GREATEST_EXACT).log(3.0).ceil(),
    };
    size.copysign(steps) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(text: &str) -> Vec<Fact> {
        let mut facts = Vec::new();
        parse(1, text, |_, fact| facts.push(fact));
        facts
    }

    #[test]
    fn a_change_of_state_is_a_new_fact() {
        for [before, after] in [
            ["down:false,", "down:true,"],
            ["state:(step:3),", "state:(step:4),"],
            ["held:None,", "held:Some(0),"],
            ["keys:[1,2],", "keys:[1],"],
            ["keys:[1],", "keys:[],"],
            ["a:true,b:false,", "a:false,b:true,"],
            ["stage:Shaking(9),", "stage:Gone(9),"],
            ["way:-1.0,", "way:1.0,"],
        ] {
            let old = facts(before);
            assert!(facts(after).iter().any(|it| !old.contains(it)), "{after}");
        }
    }

    #[test]
    fn a_timer_that_has_run_on_a_little_is_not() {
        assert_eq!(facts("ticks:100,"), facts("ticks:130,"));
        assert_eq!(facts("open:0.51,"), facts("open:0.55,"));
    }
}
