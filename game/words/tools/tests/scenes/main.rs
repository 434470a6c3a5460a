//! Wordsmith on its real scene and screens.
#![allow(clippy::unwrap_used)]

mod added;
mod arranging;
mod bot;
mod keeping;
mod returning;
mod spelling;
mod tuning;

use check::headless::Simulation;
use pixel::ui::{MenuInput, Panel};
use proving_ground::player::Player;
use proving_ground::playground::{Playground, Watch, new_save, open_store};
use rules::options::{Hand, Prompts};
use rules::replay::Tape;
use rules::run::Setup;
use rules::save::Save;
use rules::seating::{Device, PadId};
use shell::board::{Audience, Gesture, Reply, Touch};
use shell::pages::{Action, Actions, Desk, Notes, Pages};
use shell::presented::Presented;
use shell::showing::Lab;
use sim::mode::Perked;
use sim::scripts;
use sim::space::Vec2;
use sim::{Cue, Level, Run};
use std::collections::HashMap;
use words::files::{ROUND, SHOP};
use words::{WordsLevel, WordsRules, Wordsmith};
use words_rules::progress::{Progress, WordsLoadout};
use words_rules::{Game, Phase};

const LEVEL: &str = "data/levels/words/1_the_study.rgs";
const CONFIRM: Gesture = Gesture::Menu(MenuInput::Confirm);

fn script<T: fyrox::script::ScriptTrait>(level: &mut Level) -> &mut T {
    let root = level.scene.graph.get_root();
    scripts::of_mut(&mut level.scene.graph, root).unwrap()
}

/// The shipped level with numbers that its tuning does not change. Every hand spells AHA, for 6.
fn study(targets: &str) -> Playground {
    let mut playground = Playground::of_file(LEVEL);
    *script(&mut playground.level) = WordsRules::default();
    let level = script::<WordsLevel>(&mut playground.level);
    *level = WordsLevel::default();
    *level.targets = targets.into();
    *level.bag = "ah".repeat(16);
    *level.special_tiles = 0;
    level.twist_rounds.clear();
    level.bonus_rounds.clear();
    playground
}

fn pages() -> &'static dyn Pages {
    Wordsmith.pages().unwrap()
}

fn newcomer(playground: &Playground) -> Player {
    Player::at(playground, LEVEL)
}

/// Stands in for the app.
struct Window<'a> {
    run: Simulation<'a>,
    player: Player,
    device: Device,
    tape: Tape,
    panels: HashMap<&'static str, Panel>,
    heard: Vec<Cue>,
    /// What the pages have asked for, other than saving.
    asked: Vec<Action>,
}

impl<'a> Window<'a> {
    fn open(playground: &'a mut Playground) -> Self {
        let player = newcomer(playground);
        Self::of(playground, player, Setup::default())
    }

    fn of(playground: &'a mut Playground, player: Player, setup: Setup) -> Self {
        let load = |file| {
            (
                file,
                shell::widgets::load(&player.assets, game::LINEUP, file)
                    .unwrap()
                    .strict(),
            )
        };
        let mut window = Self {
            run: playground.begin(setup),
            panels: [ROUND, SHOP].map(load).into(),
            player,
            device: Device::default(),
            tape: Tape::default(),
            heard: Vec::new(),
            asked: Vec::new(),
        };
        window.tell(|pages, desk| pages.begin(desk));
        let (board, home) = (Wordsmith.board().unwrap(), window.player.home.path());
        (board.attend(
            window.run.graph_mut(),
            Audience::Player(home, window.device),
        ))
        .unwrap();
        window
    }

    fn with_pad(mut self) -> Self {
        self.device = Device::Pad(PadId(0));
        let prompts = Prompts {
            hand: Hand::Pad,
            ..Prompts::default()
        };
        self.panels
            .values_mut()
            .for_each(|it| it.set_prompts(&prompts));
        self
    }

    fn tell(&mut self, tell: fn(&dyn Pages, &Desk) -> Actions) {
        for action in tell(pages(), &self.player.desk(Some(&self.run))).unwrap() {
            match action {
                Action::Save(change) => self.player.save.apply(&change),
                other => self.asked.push(other),
            }
        }
    }

    fn game(&self) -> &Game {
        words::game(self.run.graph()).unwrap()
    }

    fn give(&mut self, perks: &[&str]) {
        for &perk in perks {
            let grant = |graph: &mut _, run: &mut _| Wordsmith.grant(graph, run, &perk.into());
            Run::with(self.run.graph_mut(), grant).unwrap();
            self.settle();
        }
    }

