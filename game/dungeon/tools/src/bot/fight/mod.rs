//! One seat's part in a fight. It knows of an attack only once that is announced.

mod dodge;
mod human;
mod sight;

use check::bot::Bot;
use dodge::{Dodger, HORIZON, Move};
use dungeon::fight::{Arena, Blade, FOOT, FightKit, Gait, Launcher, Weapon, direction, turned};
use dungeon::{DungeonHero, DungeonLevel, cell_at, party};
use dungeon_rules::Legs;
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use human::Human;
use rules::input::{Button, Input, Seat};
use rules::seed::Stream;
use rules::tick::TICK_SECONDS;
use sight::{Foe, Sight};
use sim::Run;
use sim::space::{Vec2, mirror};

/// Ticks from one decision to the next.
const PERFECT_BEAT: u32 = 3;
const HUMAN_BEAT: u32 = 6;
/// With so few hearts it shoots from this far, in tiles, instead of closing in.
const WARY_HEARTS: u32 = 2;
const WARY_DISTANCE: f32 = 4.5;
/// How far inside a weapon's or a rescue's reach it wants to be, in tiles.
const SURE: f32 = 0.35;
/// How far it keeps from a friend, in tiles.
const ELBOW_ROOM: f32 = 1.2;

pub enum Reflexes {
    Perfect,
    /// It sees late, misjudges and hesitates, by this stream.
    Human(Stream),
    /// It never dodges.
    Reckless,
}

/// Gives one seat's own input, as if it played alone.
pub fn bot(seat: Seat, reflexes: Reflexes) -> Bot {
    let mut fighter = Fighter {
        seat,
        is_reckless: matches!(reflexes, Reflexes::Reckless),
        human: match reflexes {
            Reflexes::Perfect | Reflexes::Reckless => None,
            Reflexes::Human(chance) => Some(Human::new(chance)),
        },
        ..Fighter::default()
    };
    Box::new(move |graph| fighter.input(graph).unwrap_or_default())
}

#[derive(Default)]
struct Fighter {
    seat: Seat,
    human: Option<Human>,
    is_reckless: bool,
    legs: Option<Legs>,
    going: Move,
    is_dodging: bool,
    foe: Option<Foe>,
    decides_on: u32,
    attacks_on: u32,
    jumped_on: Option<u32>,
}

/// The hero that it plays, on one tick.
struct Moment<'a> {
    graph: &'a Graph,
    arena: &'a Arena,
    node: Handle<Node>,
    hero: &'a DungeonHero,
    now: u32,
}

impl Moment<'_> {
    fn distance_to(&self, place: Vec2) -> f32 {
        (place - self.hero.place()).norm()
    }

    fn nearest<T: Copy>(&self, things: &[T], place: fn(&T) -> Vec2) -> Option<T> {
        let distance = |thing: &T| self.distance_to(place(thing));
        things
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn blade_reach(&self, foe: Foe) -> f32 {
        let blade = Weapon::of::<Blade>(self.graph, self.node);
        blade.map_or(WARY_DISTANCE, |(_, blade)| {
            *blade.reach + *blade.radius * self.hero.knacks.reach + foe.radius
        })
    }

    /// Where it wants to be, and how near is near enough.
    fn goal(&self, sight: &Sight, foe: Option<Foe>) -> Option<(Vec2, f32)> {
        let hero = self.hero;
        let friends = || party::standing(self.graph).map(|(_, friend)| friend);
        let is_mine = |&place: &Vec2| {
            friends().all(|friend| (friend.place() - place).norm() >= self.distance_to(place))
        };
        let friend = self.nearest(&sight.fallen, |&place| place).filter(is_mine);
        let is_neediest = hero.hearts() < hero.most_hearts()
            && friends().all(|friend| friend.hearts() >= hero.hearts());
        let heart = self
            .nearest(&sight.hearts, |&place| place)
            .filter(|_| is_neediest);
        let fight = foe.map(|foe| match hero.hearts() {
            ..=WARY_HEARTS => (foe.place, WARY_DISTANCE),
            _ => (foe.place, self.blade_reach(foe) - SURE),
        });
        (heart.map(|place| (place, SURE)))
            .or(friend.map(|place| (place, *hero.revive_reach - SURE)))
            .or(fight)
    }

    /// The next leg of the way to a goal. It crosses traps and ledges only if it must.
    fn leg(&self, goal: Option<(Vec2, f32)>) -> (Vec2, Gait) {
        let (arena, place) = (self.arena, self.hero.place());
        let is_on = |gait| arena.allows(cell_at(place), gait);
        let goal =
            goal.filter(|&(goal, near)| self.distance_to(goal) > near || !arena.sees(place, goal));
        let Some((goal, near)) = goal.filter(|_| is_on(Gait::Walk)) else {
            if is_on(Gait::Careful) {
                return (place, Gait::Careful);
            }
            let safe = arena.nearest(place, Gait::Careful).unwrap_or(place);
            let rim = || arena.nearest(place, Gait::Walk);
            let to = arena.waypoint(place, safe, Gait::Walk).or_else(rim);
            return (to.unwrap_or(place), Gait::Walk);
        };
        let by = |gait| Some((arena.waypoint(place, goal, gait)?, gait));
        let careful = is_on(Gait::Careful).then(|| by(Gait::Careful)).flatten();
        let (to, gait) = careful
            .or_else(|| by(Gait::Walk))
            .unwrap_or((place, Gait::Walk));
        let short = if to == goal {
            (near - 0.1).max(0.0)
        } else {
            0.0
        };
        (to - direction(place, to) * short, gait)
    }

    /// Each seat steps round its foe in its own way, so that a party does not move as one heap.
    fn apart_from_friends(&self, to: Vec2, gait: Gait, foe: Option<Foe>) -> Vec2 {
        let (place, seat) = (self.hero.place(), self.hero.seat());
        let is_crowded = party::standing(self.graph).any(|(_, friend)| {
            friend.seat() < seat && self.distance_to(friend.place()) < ELBOW_ROOM
        });
        let Some(foe) = foe.filter(|_| is_crowded) else {
            return to;
        };
        let round = turned(
            direction(place, foe.place),
            [0.0, 0.25, -0.25, 0.2][seat.index()],
        );
        let aside = place + (to - place).cap_magnitude(1.0) + round;
        if self.arena.is_clear(place, aside, FOOT, gait) {
            aside
        } else {
            to
        }
    }

    /// The button of a weapon that is ready and would reach.
    fn weapon_for(&self, foe: Foe) -> Option<Button> {
        let gap = self.distance_to(foe.place);
        let is_ready = |weapon: &&Weapon| weapon.is_ready(self.graph, self.node, self.now);
        let blade = Weapon::of::<Blade>(self.graph, self.node)
            .map(|it| it.0)
            .filter(is_ready);
        let bow = Weapon::of::<Launcher>(self.graph, self.node)
            .map(|it| it.0)
            .filter(is_ready);
        let button = match gap <= self.blade_reach(foe) {
            true if blade.is_some() => Button::Strike,
            _ => bow
                .filter(|bow| gap <= *bow.assist_range)
                .map(|_| Button::Shoot)?,
        };
        (foe.can_be_hit && self.arena.sees(self.hero.place(), foe.place)).then_some(button)
    }
}

