//! What people usually mean by the names in their maps.

use super::choice::Choice;
use crate::palette::{Ground, Palette};
use maps::{Field, Value};
use rules::sketch::Mark;

#[derive(Clone, Copy)]
enum Meaning {
    Wall,
    /// A wall when it is seen from the side, and floor from above.
    Soil,
    /// No wall, even in a layer of walls.
    Open,
    Marked(Mark),
    /// A prefab by its file's name, if the mode has it.
    Called(&'static str),
}
use Meaning::{Called, Marked, Open, Soil, Wall};

/// Each name is in the singular, with no spaces. The first meaning that the mode has is taken.
const USUAL: &[(&str, &[Meaning])] = &[
    (
        "wall solid collision collider collide collidable block blocked blocking obstacle blocker brick stone rock",
        &[Wall],
    ),
    (
        "ground platform terrain floor dirt earth grass snow sand ice",
        &[Soil],
    ),
    ("water ladder rope vine air empty", &[Open]),
    (
        "player hero start spawn playerstart entrance",
        &[Marked(Mark::Start)],
    ),
    ("goal exit finish end flag", &[Marked(Mark::Goal)]),
    (
        "gem diamond chest treasure",
        &[Called("gem"), Marked(Mark::Coin)],
    ),
    (
        "coin gold pickup collectible collectable star",
        &[Marked(Mark::Coin)],
    ),
    (
        "spike hazard lava acid danger kill death",
        &[Marked(Mark::Spike)],
    ),
    ("saw sawblade", &[Marked(Mark::Saw)]),
    (
        "enemy enemie mob monster",
        &[Called("moving_saw"), Called("bat"), Marked(Mark::Saw)],
    ),
    (
        "checkpoint save gamesaver lantern",
        &[Marked(Mark::Checkpoint)],
    ),
    (
        "oneway onewayplatform jumpthrough semisolid",
        &[Marked(Mark::OneWay)],
    ),
    ("spring bouncer trampoline jumppad", &[Marked(Mark::Spring)]),
    (
        "crumble crumbling crumblingplatform",
        &[Marked(Mark::Crumble)],
    ),
    ("conveyor belt", &[Marked(Mark::ConveyorRight)]),
    (
        "teleporter teleport portal warp",
        &[Marked(Mark::Teleporter)],
    ),
    ("key", &[Marked(Mark::Key)]),
    ("lock lockeddoor", &[Marked(Mark::Lock)]),
    ("plate button switch lever", &[Called("plate")]),
    ("gate linkeddoor", &[Called("gate")]),
    ("lift elevator movingplatform", &[Called("platform")]),
];

/// They say nothing of what a thing is.
const FILLERS: &str = "layer level tile object grid map point area zone position pos spawn spawner";
/// What has one of these in its name is only to be looked at.
const SCENERY: &str = "background bg back backdrop deco decor decoration shadow shading parallax \
    above below behind under no non not";
/// A layer with one of these in its name is drawn in front of the hero.
const FOREGROUND: &str = "foreground fg front overhead above";
/// The fields that say whether something is solid.
const SOLIDITY: &str = "solid issolid collide collision collidable collider";

fn is_among(list: &str, word: &str) -> bool {
    let mut known = list.split(' ');
    known.any(|it| it == word || word.strip_suffix('s') == Some(it))
}

fn meanings_of(word: &str) -> Option<&'static [Meaning]> {
    (USUAL.iter().find(|(names, _)| is_among(names, word))).map(|it| it.1)
}

/// Those of `PlayerStart_2` are `player` and `start`.
pub fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if last.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|it: char| !it.is_alphabetic());
    (words.filter(|it| !it.is_empty()).map(Into::into)).collect()
}

pub fn is_foreground(name: &str) -> bool {
    words(name).iter().any(|it| is_among(FOREGROUND, it))
}

pub fn is_soil(name: &str) -> bool {
    let meanings = words(name).last().and_then(|it| meanings_of(it));
    matches!(meanings, Some([Soil]))
}

