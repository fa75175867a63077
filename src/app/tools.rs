//! Hands on the world: each tool turns clicks and drags on the stage into changes.

use glam::Vec2;

use super::App;
use super::grip::Spot;
use super::stage::{Drag, GRAB};
use crate::math::vector::{limit, nearest_on_segment, segments};
use crate::model::environment::field::Pattern;
use crate::params::{Choice, ParamType, choice};
use crate::picture::primitives::camera::Projection;
use crate::picture::primitives::canvas::Canvas;
use crate::scene::address::Part;
use crate::scene::change::Change;
use crate::scene::target::Motion;

/// Handles are grabbed within this many points.
const HANDLE: f32 = 12.0;
const HILL_RADIUS: f32 = 70.0;

choice! {
    pub enum Tool {
        Move = "Move",
        Vehicle = "Vehicle",
        Rock = "Rock",
        Wall = "Wall",
        Path = "Path",
        Flow = "Flow",
        Hill = "Hill",
        Erase = "Erase",
        Ruler = "Ruler",
    }
}

impl Tool {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Move => "Drag a vehicle, its velocity's tip, the target, a rock, its rim, or a point.",
            Self::Vehicle => "Click to add one to the group on the right. Drag to give it a velocity.",
            Self::Rock => "Click to place a rock, or drag out its size.",
            Self::Wall => "Drag to draw a wall.",
            Self::Path => "Click to add a point: at the end, or on the path between two.",
            Self::Flow => "Drag to paint the flow field.",
            Self::Hill => "Click or drag to raise hills.",
            Self::Erase => "Click a vehicle, rock, wall, path point or hill.",
            Self::Ruler => "Drag to measure.",
        }
    }
}

/// What is under the pointer, or in the hand.
#[derive(Clone, Copy)]
enum Thing {
    /// By id, with the velocity that it had when it was picked up.
    Vehicle(usize, Vec2),
    Velocity(usize),
    Target,
    /// With the offset from the pointer to its position.
    Rock(usize, Vec2),
    Rim(usize),
    /// One of the points of a wall or a path.
    Point(Part, usize),
    Wall(usize),
    Hill(usize, usize),
    /// Where the last dab of paint went.
    Brush(Vec2),
    Ruler(Vec2),
}

#[derive(Default)]
pub struct Hand {
    pub tool: Option<Tool>,
    pub drag: Option<Drag>,
    held: Option<Thing>,
    ruler: Option<[Vec2; 2]>,
    toolbar_open: bool,
}

impl Hand {
    /// Opening the toolbar takes up the first tool, and closing it drops any.
    pub fn follow_toolbar(&mut self, open: bool) {
        if std::mem::replace(&mut self.toolbar_open, open) != open || !open {
            (self.tool, self.ruler) = (open.then_some(Tool::Move), None);
        }
    }

    pub fn put_down(&mut self) {
        *self = Self::default();
    }
}

impl App {
    pub(super) fn use_tool(
        &mut self,
        click: Option<Spot>,
        start: Option<Spot>,
        drag: Option<Spot>,
        projection: Projection,
    ) {
        if let (Some(tool), Some(spot)) = (self.hand.tool, click.or(start)) {
            // Whole pixels make for a readable file.
            self.hand.held = self.press(tool, spot.world.round(), click.is_some(), projection);
        }
        match (self.hand.held, drag) {
            (Some(thing), Some(to)) => self.drag_thing(thing, to.world.round(), projection),
            _ => self.hand.held = None,
        }
    }