    fn panel(&mut self) -> &Panel {
        let file = Wordsmith.board().unwrap().file(self.run.graph());
        let (panel, desk) = (
            self.panels.get_mut(file).unwrap(),
            self.player.desk(Some(&self.run)),
        );
        pages().show(panel, &desk).unwrap();
        panel.lay_out();
        panel
    }

    fn read(&mut self, widget: &str) -> String {
        self.panel().text(widget).unwrap()
    }

    fn frame(&mut self) {
        let Player { save, level, .. } = &self.player;
        let cues = Run::with(self.run.graph_mut(), |graph, run| {
            (Wordsmith.decorate(graph, run, save, level, Lab::Closed)).map(|()| run.take_cues())
        });
        self.heard.extend(cues.unwrap());
    }

    fn is_busy(&self) -> bool {
        Wordsmith.board().unwrap().is_busy(self.run.graph())
    }

    /// Gives how many frames the show took.
    fn settle(&mut self) -> usize {
        let frames = (1..10_000).find(|_| {
            self.frame();
            !self.is_busy()
        });
        frames.expect("the show ends")
    }

    fn make(&mut self, gesture: Gesture) {
        let (board, file) = (Wordsmith.board().unwrap(), self.panel().file());
        let touch = Touch {
            panel: &self.panels[file],
            device: self.device,
            save: &self.player.save,
        };
        match board.handle(self.run.graph_mut(), gesture, &touch).unwrap() {
            Some(Reply::Move(input)) => {
                self.run.step(input).unwrap();
                self.tape.push(input);
                match self.game().is_over() {
                    true => self.tell(|pages, desk| pages.end(desk)),
                    false => self.tell(|pages, desk| pages.follow(desk)),
                }
            }
            Some(Reply::Save(change)) => self.player.save.apply(&change),
            Some(Reply::Pause) | None => {}
        }
        self.frame();
    }

    fn spell(&mut self, word: &str) {
        word.chars()
            .for_each(|sign| self.make(Gesture::Letter(sign)));
    }

    fn play(&mut self, word: &str) -> usize {
        self.spell(word);
        self.make(CONFIRM);
        self.settle()
    }

    /// Such as `"^<<!"`: up, left twice, and confirm.
    fn steer(&mut self, keys: &str) {
        for key in keys.chars() {
            let way = |x, y| Gesture::Menu(MenuInput::Move(Vec2::new(x, y)));
            self.make(match key {
                '<' => way(-1.0, 0.0),
                '>' => way(1.0, 0.0),
                '^' => way(0.0, -1.0),
                'v' => way(0.0, 1.0),
                _ => CONFIRM,
            });
        }
    }

    /// Presses arrows, each time towards a widget, until that has the focus.
    fn steer_to(&mut self, widget: &str) {
        let goal = self.middle(widget);
        for _ in 0..30 {
            let panel = self.panel();
            let has_focus = |name: &&str| panel.is_visible(&format!("{name}/Pointer"));
            let focus = panel.buttons().find(|(name, _)| has_focus(name));
            let key = match focus.map(|(name, bounds)| (name == widget, goal - bounds.center())) {
                Some((true, _)) => return,
                Some((_, way)) if way.y < -10.0 => "^",
                Some((_, way)) if way.y > 10.0 => "v",
                Some((_, way)) if way.x < 0.0 => "<",
                _ => ">",
            };
            self.steer(key);
        }
        panic!("the arrows do not reach {widget}");
    }

    fn middle(&mut self, widget: &str) -> Vec2 {
        assert!(self.panel().is_visible(widget), "{widget} is hidden");
        self.panel().bounds(widget).unwrap().center()
    }

    fn point_at(&mut self, widget: &str) {
        let at = self.middle(widget);
        self.make(Gesture::Menu(MenuInput::Hover(at)));
    }

    fn drag(&mut self, from: &str, to: &str) {
        let (from, to) = (self.middle(from), self.middle(to));
        self.make(Gesture::Menu(MenuInput::Click(from)));
        self.make(Gesture::Menu(MenuInput::Hover(to)));
        self.make(Gesture::Release(to));
    }

    fn click(&mut self, widget: &str) {
        self.drag(widget, widget);
    }

    fn go_on(&mut self) {
        while self.game().phase == Phase::Shop {
            self.click("NextRound");
        }
        self.settle();
    }

    /// The widget of the first tile with this letter that is not in the word.
    fn tile(&self, letter: char) -> String {
        let game = self.game();
        let slot = game.table.hand().iter().position(|tile| {
            tile.letter.char() == letter && game.draft.iter().all(|pick| pick.tile != tile.id)
        });
        format!("Hand{}", slot.unwrap() + 1)
    }
}
