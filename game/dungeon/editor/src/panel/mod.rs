//! The Dungeon window: any day's map, and playing the day or one of its rooms.

mod choice;
mod map;

use choice::Choice;
use dungeon_rules::plan::RoomId;
use dungeon_tools::rooms::{Census, Preview, RoomPreview, Source, scheduling};
use fyrox::core::pool::Handle;
use fyrox::gui::message::UiMessage;
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    brush::Brush, button::Button, stack_panel::StackPanelBuilder,
};
use fyroxed_base::{Editor, Message};
use rules::day::Day;
use rules::party::Difficulty;
use sim::roster::Roster;
use std::ffi::OsString;
use std::path::PathBuf;
use workshop::extension::ModeWindow;
use workshop::widgets::{
    self, Status, button, button_around, colour, label, paragraph, row, spaced,
};

const CAPTION_WIDTH: f32 = 72.0;

#[derive(Clone, Debug, PartialEq)]
enum Press {
    Step(i64),
    Today,
    Players(u8),
    Difficulty(Difficulty),
    Open(PathBuf),
    Play(Option<RoomId>),
    Schedule(Day),
}

pub struct DungeonPanel {
    roster: Roster,
    census: Census,
    window: Handle<Window>,
    field: Handle<TextBox>,
    /// What is wrong with the date, or how the game is doing.
    remark: Handle<Text>,
    /// The style, the map and the rooms.
    day: Handle<UiNode>,
    controls: Vec<(Handle<Button>, Press)>,
    of_the_day: Vec<(Handle<Button>, Press)>,
    choice: Choice,
    /// What was typed after `choice`, if it names no dungeon.
    typo: Option<String>,
    players: u8,
    difficulty: Difficulty,
    preview: Option<Preview>,
    said: Option<Status>,
}

fn captioned(ctx: &mut BuildContext, caption: &str, parts: &[Handle<UiNode>]) -> Handle<UiNode> {
    let caption = label(ctx, caption).to_base::<UiNode>();
    ctx[caption].set_width(CAPTION_WIDTH);
    row(ctx, [caption].into_iter().chain(parts.iter().copied()))
}