    /// Does what a press does, and gives what a drag would then hold.
    fn press(&mut self, tool: Tool, at: Vec2, click: bool, projection: Projection) -> Option<Thing> {
        let scene = self.scene.clone();
        match tool {
            Tool::Move => self.thing_at(at, projection).inspect(|thing| {
                if let Thing::Vehicle(id, _) = *thing {
                    self.select(id);
                }
            }),
            Tool::Vehicle => {
                let group = self.group();
                let id = scene.first_id(group) + scene.groups[group].vehicles.len();
                self.change(Change::AddVehicle { group, position: scene.bounds().confine(at, 0.0) });
                self.select(id);
                Some(Thing::Velocity(id))
            }
            Tool::Rock => {
                self.change(Change::add(
                    Part::Obstacle(scene.obstacles.len()),
                    [("position", at.to_value())],
                ));
                Some(Thing::Rim(scene.obstacles.len()))
            }
            Tool::Wall if click => None,
            Tool::Wall => {
                self.change(Change::add(
                    Part::Wall(scene.walls.len()),
                    [("points", vec![at, at].to_value())],
                ));
                Some(Thing::Point(Part::Wall(scene.walls.len()), 1))
            }
            Tool::Path => self.add_path_point(at),
            Tool::Flow => Some(Thing::Brush(at)),
            Tool::Hill => {
                self.raise_hill(at);
                Some(Thing::Brush(at))
            }
            Tool::Erase => {
                self.erase(self.thing_at(at, projection)?);
                None
            }
            Tool::Ruler => {
                self.hand.ruler = None;
                Some(Thing::Ruler(at))
            }
        }
    }

    fn points_of(&self, part: Part) -> Vec<Vec2> {
        self.scene
            .part(part)
            .and_then(|params| Vec::from_value(&params.get("points")?).ok())
            .unwrap_or_default()
    }

    fn handles(&self) -> impl Iterator<Item = (Thing, Vec2)> {
        let walls =
            self.scene.walls.iter().enumerate().map(|(index, wall)| (Part::Wall(index), &wall.points));
        let paths =
            self.scene.paths.iter().enumerate().map(|(index, path)| (Part::Path(index), &path.points));
        let points = walls.chain(paths).flat_map(|(part, points)| {
            points.iter().enumerate().map(move |(index, &at)| (Thing::Point(part, index), at))
        });
        let round = self.scene.obstacles.iter().enumerate().filter(|(_, rock)| rock.points.is_empty());
        points.chain(round.map(|(index, rock)| (Thing::Rim(index), rock.position + Vec2::X * rock.radius)))
    }

    /// World pixels to a unit of velocity, as its arrow is drawn.
    fn velocity_scale(&self, projection: Projection) -> f32 {
        self.request().scales().velocity / projection.scale
    }

    fn velocity_tip(&self, projection: Projection) -> Option<(usize, Vec2)> {
        let breakdown = self.engine.frame.main.selected.as_ref()?;
        // At rest the handle sits just ahead of the nose, where it can be told from the body.
        let way = breakdown.body.velocity * self.velocity_scale(projection);
        let way = if way.length() * projection.scale < GRAB {
            breakdown.body.heading * GRAB / projection.scale
        } else {
            way
        };
        Some((breakdown.id, breakdown.body.position + way))
    }

    fn thing_at(&self, at: Vec2, projection: Projection) -> Option<Thing> {
        let (world, scene, near) = (&self.engine.frame.main.world, &self.scene, HANDLE / projection.scale);
        let moving = self.hand.tool == Some(Tool::Move);
        let tip = self
            .velocity_tip(projection)
            .filter(|(_, tip)| moving && tip.distance(at) <= near)
            .map(|(id, _)| Thing::Velocity(id));
        let handle = || self.handles().find(|(_, place)| place.distance(at) <= near).map(|(thing, _)| thing);
        let vehicle = || {
            self.vehicle_near(at, GRAB / projection.scale)
                .and_then(|id| Some(Thing::Vehicle(id, world.body(id)?.velocity)))
        };
        let target =
            || (moving && world.target.body.position.distance(at) <= 1.5 * near).then_some(Thing::Target);
        let rock = || {
            let index = scene.obstacles.iter().rposition(|rock| rock.contains(at))?;
            Some(Thing::Rock(index, scene.obstacles[index].position - at))
        };
        let touches = |(a, b)| nearest_on_segment(at, a, b).distance(at) <= near;
        let wall = || {
            scene
                .walls
                .iter()
                .position(|wall| segments(&wall.points, wall.closed).any(touches))
                .map(Thing::Wall)
        };
        let hill = || {
            let under = |&[x, y, radius]: &[f32; 3]| Vec2::new(x, y).distance(at) <= radius;
            (0..scene.fields.len())
                .find_map(|field| Some(Thing::Hill(field, self.hills(field).iter().rposition(under)?)))
        };
        tip.or_else(handle).or_else(vehicle).or_else(target).or_else(rock).or_else(wall).or_else(hill)
    }

