//! The shape of the screen, which decides where the panels go, and whether a finger is working it.

use egui::{Context, Event, Id, Pos2, Vec2, vec2};

/// In points: just under the layout at the largest text. A smaller screen is a phone's, or a frame in a page.
const SMALLEST_DESKTOP: Vec2 = vec2(715.0, 475.0);
/// A wider screen has room for a panel at its side, however tall it is.
const WIDEST_UPRIGHT: f32 = 900.0;
/// A narrower one never has.
const NARROWEST_WITH_A_SIDE: f32 = 600.0;
const SMALLEST_TABLET: Vec2 = vec2(640.0, 860.0);
/// A lower screen cannot spare bars above and below the stage.
const LOWEST_WITH_BARS: f32 = 400.0;
/// A lower one cannot have the sliders above a diagram that is large enough to read.
const LOWEST_WITHOUT_TABS: f32 = 560.0;
const LOWEST_WITHOUT_TABS_FOR_FINGERS: f32 = 720.0;
/// The height of a row of controls, in points.
const ROW_HEIGHT: f32 = 20.0;
pub const ROW_HEIGHT_FOR_FINGERS: f32 = 34.0;
/// A finger moves once before it presses. A mouse moves many times.
const MOVES_OF_A_MOUSE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The panel is at the side, with the sliders above the forces.
    Wide,
    /// The panel is at the side, and has tabs.
    Low,
    /// A phone on its side. The bars are in the panel too, and the stage has the whole height.
    Sideways,
    /// A phone. The panel is below the stage, and has tabs.
    Upright,
    /// The panel is below the stage, with the sliders beside the forces.
    Tablet,
}

impl Form {
    pub fn of(ctx: &Context) -> Self {
        let size = ctx.screen_rect().size();
        let has_high_rows = size.x < SMALLEST_DESKTOP.x || is_touchscreen(ctx);
        let lowest_without_tabs =
            if has_high_rows { LOWEST_WITHOUT_TABS_FOR_FINGERS } else { LOWEST_WITHOUT_TABS };
        let is_upright = size.x < size.y && size.x < WIDEST_UPRIGHT;
        if is_upright && size.x >= SMALLEST_TABLET.x && size.y >= SMALLEST_TABLET.y {
            Self::Tablet
        } else if is_upright || (size.x < NARROWEST_WITH_A_SIDE && size.y >= LOWEST_WITH_BARS) {
            Self::Upright
        } else if size.y < LOWEST_WITH_BARS {
            Self::Sideways
        } else if size.y < lowest_without_tabs {
            Self::Low
        } else {
            Self::Wide
        }
    }

    pub fn has_tabs(self) -> bool {
        matches!(self, Self::Low | Self::Sideways | Self::Upright)
    }

    pub fn is_phone(self) -> bool {
        matches!(self, Self::Sideways | Self::Upright)
    }

    pub fn has_panel_below(self) -> bool {
        matches!(self, Self::Upright | Self::Tablet)
    }
}

/// Whether controls are large enough for a finger. It goes by the screen, so that none moves at the first tap.
pub fn is_for_fingers(ctx: &Context) -> bool {
    let size = ctx.screen_rect().size();
    let is_small = size.x < SMALLEST_DESKTOP.x || size.y < SMALLEST_DESKTOP.y;
    is_small || is_touchscreen(ctx) || Form::of(ctx).has_panel_below()
}

#[derive(Clone, Copy)]
struct Touchscreen;

/// For a platform that knows a finger to be the main pointer, however large the screen is.
#[cfg(any(test, target_arch = "wasm32"))]
pub fn note_touchscreen(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Touchscreen));
}

fn is_touchscreen(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<Touchscreen>(Id::NULL).is_some())
}

pub fn row_height(ctx: &Context) -> f32 {
    if is_for_fingers(ctx) { ROW_HEIGHT_FOR_FINGERS } else { ROW_HEIGHT }
}

#[derive(Clone, Copy, Default)]
struct PointerHabits {
    /// Unknown until the pointer has been used.
    is_finger: Option<bool>,
    /// With no button down, since the last release.
    moves: u32,
    has_just_released: bool,
}

/// A finger arrives as a mouse does, but leaves the window as soon as it lets go.
pub fn watch_pointer(ctx: &Context) {
    let mut habits: PointerHabits = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    ctx.input(|input| {
        let is_inside = |place: Pos2| input.screen_rect.contains(place);
        for event in &input.events {
            match event {
                Event::PointerButton { pressed, pos, .. } => {
                    habits.has_just_released = !pressed && is_inside(*pos);
                    habits.moves = 0;
                }
                // The bridge to egui can only move the pointer out of the window.
                Event::PointerMoved(place) if habits.has_just_released && !is_inside(*place) => {
                    habits.is_finger = Some(true);
                }
                Event::PointerMoved(_) if !input.pointer.any_down() => {
                    habits.has_just_released = false;
                    habits.moves = habits.moves.saturating_add(1);
                }
                // The middle of a pinch moves as a mouse does.
                Event::Touch { .. } => habits.moves = 0,
                Event::PointerGone if habits.has_just_released => habits.is_finger = Some(true),
                _ => {}
            }
        }
    });
    if habits.moves >= MOVES_OF_A_MOUSE {
        habits.is_finger = Some(false);
    }
    ctx.data_mut(|data| data.insert_temp(Id::NULL, habits));
}

/// Whether the user seems to have a finger, and so no keys and no hovering.
pub fn is_touch(ctx: &Context) -> bool {
    let habits: PointerHabits = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    habits.is_finger.unwrap_or_else(|| is_for_fingers(ctx))
}

/// One of two ways to say a thing.
pub fn wording<'a>(ctx: &Context, for_keys: &'a str, for_touch: &'a str) -> &'a str {
    if is_touch(ctx) { for_touch } else { for_keys }
}
