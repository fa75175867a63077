//! Fonts, colours and scale for the panels.

use std::sync::{Arc, LazyLock};

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Id, RichText, Stroke, TextStyle, Ui,
};

use super::screen;
use crate::picture::primitives::theme::{ColourRole, Theme};
use crate::picture::primitives::{font, shape};

pub static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));
/// In points.
pub const BODY_SIZE: f32 = 14.5;
pub const SMALL_SIZE: f32 = 13.0;
/// No text is shrunk below this on a screen that is held in the hand.
pub const LEAST_SIZE: f32 = 12.0;

/// In points, the longer side first. Larger text makes a window's layout no smaller than this.
const SMALLEST_LAYOUT: glam::Vec2 = glam::Vec2::new(720.0, 480.0);
/// Nor, where the screen is smaller than that to begin with, than this.
const SMALLEST_PHONE: glam::Vec2 = glam::Vec2::new(480.0, 320.0);
/// The scale goes in this many steps to one, since each new scale draws every letter again.
const SCALE_STEPS: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
struct Look {
    theme: Theme,
    is_for_fingers: bool,
}

/// Fonts take effect in the frame after they are set.
pub fn has_fonts(ctx: &Context) -> bool {
    applied_look(ctx).is_some()
}

pub fn apply_style(ctx: &Context, theme: Theme) {
    if !has_fonts(ctx) {
        ctx.set_fonts(fonts());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
    }
    let look = Look { theme, is_for_fingers: screen::is_for_fingers(ctx) };
    if applied_look(ctx) != Some(look) {
        ctx.set_theme(if theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light });
        ctx.set_style(style(look));
        // Kept with egui's own style, so that a widget can find its colours without being handed the state.
        ctx.data_mut(|data| data.insert_temp(Id::NULL, look));
    }
}

fn applied_look(ctx: &Context) -> Option<Look> {
    ctx.data(|data| data.get_temp(Id::NULL))
}

pub fn theme(ctx: &Context) -> Theme {
    applied_look(ctx).expect("the style is applied before anything is drawn").theme
}

pub fn colour(ui: &Ui, role: ColourRole) -> Color32 {
    colour_in(theme(ui.ctx()), role)
}

pub fn colour_in(theme: Theme, role: ColourRole) -> Color32 {
    let [red, green, blue, opacity] = theme.colour(role);
    // Multiplied as they stand, which is how the window blends and how SVG does.
    Color32::from_rgb(red, green, blue).gamma_multiply_u8(opacity)
}

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(FontId::new(size, BOLD.clone()))
}

pub fn muted(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL_SIZE).color(colour(ui, ColourRole::MUTED))
}

pub fn warning(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).color(colour(ui, ColourRole::WARNING))
}

/// A panel's background, with these margins.
pub fn panel_frame(ctx: &Context, x: i8, y: i8) -> egui::Frame {
    egui::Frame::NONE
        .fill(colour_in(theme(ctx), ColourRole::CARD))
        .inner_margin(egui::Margin::symmetric(x, y))
}

/// Larger on a larger or denser screen, but never so large that the panels would not fit. A small screen
/// keeps its scale, and gets a layout of its own.
pub fn pixels_a_point(window_pixels: glam::Vec2, dpi_scale: f32, text_size: f32) -> f32 {
    let wanted = shape::pixels_a_point(window_pixels).max(dpi_scale) * text_size;
    let sides = glam::Vec2::new(window_pixels.max_element(), window_pixels.min_element());
    let is_small = (sides / SMALLEST_LAYOUT).min_element() < dpi_scale;
    let largest_that_fits = (sides / if is_small { SMALLEST_PHONE } else { SMALLEST_LAYOUT }).min_element();
    let scale = wanted.min(largest_that_fits).max(0.5);
    // A hair is added, or 1.1 would round down to 1.05.
    (scale * SCALE_STEPS + 0.01).floor() / SCALE_STEPS
}

fn fonts() -> FontDefinitions {
    let faces = [
        ("sans", font::font(false), FontFamily::Proportional),
        ("bold", font::font(true), BOLD.clone()),
        ("mono", dejavu::sans_mono::regular(), FontFamily::Monospace),
    ];
    let mut fonts = FontDefinitions::empty();
    for (name, bytes, family) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name.into(), "sans".into()]);
    }
    fonts
}

fn style(Look { theme, is_for_fingers }: Look) -> egui::Style {
    let mut style = egui::Style { visuals: visuals(theme), animation_time: 0.0, ..egui::Style::default() };
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(SMALL_SIZE)),
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(BODY_SIZE)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(SMALL_SIZE)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = egui::vec2(6.0, 3.0);
    style.spacing.button_padding = egui::vec2(7.0, 3.0);
    // Its bar is always in sight, and takes no room.
    style.spacing.scroll = egui::style::ScrollStyle {
        floating_width: 4.0,
        floating_allocated_width: 0.0,
        foreground_color: true,
        active_handle_opacity: 0.35,
        dormant_handle_opacity: 0.35,
        ..egui::style::ScrollStyle::thin()
    };
    style.spacing.menu_spacing = 4.0;
    if is_for_fingers {
        style.spacing.interact_size.y = screen::ROW_HEIGHT_FOR_FINGERS;
        style.spacing.button_padding.x = 10.0;
    }
    style
}

fn visuals(theme: Theme) -> egui::Visuals {
    let colour = |role| colour_in(theme, role);
    let mut visuals = if theme == Theme::Dark { egui::Visuals::dark() } else { egui::Visuals::light() };
    // A window at rest draws no frames, and could stop with the cursor off.
    visuals.text_cursor.blink = false;
    visuals.panel_fill = colour(ColourRole::CARD);
    visuals.window_fill = colour(ColourRole::CARD);
    visuals.extreme_bg_color = colour(ColourRole::PAPER);
    visuals.selection.bg_fill = colour(ColourRole::ACCENT.faded(0.22));
    visuals.selection.stroke = Stroke::new(1.0, colour(ColourRole::ACCENT));

    let egui::style::Widgets { noninteractive, inactive, hovered, active, open } = &mut visuals.widgets;
    noninteractive.bg_stroke.color = colour(ColourRole::RULE);
    inactive.weak_bg_fill = colour(ColourRole::RULE.faded(0.45));
    inactive.bg_fill = colour(ColourRole::RULE);
    for widget in [noninteractive, inactive, hovered, active, open] {
        widget.fg_stroke.color = colour(ColourRole::TEXT);
        widget.corner_radius = 6.into();
        widget.expansion = 0.0;
    }
    visuals
}