    fn drag_thing(&mut self, thing: Thing, to: Vec2, projection: Projection) {
        let scene = self.scene.clone();
        match thing {
            Thing::Vehicle(id, _) | Thing::Velocity(id) => {
                let (Some((group, place)), Some(body)) =
                    (scene.find(id), self.engine.frame.main.world.body(id))
                else {
                    return;
                };
                let (position, velocity) = match thing {
                    Thing::Vehicle(_, velocity) => (to, velocity),
                    _ if !self.engine.is_caught_up() => return,
                    _ => (
                        body.position,
                        limit(
                            (to - body.position) / self.velocity_scale(projection),
                            scene.groups[group].max_speed,
                        )
                        .round(),
                    ),
                };
                if (position, velocity) != (body.position, body.velocity) {
                    self.change(Change::PlaceVehicle {
                        group,
                        place,
                        position: scene.bounds().confine(position, 0.0),
                        velocity,
                    });
                }
            }
            // A still target is part of the scene being built, and is saved with it.
            Thing::Target if scene.target.motion == Motion::Still => {
                self.set(Part::Target, "position", (to * scene.world.size / scene.bounds().size).to_value());
                if self.engine.frame.main.world.target.held {
                    self.drag_target(to);
                }
            }
            Thing::Target => self.drag_target(to),
            Thing::Rock(index, offset) => {
                self.set(Part::Obstacle(index), "position", (to + offset).to_value())
            }
            Thing::Rim(index) => {
                let radius = scene.obstacles.get(index).map_or(0.0, |rock| rock.position.distance(to));
                self.set(Part::Obstacle(index), "radius", radius.round().clamp(3.0, 100_000.0).to_value());
            }
            Thing::Point(part, index) => {
                let mut points = self.points_of(part);
                points.get_mut(index).into_iter().for_each(|point| *point = to);
                self.set(part, "points", points.to_value());
            }
            Thing::Hill(field, index) => {
                let mut hills = self.hills(field);
                hills.get_mut(index).into_iter().for_each(|hill| *hill = [to.x, to.y, hill[2]]);
                self.set(Part::Field(field), "hills", hills.to_value());
            }
            Thing::Brush(last) => self.paint(last, to),
            Thing::Ruler(from) => self.hand.ruler = Some([from, to]),
            Thing::Wall(_) => {}
        }
    }

    fn erase(&mut self, thing: Thing) {
        match thing {
            Thing::Vehicle(id, _) => self
                .scene
                .find(id)
                .into_iter()
                .for_each(|(group, place)| self.change(Change::RemoveVehicle { group, place })),
            Thing::Rock(index, _) | Thing::Rim(index) => self.change(Change::Remove(Part::Obstacle(index))),
            Thing::Wall(index) => self.change(Change::Remove(Part::Wall(index))),
            Thing::Point(part, index) => {
                let mut points = self.points_of(part);
                points.remove(index);
                let least = if matches!(part, Part::Wall(_)) { 2 } else { 1 };
                self.change(if points.len() < least {
                    Change::Remove(part)
                } else {
                    Change::set(part, "points", &points)
                });
            }
            Thing::Hill(field, index) => {
                let mut hills = self.hills(field);
                hills.remove(index);
                self.set(Part::Field(field), "hills", hills.to_value());
            }
            _ => {}
        }
    }

