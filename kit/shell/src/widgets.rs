//! What the shell needs of each screen, and loading a screen so that it is held to that.

use crate::input::touch;
use crate::keepsakes::{Catalogue, shelf};
use crate::lineup::Lineup;
use crate::menus::in_browser;
use crate::presented::Presented;
use fyrox::graph::SceneGraph;
use fyrox::gui::text::Text;
use pixel::ui::{ModeWords, Needs, Panel};
use sim::assets::Assets;
use sim::problem::FileProblem;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

const TITLE: &str = "data/ui/title.ui";
const LEVELS: &str = "data/ui/levels.ui";
const PAUSE: &str = "data/ui/pause.ui";
const SHARED: &str = "data/ui/shared.ui";
const REPLAYS: &str = "data/ui/replays.ui";

/// Loads a screen, whether the shell's or a mode's.
pub fn load(assets: &Assets, lineup: Lineup, file: &'static str) -> Result<Panel, FileProblem> {
    let modes = match file {
        TITLE => lineup.on_the_title().collect(),
        LEVELS | PAUSE | SHARED => lineup.modes.to_vec(),
        _ => Vec::new(),
    };
    let modes: Vec<_> = modes.into_iter().map(|it| words_of(assets, it)).collect();
    let of_any_run = Needs::of(file).optional(&["LevelTitle", "Watching", "Next"]);
    let needs: Vec<_> = all_needs(lineup).chain([of_any_run]).collect();
    let mut panel = Panel::new(file, assets.ui(file.as_ref())?, &modes)?.held_to(&needs, &modes);
    in_browser::adapt(&mut panel);
    Ok(panel)
}

/// One for each screen that lacks what the code needs, or cannot be shown at all, and one for each
/// keepsake that is left out.
pub fn problems(assets: &Assets, lineup: Lineup) -> Vec<FileProblem> {
    let files: BTreeSet<_> = all_needs(lineup).map(|needs| needs.file).collect();
    let problems = files.into_iter().map(|file| load(assets, lineup, file));
    (problems.flat_map(|it| it.map_or_else(|problem| vec![problem], |mut it| it.take_lacks())))
        .chain(Catalogue::read(assets, lineup).problems)
        .collect()
}

fn all_needs(lineup: Lineup) -> impl Iterator<Item = Needs> {
    let of_modes = lineup.modes.iter().flat_map(|mode| mode.needs());
    let controls = lineup.modes.iter().filter_map(|mode| mode.touch_controls());
    let controls = controls.map(|file| TOUCH.also_of(file));
    NEEDS.iter().chain(of_modes).copied().chain(controls)
}

/// The texts of a mode's `about.ui`, if it has one. The menus work without them.
fn words_of(assets: &Assets, mode: &dyn Presented) -> ModeWords {
    let file = PathBuf::from(format!("data/ui/{}/about.ui", mode.name()));
    let mut words = HashMap::from([("Title".to_owned(), mode.title().to_owned())]);
    if rules::files::is_file(&file)
        && let Ok(about) = assets.ui(&file)
    {
        let texts = about.linear_iter().filter_map(|it| it.cast::<Text>());
        words.extend(texts.map(|text| (text.name().to_owned(), text.text())));
    }
    let title = words["Title"].clone();
    words.entry("ShortTitle".into()).or_insert(title);
    ModeWords {
        name: mode.name(),
        words,
    }
}

/// Without `Pause`, a player with no keys could not leave the run.
const TOUCH: Needs = Needs::of(touch::WATCHING)
    .buttons(&["Pause"])
    .optional(&["Stick", "Stick/Knob"]);

const PAGING: Needs = Needs::of(LEVELS)
    .texts(&["Page"])
    .buttons(&["Earlier", "Later"])
    .others(&["Paging"]);

/// The other pages of the options are filled in as the first is.
const LIKE_OPTIONS: &[&str] = &[
    "{Music,Effects,FullScreen,WindowScale,Vsync,Flashes,Shake,Speed,DeadZone}/{Value,Level,Tick,Less,More}",
    "{Home,Erase}Help",
    "Reset",
    "Save{Out,In}{,Help}",
];