impl DungeonPanel {
    pub fn new(ctx: &mut BuildContext, roster: Roster) -> Self {
        let field = spaced().with_name("Date or seed").with_width(170.0);
        let field = TextBoxBuilder::new(field.with_height(24.0))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        let mut controls = Vec::new();
        let mut control = |text: &str, help, press| {
            controls.push((button(ctx, text, help), press));
            controls[controls.len() - 1].0.to_base()
        };
        let days = [
            control("<", "The day or seed before", Press::Step(-1)),
            field.to_base(),
            control(">", "The day or seed after", Press::Step(1)),
            control("Today", "", Press::Today),
        ];
        let parties = [1, 2, 3, 4].map(|size| control(&size.to_string(), "", Press::Players(size)));
        let difficulties =
            Difficulty::ALL.map(|one| control(&format!("{one:?}"), "", Press::Difficulty(one)));
        let help = "Save everything, and play from the door to the boss with a scratch save";
        let play = control("Play the day", help, Press::Play(None));
        let remark = paragraph(ctx, spaced().with_name("Remark"), "", colour::PLAIN);
        let day = StackPanelBuilder::new(WidgetBuilder::new().with_name("Day")).build(ctx);
        let parts = [
            captioned(ctx, "Date, seed", &days),
            captioned(ctx, "Players", &parties),
            captioned(ctx, "Difficulty", &[&difficulties[..], &[play]].concat()),
            day.to_base(),
            remark.to_base(),
        ];
        let content = WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let content = StackPanelBuilder::new(content.with_children(parts)).build(ctx);
        let widget = WidgetBuilder::new().with_name("Dungeon preview");
        let window = WindowBuilder::new(widget.with_width(map::SIZE.x + 20.0).with_height(640.0))
            .with_title(WindowTitle::text("Dungeon"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            roster,
            census: Census::default(),
            window,
            field,
            remark,
            day: day.to_base(),
            controls,
            of_the_day: Vec::new(),
            choice: Choice::today(),
            typo: None,
            players: 1,
            difficulty: Difficulty::default(),
            preview: None,
            said: None,
        }
    }

    fn choose(&mut self, choice: Choice, editor: &mut Editor) {
        (self.choice, self.typo) = (choice, None);
        let ui = editor.engine.user_interfaces.first();
        ui.send_sync(self.field, TextMessage::Text(choice.to_string()));
        self.look(editor);
    }

    fn look(&mut self, editor: &mut Editor) {
        self.census.renew(&self.roster.assets(&editor.engine));
        let preview = Preview::of(
            self.choice.seed(),
            &self.census,
            &editor.engine.resource_manager,
        );
        let ui = editor.engine.user_interfaces.first_mut();
        if self.preview.as_ref() != Some(&preview) {
            let parts = self.lay_out(&mut ui.build_ctx(), &preview);
            widgets::replace_children(ui, self.day, parts);
            self.preview = Some(preview);
        }
        self.light(ui);
    }

    fn lay_out(&mut self, ctx: &mut BuildContext, preview: &Preview) -> Vec<Handle<UiNode>> {
        self.of_the_day.clear();
        let mut heading = vec![self.link(ctx, "Style", &preview.style, 170.0)];
        heading.push(label(ctx, &format!("Seed {}", preview.plan.seed.0)).to_base());
        let (map, on_the_map) = map::build(ctx, &preview.plan);
        for (button, id) in on_the_map {
            let room = preview.rooms.get(usize::from(id.0));
            let file = room.and_then(|room| room.source.file.clone());
            self.of_the_day
                .extend(file.map(|file| (button, Press::Open(file))));
        }
        let mut parts = vec![captioned(ctx, "Style", &heading), map];
        for RoomPreview { id, kind, source } in &preview.rooms {
            let play = label(ctx, "Play").to_base();
            let name = format!("Play room {}", id.0);
            let play = button_around(ctx, &name, "Save everything, and play this room", play);
            self.of_the_day.push((play, Press::Play(Some(*id))));
            let kind = label(ctx, &format!("{}  {kind}", id.0)).to_base::<UiNode>();
            ctx[kind].set_width(128.0);
            let source = self.link(ctx, &format!("Open room {}", id.0), source, 188.0);
            parts.push(row(ctx, [kind, source, play.to_base()]));
        }
        if let Some(broken) = &preview.broken {
            let link = self.link(ctx, "Broken room", broken, 160.0);
            let why = paragraph(
                ctx,
                spaced(),
                "No dungeon starts until you mend",
                colour::BAD,
            );
            parts.push(row(ctx, [why.to_base(), link]));
        }
        parts.extend(self.offer_to_schedule(ctx, preview));
        parts
    }

    /// The day on show is the date, unless it has begun or is only a seed.
    fn offer_to_schedule(
        &mut self,
        ctx: &mut BuildContext,
        preview: &Preview,
    ) -> Option<Handle<UiNode>> {
        let words = match preview.waiting.len() {
            0 => return None,
            1 => "1 change is in no day yet".to_owned(),
            count => format!("{count} changes are in no day yet"),
        };
        let from = Day::of_seed(preview.plan.seed).max(Day::today().next())?;
        let text = label(ctx, &format!("Schedule from {from}")).to_base();
        let press = button_around(ctx, "Schedule", &preview.waiting.join("\n"), text);
        self.of_the_day.push((press, Press::Schedule(from)));
        let words = paragraph(
            ctx,
            spaced().with_vertical_alignment(VerticalAlignment::Center),
            &words,
            colour::CAUTION,
        );
        Some(row(ctx, [words.to_base(), press.to_base()]))
    }

    /// A button that opens a file. Red text stands for one that is missing.
    fn link(
        &mut self,
        ctx: &mut BuildContext,
        name: &str,
        source: &Source,
        width: f32,
    ) -> Handle<UiNode> {
        let link = match &source.file {
            Some(file) => {
                let text = label(ctx, &source.title).to_base();
                let link = button_around(ctx, name, &format!("Open {}", file.display()), text);
                self.of_the_day.push((link, Press::Open(file.clone())));
                link.to_base()
            }
            None => paragraph(ctx, spaced(), &source.title, colour::BAD).to_base::<UiNode>(),
        };
        ctx[link].set_width(width);
        link
    }

    fn light(&self, ui: &UserInterface) {
        let chosen = [
            Press::Players(self.players),
            Press::Difficulty(self.difficulty),
        ];
        for (button, press) in self.controls.iter().chain(&self.of_the_day) {
            match press {
                Press::Players(_) | Press::Difficulty(_) => {
                    widgets::light(ui, *button, chosen.contains(press))
                }
                Press::Play(_) => ui.send(*button, WidgetMessage::Enabled(self.typo.is_none())),
                _ => {}
            }
        }
    }
}

impl ModeWindow for DungeonPanel {
    fn button(&self) -> (&'static str, &'static str) {
        (
            "Dungeon",
            "See any day's map, and play the day or one of its rooms",
        )
    }

