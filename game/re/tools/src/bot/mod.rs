//! The /re/ bots, and the relay that lets one take over a section in which the other is stuck.

mod explorer;
mod greedy;
mod rehearsal;

pub use explorer::range;

use check::bot::{Bot, Patience};
use check::prove::Hints;
use explorer::{Explorer, Stuck};
use fyrox::scene::graph::Graph;
use greedy::Greedy;
use re::{BotHint, ReLevel};
use rules::input::{Button, Input};
use sim::scripts;

/// When stuck, it restarts the section with another outlook. After the last, it stands still.
pub fn bot() -> Bot {
    let mut relay = Relay::new(0, Hints::Followed);
    Box::new(move |graph| {
        if let Some(input) = relay.input(graph, &mut Patience::endless()) {
            input
        } else if relay.attempt as usize + 1 < Relay::OUTLOOKS {
            relay = Relay::new(relay.attempt + 1, relay.hints);
            Input::default().with(Button::Restart)
        } else {
            Input::default()
        }
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runner {
    Greedy,
    Explorer,
}

pub struct Relay {
    attempt: u32,
    hints: Hints,
    greedy: Greedy,
    explorer: Option<Explorer>,
    /// Those who have not yet failed in this section, with the one who is playing last.
    runners: Vec<Runner>,
    section: Option<usize>,
    sees_no_way: bool,
}

impl Relay {
    /// If this many attempts in a row see no way, none will.
    pub const OUTLOOKS: usize = explorer::Outlook::ALL.len();

    /// Each `attempt` plays a little differently, and always the same.
    pub fn new(attempt: u32, hints: Hints) -> Self {
        Self {
            attempt,
            hints,
            greedy: Greedy::new(hints),
            explorer: None,
            runners: Vec::new(),
            section: None,
            sees_no_way: false,
        }
    }

    /// Whether it stopped for want of a route, and not because it failed to follow one.
    pub fn sees_no_way(&self) -> bool {
        self.sees_no_way
    }

    /// `None` once both bots are stuck, or the time is up.
    pub fn input(&mut self, graph: &Graph, patience: &mut Patience) -> Option<Input> {
        let section = ReLevel::of(graph).ok()?.journey().checkpoints.len();
        if self.section.replace(section) != Some(section) {
            self.enter_section(graph);
        }
        let input = match self.runners.last()? {
            Runner::Greedy => self.greedy.input(graph),
            Runner::Explorer => self.explore(graph, patience),
        };
        input.or_else(|| {
            self.runners.pop();
            if let Some(explorer) = &mut self.explorer {
                explorer.begin_go();
            }
            self.runners.last()?;
            Some(Input::default().with(Button::Restart))
        })
    }

    fn enter_section(&mut self, graph: &Graph) {
        let has_hints =
            self.hints == Hints::Followed && scripts::all::<BotHint>(graph).next().is_some();
        // Hints can be out of date, so every other attempt leaves them for last.
        let runners = if has_hints && self.attempt.is_multiple_of(2) {
            vec![Runner::Explorer, Runner::Greedy]
        } else {
            vec![Runner::Greedy, Runner::Explorer]
        };
        if self.runners.last() != Some(&Runner::Greedy) || runners.last() != Some(&Runner::Greedy) {
            self.greedy = Greedy::new(self.hints);
        }
        if self.runners.last() != Some(&Runner::Explorer)
            && let Some(explorer) = &mut self.explorer
        {
            explorer.begin_go();
        }
        self.runners = runners;
    }

    fn explore(&mut self, graph: &Graph, patience: &mut Patience) -> Option<Input> {
        if self.explorer.is_none() {
            self.explorer = Explorer::new(graph, self.attempt);
        }
        let input = self
            .explorer
            .as_mut()
            .map_or(Err(Stuck::NoRoute), |explorer| {
                explorer.input(graph, patience)
            });
        self.sees_no_way = input == Err(Stuck::NoRoute);
        input.ok()
    }
}