const NEEDS: &[Needs] = &[
    Needs::of(TITLE)
        .buttons(&["{Mode}", "Replays", "Shared", "Options", "Quit"])
        .optional(&["FillScreen", "{Mode}/Progress", "Keepsakes{,/Count}"]),
    Needs::of(shelf::PANEL)
        .texts(&["{Count,Mode,Name,Goal,Story,Progress}"])
        .pictures(&["{Place#/,Large}{Picture,Silhouette}"])
        .buttons(&["Place#", "Home"])
        .others(&["{Places,Card,IfWon,IfNotWon,Bar}"]),
    PAGING.also_of(shelf::PANEL),
    Needs::of(LEVELS)
        .texts(&["Card#/{Label,Record}"])
        .pictures(&["Card#/Picture", "DefaultPicture"])
        .buttons(&["Card#", "Home"])
        .others(&["Cards", "Card#/Star", "NoLevels"])
        .optional(&["{mode}", "Card#/{Pack,Bronze,Silver,Gold,Flawless}", "Annex{,/Label}"]),
    PAGING,
    TOUCH,
    Needs::of(PAUSE)
        .buttons(&["Resume", "Lab", "Restart", "Retry", "EndRun", "Options", "Home"])
        .optional(&["{mode}"]),
    Needs::of("data/ui/problem.ui")
        .texts(&["Heading", "Problem"])
        .buttons(&["Home"]),
    Needs::of("data/ui/notice.ui")
        .texts(&["{Aside,Warning}Text"])
        .others(&["Aside", "Warning"])
        .optional(&["{WideAside,LongAside,Prize}{,Text}", "PrizePicture"]),
    Needs::of("data/ui/assisted.ui").others(&["Playing", "Watching", "Results"]),
    Needs::of("data/ui/start_over.ui").buttons(&["Agree", "Home"]),
    Needs::of("data/ui/load_save.ui").buttons(&["Agree", "Home"]),
    Needs::of("data/ui/remove_packs.ui").buttons(&["Agree", "Home"]),
    Needs::of("data/ui/unsaved.ui").buttons(&["Retry", "Agree", "Home"]),
    Needs::of(SHARED)
        .texts(&["Row#/Label", "About", "Reason"])
        .buttons(&["Row#", "Refresh", "Home"])
        .others(&["Rows", "Row#/{Broken,Level,Perk}", "Empty", "CutShort"])
        .optional(&["Row#/{mode}", "Picture", "Caption", "Blurb", "AddFile", "RemovePacks"]),
    PAGING.also_of(SHARED),
    Needs::of(REPLAYS)
        .texts(&["Row#/{Label,Details,Outcome}"])
        .buttons(&["Row#", "Latest", "Best", "Downloads", "Home"])
        .others(&["Rows", "{Latest,Best,Downloads}/Chosen", "No{Latest,Best,Downloads}"])
        .optional(&["AddFile", "Row#/{Mode,Date}"]),
    PAGING.also_of(REPLAYS),
    Needs::of("data/ui/watched.ui")
        .texts(&["LevelTitle", "Summary", "Details", "Deaths", "Split#{Name,Spent,Clock}"])
        .buttons(&["Retry", "Race", "Home"])
        .others(&[
            "{ByBot,Splits,NoSplits,GhostPicture}",
            "{Changed,Diverged,NoLevel,CanRace,NoGhost}",
        ])
        .optional(&["Download"]),
    Needs::of("data/ui/race.ui")
        .texts(&["Ghost", "Ahead", "Behind"])
        .others(&["Race", "Lead"]),
    Needs::of("data/ui/viewer.ui")
        .texts(&["Clock", "Speed", "Choice"])
        .pictures(&["Pad{1,2,3,4}{Stick,Jump,Strike,Shoot,Restart}"])
        .buttons(&["Back", "Pause", "Forward", "Slower", "Faster"])
        .others(&[
            "{Timeline,Played,Knob,Marks,Mark#}",
            "Pad{1,2,3,4}",
            "{Playing,Paused}Keys",
            "{Back,Pause,Forward}/{Playing,Paused}",
        ]),
    Needs::of("data/ui/standings.ui")
        .texts(&["Status", "Date", "{Difficulty,Players,Server}/Label", "Row#/{Rank,Label,Time,Gap}"])
        .pictures(&["Row#/Medal"])
        .buttons(&["Row#", "{Earlier,Later,Difficulty,Players,Refresh,Server,Home}"])
        .others(&["Rows", "Row#/Own", "Empty"]),
    Needs::of("data/ui/connect.ui")
        .texts(&["{Address,Name,Key#,Connect,Disconnect}/Label", "Trouble"])
        .buttons(&["{Address,Name,Key#,Shift,Space,Erase}", "{Connect,Disconnect,Home}"])
        .others(&["Keyboard", "Waiting", "Blurb", "HostBlurb", "AddressWords"]),
    Needs::of("data/ui/options/main.ui")
        .texts(&["{Music,Effects,FullScreen,WindowScale,Vsync,Flashes,Shake,Speed,DeadZone}/Value"])
        .buttons(&[
            "{Music,Effects,FullScreen,WindowScale,Vsync,Flashes,Shake,Speed,DeadZone}",
            "{Controls,Credits,Reset,Home}",
        ])
        .others(&[
            "{Music,Effects}/Level",
            "{FullScreen,Vsync,Flashes,Shake}/Tick",
            "{Music,Effects,WindowScale,Speed,DeadZone}/{Less,More}{,Area}",
            "{Music,Effects,FullScreen,WindowScale,Vsync,Flashes,Shake,Speed,DeadZone}Help",
            "{Controls,Credits,Reset,Home}Help",
        ])
        .optional(LIKE_OPTIONS),
    Needs::of("data/ui/options/controls.ui")
        .texts(&[
            "{LeftKeys,RightKeys,Pad}{Up,Left,Down,Right,Jump,Strike,Shoot,Restart,GiveUp,Pause,Lab}/Label",
            "{Up,Left,Down,Right,Jump,Strike,Shoot,Restart,GiveUp,Pause,Lab}Title",
            "Clash",
        ])
        .buttons(&[
            "{LeftKeys,RightKeys,Pad}{Up,Left,Down,Right,Jump,Strike,Shoot,Restart,GiveUp,Pause,Lab}",
            "{Defaults,Home}",
        ])
        .others(&[
            "{LeftKeys,RightKeys,Pad}{Up,Left,Down,Right,Jump,Strike,Shoot,Restart,GiveUp,Pause,Lab}/Conflict",
            "{AskKey,AskButton,Help}",
        ]),
    Needs::of("data/ui/options/credits.ui")
        .buttons(&["Home"])
        .optional(LIKE_OPTIONS),
    Needs::of("data/ui/options/reset.ui")
        .buttons(&["Erase", "Home"])
        .optional(LIKE_OPTIONS),
];