    /// Over the Inspector, so that a room that it opens can be seen.
    fn open(&mut self, editor: &mut Editor) {
        let alignment = WindowAlignment::Relative {
            relative_to: editor.root_grid.to_base(),
            horizontal_alignment: HorizontalAlignment::Right,
            vertical_alignment: VerticalAlignment::Top,
            margin: Thickness::top(26.0),
        };
        editor.engine.user_interfaces.first().send(
            self.window,
            WindowMessage::Open {
                alignment,
                modal: false,
                focus_content: false,
            },
        );
        self.choose(self.choice, editor);
    }

    /// Looks at the rooms and styles again, if it is open. One of them may have been saved.
    fn refresh(&mut self, editor: &mut Editor) {
        if editor.engine.user_interfaces.first()[self.window].visibility() {
            self.look(editor);
        }
    }

    fn options(&self) -> Vec<OsString> {
        vec![
            format!("--seed={}", self.choice.seed().0).into(),
            format!("--players={}", self.players).into(),
            format!("--difficulty={}", self.difficulty.name()).into(),
        ]
    }

    fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<Vec<OsString>> {
        if let Some(TextMessage::Text(text)) = message.data_from(self.field) {
            match text.parse() {
                Ok(choice) => (self.choice, self.typo) = (choice, None),
                Err(why) => self.typo = Some(why),
            }
            self.look(editor);
        }
        let press = widgets::clicked(message, &self.controls)
            .or(widgets::clicked(message, &self.of_the_day))?;
        match press.clone() {
            Press::Step(by) => self.choose(self.choice.step(by), editor),
            Press::Today => self.choose(Choice::today(), editor),
            Press::Players(players) => self.players = players,
            Press::Difficulty(difficulty) => self.difficulty = difficulty,
            Press::Open(file) => editor.message_sender.send(Message::LoadScene(file)),
            Press::Schedule(from) => {
                self.census.renew(&self.roster.assets(&editor.engine));
                if let Err(error) = scheduling::schedule(&self.census, from) {
                    widgets::tell(editor, "Not scheduled", format!("{error:#}."));
                }
                self.look(editor);
            }
            Press::Play(_) if self.typo.is_some() => {}
            Press::Play(room) => {
                let mut options = self.options();
                options.extend(room.map(|room| format!("--room={}", room.0).into()));
                return Some(options);
            }
        }
        self.light(editor.engine.user_interfaces.first());
        None
    }

    fn show(&mut self, ui: &UserInterface, game: Option<Status>) {
        let typo = (self.typo.as_ref()).map(|why| Status::new(why, colour::BAD));
        let status = typo.or(game).unwrap_or_else(|| {
            Status::new("Click a room to open it in the editor.", colour::FAINT)
        });
        if self.said.replace(status.clone()).as_ref() != Some(&status) {
            let ink = Brush::Solid(status.colour).into();
            ui.send(self.remark, TextMessage::Text(status.text));
            ui.send(self.remark, WidgetMessage::Foreground(ink));
        }
    }
}
