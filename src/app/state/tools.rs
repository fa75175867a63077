//! The editing tools, and what the pointer is holding.

use glam::Vec2;

use crate::model::environment::zone;
use crate::params::choice;
use crate::scene::address::Part;
use crate::scene::data::Scene;

choice! {
    pub enum Tool {
        Move = "Move",
        Vehicle = "Vehicle",
        Rock = "Rock",
        Wall = "Wall",
        Path = "Path",
        Flow = "Flow",
        Hill = "Hill",
        Spawn = "Start area",
        Exit = "Exit area",
        Zone = "Zone",
        Source = "Source",
        Erase = "Erase",
        Ruler = "Ruler",
    }
}

impl Tool {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Move => {
                "Drag a vehicle, its velocity's tip, the target, a rock, its rim, a point or an area."
            }
            Self::Vehicle => "Click to add one to the group in the panel. Drag to give it a velocity.",
            Self::Rock => "Click to place a rock, or drag out its size.",
            Self::Wall => "Drag to draw a wall.",
            Self::Path => "Click to add a point: at the end, or on the path between two.",
            Self::Flow => "Drag to paint the flow field.",
            Self::Hill => "Click or drag to raise hills.",
            Self::Spawn => "Drag a box in which the group in the panel starts, but for those placed by hand.",
            Self::Exit => "Drag a box in which the group in the panel leaves, and starts again.",
            Self::Zone => "Drag a box that counts who is inside. Its settings are in the panel.",
            Self::Source => "Drag a box in which the group in the panel gets new vehicles.",
            Self::Erase => "Click a vehicle, rock, wall, tile, path point, hill or area.",
            Self::Ruler => "Drag to measure.",
        }
    }
}

/// Something that is drawn by dragging out a box. The first two are a group's.
#[derive(Clone, Copy, PartialEq)]
pub enum Area {
    Spawn(usize),
    Exit(usize),
    Zone(usize),
    Source(usize),
}

impl Area {
    /// Where its box is kept.
    pub fn part_and_key(self) -> (Part, &'static str) {
        match self {
            Self::Spawn(group) => (Part::Group(group), "spawn"),
            Self::Exit(group) => (Part::Group(group), "exit"),
            Self::Zone(index) => (Part::Zone(index), "area"),
            Self::Source(index) => (Part::Source(index), "area"),
        }
    }

    pub fn shape_in(self, scene: &Scene) -> Option<zone::Area> {
        match self {
            Self::Spawn(group) => scene.groups.get(group)?.spawn.map(zone::Area::Box),
            Self::Exit(group) => scene.groups.get(group)?.exit.map(zone::Area::Box),
            Self::Zone(index) => Some(scene.zones.get(index)?.shape()),
            Self::Source(index) => scene.sources.get(index)?.shape(),
        }
    }
}

/// Something on the stage that a tool can take hold of.
#[derive(Clone, Copy)]
pub enum Pick {
    /// With the velocity that it had when it was picked up.
    Vehicle {
        id: usize,
        velocity: Vec2,
    },
    VelocityTip {
        id: usize,
    },
    Target,
    /// With the offset from the pointer to its position.
    Rock {
        index: usize,
        offset: Vec2,
    },
    RockRim {
        index: usize,
    },
    /// One of the points of a wall or a path.
    Point {
        part: Part,
        index: usize,
    },
    Wall {
        index: usize,
    },
    Hill {
        field: usize,
        index: usize,
    },
    Tile {
        cell: usize,
    },
    /// With the offset from the pointer to its middle.
    Area {
        area: Area,
        offset: Vec2,
    },
    /// With the corner across from it, which stays put.
    AreaCorner {
        area: Area,
        opposite: Vec2,
    },
}

/// What a drag on the stage is doing.
#[derive(Clone, Copy)]
pub enum Drag {
    Moving(Pick),
    Painting {
        last_dab: Vec2,
    },
    RaisingHills {
        last_hill: Vec2,
    },
    Measuring {
        from: Vec2,
    },
    /// With no tool in hand.
    TargetMarker,
    Panning,
}

#[derive(Default)]
pub struct ToolState {
    is_editing: bool,
    tool: Option<Tool>,
    drag: Option<Drag>,
    ruler: Option<[Vec2; 2]>,
    /// In the world, while it is over the stage.
    pointer: Option<Vec2>,
}

impl ToolState {
    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    /// Opening the toolbar takes up the first tool, and closing it drops any.
    pub fn set_editing(&mut self, is_editing: bool) {
        *self = Self { is_editing, tool: is_editing.then_some(Tool::Move), ..Self::default() };
    }

    pub fn tool(&self) -> Option<Tool> {
        self.tool
    }

    pub fn choose(&mut self, tool: Option<Tool>) {
        self.tool = tool;
        self.drag = None;
    }

    pub fn drag(&self) -> Option<Drag> {
        self.drag
    }

    pub fn set_drag(&mut self, drag: Option<Drag>) {
        self.drag = drag;
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    pub fn set_pointer(&mut self, pointer: Option<Vec2>) {
        self.pointer = pointer;
    }

    pub fn ruler(&self) -> Option<[Vec2; 2]> {
        self.ruler
    }

    pub fn set_ruler(&mut self, ruler: Option<[Vec2; 2]>) {
        self.ruler = ruler;
    }
}
