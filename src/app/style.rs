//! Fonts, colours and scale for the panels.

use std::sync::{Arc, LazyLock};

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke, TextStyle};

use super::App;
use crate::picture::primitives::font;
use crate::picture::primitives::theme::{ColourRole, Theme};

pub static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

/// The smallest window, in points, that the panels are laid out for.
const SMALLEST: glam::Vec2 = glam::Vec2::new(720.0, 480.0);

pub fn colour(theme: Theme, ink: ColourRole) -> Color32 {
    let [red, green, blue, opacity] = theme.colour(ink);
    // Multiplied as they stand, which is how the window blends and how SVG does.
    Color32::from_rgb(red, green, blue).gamma_multiply_u8(opacity)
}

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(FontId::new(size, BOLD.clone()))
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let faces =
        [("sans", font::font(false)), ("bold", font::font(true)), ("mono", dejavu::sans_mono::regular())];
    for ((name, bytes), family) in
        faces.into_iter().zip([FontFamily::Proportional, BOLD.clone(), FontFamily::Monospace])
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name.into(), "sans".into()]);
    }
    fonts
}

fn style(theme: Theme) -> egui::Style {
    let ink = |ink| colour(theme, ink);
    let visuals = if theme == Theme::Dark { egui::Visuals::dark() } else { egui::Visuals::light() };
    let mut style = egui::Style { visuals, animation_time: 0.0, ..egui::Style::default() };
    for (kind, size) in [
        (TextStyle::Small, 13.0),
        (TextStyle::Body, 14.5),
        (TextStyle::Button, 14.5),
        (TextStyle::Heading, 17.0),
    ] {
        style.text_styles.insert(kind, FontId::proportional(size));
    }
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = egui::vec2(6.0, 3.0);
    style.spacing.button_padding = egui::vec2(7.0, 3.0);
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.spacing.menu_spacing = 4.0;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (ink(ColourRole::CARD), ink(ColourRole::CARD), ink(ColourRole::PAPER));
    visuals.selection = egui::style::Selection {
        bg_fill: ink(ColourRole::ACCENT.faded(0.22)),
        stroke: Stroke::new(1.0, ink(ColourRole::ACCENT)),
    };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = ink(ColourRole::RULE);
    (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) =
        (ink(ColourRole::RULE.faded(0.45)), ink(ColourRole::RULE));
    for state in [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ] {
        (state.fg_stroke.color, state.corner_radius, state.expansion) =
            (ink(ColourRole::TEXT), 6.into(), 0.0);
    }
    style
}

impl App {
    pub(super) fn colour(&self, ink: ColourRole) -> Color32 {
        colour(self.settings.theme, ink)
    }

    pub(super) fn muted(&self, text: impl Into<String>) -> RichText {
        RichText::new(text).size(13.0).color(self.colour(ColourRole::MUTED))
    }

    /// Sets the fonts, theme and scale. Gives whether anything can be drawn in this frame.
    pub(super) fn dress(&mut self, ctx: &egui::Context) -> bool {
        let worn = self.panels.worn.replace(self.settings.theme);
        if worn != self.panels.worn {
            ctx.set_theme(if self.settings.theme == Theme::Dark {
                egui::Theme::Dark
            } else {
                egui::Theme::Light
            });
            ctx.set_style(style(self.settings.theme));
        }
        if worn.is_none() {
            // Fonts take effect in the next frame.
            ctx.set_fonts(fonts());
            ctx.options_mut(|options| options.zoom_with_keyboard = false);
        }
        ctx.screen_rect().size().min_elem() >= 120.0 && worn.is_some()
    }

    /// Larger on a larger or denser screen, but never so large that the panels would not fit.
    pub(super) fn pixels_a_point(&self, pixels: glam::Vec2, dpi: f32) -> f32 {
        let wanted =
            crate::picture::primitives::shape::pixels_a_point(pixels).max(dpi) * self.settings.text_size;
        // In steps, since each new scale draws every letter again.
        (wanted.min((pixels / SMALLEST).min_element()).max(0.5) * 20.0 + 0.01).floor() / 20.0
    }
}
