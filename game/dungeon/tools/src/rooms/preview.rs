//! What a seed's dungeon is made from, without playing it.

use super::census::Census;
use super::files::title_of;
use super::scheduling;
use dungeon::DungeonStyle;
use dungeon_rules::layout;
use dungeon_rules::layout::Picks;
use dungeon_rules::plan::{Plan, Room, RoomId, RoomKind};
use dungeon_rules::schedule::Stock;
use fyrox::asset::manager::ResourceManager;
use rules::seed::Seed;
use sim::declared::copy_of_prefab;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub title: String,
    /// `None` if there is no such file, or none any more.
    pub file: Option<PathBuf>,
}

impl Source {
    fn of(file: &Path) -> Self {
        Self {
            title: title_of(file),
            file: file.is_file().then(|| file.into()),
        }
    }

    fn missing(title: &str) -> Self {
        Self {
            title: title.into(),
            file: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomPreview {
    pub id: RoomId,
    /// Such as `Puzzle: runes`.
    pub kind: String,
    /// Its layout. A course has none, and gives its style's course kit.
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    pub plan: Plan,
    pub style: Source,
    /// One for each of the plan's.
    pub rooms: Vec<RoomPreview>,
    /// A room that has to be mended before any dungeon starts.
    pub broken: Option<Source>,
    /// The changes that no day has yet.
    pub waiting: Vec<String>,
}

fn kind_of(room: &Room) -> String {
    let holds = crate::dungeon_map::caption(room).into_iter().nth(1);
    let holds = holds.map(|holds| format!(": {}", holds.to_lowercase()));
    format!("{:?}{}", room.kind, holds.unwrap_or_default())
}

impl Preview {
    pub fn of(seed: Seed, census: &Census, resources: &ResourceManager) -> Self {
        let schedule = scheduling::read_schedule().unwrap_or_default();
        let scheduled = schedule.stock_of(seed).map(Stock::entries);
        let (plan, mut entries) = (
            schedule.plan_of(seed),
            scheduled.unwrap_or_else(|| census.entries()),
        );
        // As in the game, a style comes into play once it has every kind of room.
        let gaps = layout::gaps(&entries);
        entries.retain(|entry| gaps.iter().all(|gap| gap.style != entry.style));
        let picks = Picks::of(&plan, &entries);
        let style = (census.rooms()).find(|(entry, _)| entry.style == picks.style);
        let style = style.and_then(|(_, style)| copy_of_prefab::<DungeonStyle>(style));

        let course_kit =
            (style.as_ref()).and_then(|style| resources.resource_path(style.course_kit.as_ref()?));
        let room = |(room, pick): (&Room, &Option<usize>)| RoomPreview {
            id: room.id,
            kind: kind_of(room),
            source: match (pick, &course_kit) {
                (Some(index), _) => Source::of(entries[*index].file.as_ref()),
                (None, Some(kit)) if room.kind == RoomKind::Jump => Source {
                    title: "From the course kit".into(),
                    ..Source::of(kit)
                },
                (None, _) => Source::missing("No room fits"),
            },
        };
        let title = style.map(|style| style.title.clone_inner());
        Self {
            rooms: plan.rooms.iter().zip(&picks.rooms).map(room).collect(),
            style: match title {
                Some(title) => Source {
                    title,
                    file: Some(picks.style.into()),
                },
                None if entries.is_empty() => Source::missing("None is complete"),
                None => Source::of(picks.style.as_ref()),
            },
            broken: census.first_broken().map(Source::of),
            waiting: scheduling::waiting(census).unwrap_or_else(|it| vec![it.to_string()]),
            plan,
        }
    }
}