/// Whether it says no more than that.
pub fn is_spawn(name: &str) -> bool {
    let words = words(name);
    words.iter().any(|it| it.starts_with("spawn")) && words.iter().all(|it| is_among(FILLERS, it))
}

pub fn is_scenery(name: &str) -> bool {
    words(name).iter().any(|it| is_among(SCENERY, it))
}

/// `Some` if a field says so outright.
pub fn solidity(fields: &[Field]) -> Option<bool> {
    fields.iter().find_map(|field| {
        let name = words(&field.name).concat();
        match &field.value {
            Value::Text(kind) if name == "bodytype" => (kind == "static").then_some(true),
            _ if !is_among(SOLIDITY, &name) => None,
            Value::Bool(is_solid) => Some(*is_solid),
            Value::Number(number) => Some(*number != 0.0),
            Value::Text(text) => text.parse().ok(),
            _ => None,
        }
    })
}

/// The usual names, as one mode takes them.
pub struct Vocabulary {
    palette: &'static Palette,
    offered: Vec<Choice>,
}

impl Vocabulary {
    pub fn of(palette: &'static Palette) -> Self {
        Self {
            palette,
            offered: Choice::offered(palette),
        }
    }

    fn called(&self, name: &str) -> Option<Choice> {
        self.offered.iter().find(|it| it.is_called(name)).cloned()
    }

    fn usual(&self, word: &str) -> Option<Choice> {
        let choice = meanings_of(word)?
            .iter()
            .find_map(|&meaning| match meaning {
                Soil if self.palette.ground == Ground::Platforms => Some(Choice::Wall),
                Wall => Some(Choice::Wall),
                Soil | Open => None,
                Marked(mark) => Choice::of_mark(self.palette, mark),
                Called(name) => self.called(name),
            });
        Some(choice.unwrap_or(Choice::Picture))
    }

    /// What a name means as a whole, and else what its last word does, as in `GoldCoin`.
    pub fn meaning(&self, name: &str) -> Option<Choice> {
        if is_scenery(name) {
            return Some(Choice::Picture);
        }
        let mut words = words(name);
        let whole = |words: &[String]| {
            (self.usual(&words.concat())).or_else(|| self.called(&words.join("_")))
        };
        whole(&words).or_else(|| {
            words.retain(|it| it.len() > 1 && !is_among(FILLERS, it));
            let last = words.last().map(String::as_str);
            whole(&words).or_else(|| self.usual(last.or(is_spawn(name).then_some("spawn"))?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sim::scripts::Walls;

    const MARKS: &[(Mark, &str)] = &[
        (Mark::Start, "hero"),
        (Mark::Coin, "coin"),
        (Mark::Saw, "saw"),
    ];
    static SIDE: Palette = Palette::of::<Walls>("maze", "", Ground::Platforms).with_marks(MARKS);
    static ABOVE: Palette = Palette::of::<Walls>("maze", "", Ground::Floor).with_marks(MARKS);

    #[test]
    fn a_name_goes_by_its_last_telling_word() {
        let cases = "PlayerStart=hero,player-start=hero,Spawn Point=hero,EnemySpawn=saw,\
            Gold_coins=coin,Walls level 2=wall,COLLISIONS=wall,Ground=wall,Wall_shadows=picture,\
            Background walls=picture,ladder=picture,Key=picture,Below Player=picture,Non-solid=picture,CoinA=coin,\
            Wall_tops=,Tile Layer 1=,=";
        for (name, wanted) in cases.split(',').filter_map(|it| it.split_once('=')) {
            let meaning = Vocabulary::of(&SIDE).meaning(name).map(String::from);
            assert_eq!(meaning.unwrap_or_default(), wanted, "{name}");
        }
        assert_eq!(
            Vocabulary::of(&ABOVE).meaning("Ground"),
            Some(Choice::Picture)
        );
    }
}