impl Fighter {
    fn input(&mut self, graph: &Graph) -> Option<Input> {
        let ((fight, kit), now) = (FightKit::find(graph)?, Run::of(graph).ok()?.tick());
        let (node, hero) = party::in_seat(graph, self.seat)?;
        if let Some(human) = &mut self.human {
            human.remember(Sight::of(graph, fight));
        }
        if !hero.is_able() {
            self.decides_on = 0;
            return None;
        }
        let legs = self.legs.or_else(|| DungeonHero::legs_in(graph).ok())?;
        self.legs = Some(legs);
        let legs = Legs {
            run_speed: legs.run_speed * hero.knacks.pace,
            ..legs
        };
        self.jumped_on.take_if(|_| hero.is_on_ground());
        let moment = Moment {
            graph,
            arena: kit.arena(),
            node,
            hero,
            now,
        };
        if now >= self.decides_on {
            let (sight, beat) = match &self.human {
                Some(human) => (human.believe(now), HUMAN_BEAT),
                None => (Sight::of(graph, fight), PERFECT_BEAT),
            };
            self.decide(&moment, sight, legs)?;
            self.decides_on = now + beat;
        }

        let way = (self.going.to - hero.place()) / (legs.run_speed * TICK_SECONDS);
        let mut input = self.attack(&moment).unwrap_or_else(|| stick(way));
        let ahead = hero.place() + way.cap_magnitude(1.0) * 2.0 * legs.radius;
        let meets_a_ledge = kit.arena().floor(ahead) > hero.height() + Legs::STEP_UP;
        // It lets go of the button on the way down, so that it can press it again.
        let jumps = hero.is_on_ground() && (std::mem::take(&mut self.going.jumps) || meets_a_ledge);
        if jumps || hero.is_rising() {
            self.jumped_on.get_or_insert(now);
            input = input.with(Button::Jump);
        }
        Some(input)
    }

    fn decide(&mut self, moment: &Moment, mut sight: Sight, legs: Legs) -> Option<()> {
        let (hero, now) = (moment.hero, moment.now);
        self.foe = moment.nearest(&sight.foes, |foe| foe.place);
        let (to, gait) = moment.leg(moment.goal(&sight, self.foe));
        if gait != Gait::Careful {
            let room = DungeonLevel::of(moment.graph).ok()?.room().node();
            sight.dangers.extend(sight::traps(
                moment.graph,
                room,
                hero.place(),
                now,
                now + HORIZON,
            ));
        }
        if self.is_reckless {
            sight.dangers.clear();
        }
        let dodger = Dodger {
            arena: moment.arena,
            gait,
            legs,
            place: hero.place(),
            hurt_radius: *hero.hurt_radius,
            now,
            airborne: self.jumped_on.map(|jumped_on| now - jumped_on),
            safe_until: hero.safe_until(),
        };
        let to = moment.apart_from_friends(to, gait, self.foe);
        let wish = Move { to, jumps: false };
        let dodge = dodger.instead_of(wish, &sight.dangers);
        self.is_dodging = dodge.is_some_and(|dodge| moment.distance_to(dodge.to) > 0.1);
        self.going = dodge.unwrap_or(wish);
        Some(())
    }

    /// A weapon goes where the stick points, so an attack costs one tick's step.
    fn attack(&mut self, moment: &Moment) -> Option<Input> {
        if moment.now < self.attacks_on || (self.is_dodging && self.human.is_some()) {
            return None;
        }
        let foe = self.foe?;
        let button = moment.weapon_for(foe)?;
        let mut way = direction(moment.hero.place(), foe.place);
        if let Some(human) = &mut self.human {
            let (weapon, _) = Weapon::of::<Blade>(moment.graph, moment.node)?;
            self.attacks_on = moment.now + weapon.ticks_apart() + human.pause();
            way = human.aim(way);
        }
        Some(stick(way / 4.0).with(button))
    }
}

/// For a heading in the world, where one tile is full speed.
fn stick(heading: Vec2) -> Input {
    let tilt = mirror(heading).cap_magnitude(1.0) * f32::from(i8::MAX);
    Input {
        x: tilt.x.round() as i8,
        y: tilt.y.round() as i8,
        ..Input::default()
    }
}