    fn add_path_point(&mut self, at: Vec2) -> Option<Thing> {
        let scene = self.scene.clone();
        if scene.paths.is_empty() {
            self.change(Change::add(Part::Path(0), [("points", vec![at].to_value())]));
            return Some(Thing::Point(Part::Path(0), 0));
        }
        let legs = scene.paths.iter().enumerate().flat_map(|(index, path)| {
            segments(&path.points, path.closed)
                .enumerate()
                .map(move |(leg, (a, b))| (nearest_on_segment(at, a, b).distance(at), index, leg))
        });
        let (distance, index, leg) = legs.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (path, mut points) = (&scene.paths[index], scene.paths[index].points.clone());
        let place = if path.closed || distance <= path.radius { leg + 1 } else { points.len() };
        points.insert(place, at);
        self.set(Part::Path(index), "points", points.to_value());
        Some(Thing::Point(Part::Path(index), place))
    }

    /// As the field has them now, which for one that makes up its own is not in the scene.
    fn hills(&self, field: usize) -> Vec<[f32; 3]> {
        let made_up = self
            .engine
            .frame
            .main
            .world
            .environment
            .flows
            .get(field)
            .into_iter()
            .flat_map(|flow| &flow.hills);
        let listed =
            self.scene.fields.get(field).map(|field| field.hills.clone()).filter(|hills| !hills.is_empty());
        listed.unwrap_or_else(|| {
            made_up.map(|hill| [hill.centre.x, hill.centre.y, hill.radius].map(f32::round)).collect()
        })
    }

    /// The first field, which is made if there is none.
    fn field_to_paint(&mut self, kind: Pattern) -> Option<crate::model::environment::field::Field> {
        if self.scene.fields.is_empty() {
            self.change(Change::add(Part::Field(0), [("kind", kind.to_value())]));
        }
        self.scene.fields.first().cloned()
    }

    fn raise_hill(&mut self, at: Vec2) {
        let Some(field) = self.field_to_paint(Pattern::Terrain) else { return };
        let hills = [self.hills(0), vec![[at.x, at.y, HILL_RADIUS]]].concat();
        self.set(Part::Field(0), "hills", hills.to_value());
        if !matches!(field.kind, Pattern::Hills | Pattern::Terrain) {
            self.set(Part::Field(0), "kind", Pattern::Hills.word().to_owned().to_value());
        }
    }

    fn paint(&mut self, last: Vec2, to: Vec2) {
        if self.hand.tool == Some(Tool::Hill) {
            if last.distance(to) >= HILL_RADIUS {
                self.raise_hill(to);
                self.hand.held = Some(Thing::Brush(to));
            }
        } else if let Some(field) = self.field_to_paint(Pattern::Uniform) {
            // A fast hand moves many cells in a frame, and should leave no gaps.
            let dabs = (last.distance(to) / (field.cell * 0.6)).min(50.0) as u32;
            for at in (1..=dabs).map(|dab| last.lerp(to, dab as f32 / dabs as f32).round()) {
                let item = [at.x, at.y, to.x - last.x, to.y - last.y].to_value();
                self.change(Change::Append { part: Part::Field(0), key: "painted".into(), item });
                self.hand.held = Some(Thing::Brush(to));
            }
        }
    }

    pub(super) fn draw_hand(&self, canvas: &mut Canvas, projection: Projection) {
        if matches!(self.hand.tool, Some(Tool::Move | Tool::Path | Tool::Erase)) {
            let tip = self
                .velocity_tip(projection)
                .filter(|_| self.hand.tool == Some(Tool::Move))
                .map(|(_, tip)| tip);
            self.handles()
                .map(|(_, at)| at)
                .take(2000)
                .chain(tip)
                .for_each(|at| canvas.handle(projection.to_picture(at)));
        }
        if let Some([from, to]) = self.hand.ruler {
            canvas.ruler(projection.to_picture(from), projection.to_picture(to), from.distance(to));
        }
    }
}
