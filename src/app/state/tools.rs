//! The editing tools, and what the pointer is holding.

use glam::Vec2;

use crate::params::choice;
use crate::scene::address::Part;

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
            Self::Vehicle => "Click to add one to the group in the panel. Drag to give it a velocity.",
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
}

impl ToolState {
    pub fn is_editing(&self) -> bool {
        self.is_editing
    }

    /// Opening the toolbar takes up the first tool, and closing it drops any.
    pub fn set_editing(&mut self, is_editing: bool) {
        *self = Self { is_editing, tool: is_editing.then_some(Tool::Move), drag: None, ruler: None };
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

    pub fn ruler(&self) -> Option<[Vec2; 2]> {
        self.ruler
    }

    pub fn set_ruler(&mut self, ruler: Option<[Vec2; 2]>) {
        self.ruler = ruler;
    }
}
