//! The sliders that a page names, in large type.

use egui::{Align, FontId, Layout, Rect, TextStyle, Ui, UiBuilder};

use super::room::Room;
use crate::app::action::Action;
use crate::app::state::State;
use crate::app::state::sliders::Parameter;
use crate::app::ui::style::colour;
use crate::app::ui::widgets::help::Help;
use crate::app::ui::widgets::parameter::{label_and_colour, parameter_row};
use crate::app::ui::widgets::prose::Prose;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::scene::data::Scene;
use crate::teaching::lesson::Page;
use crate::text::{as_label, shorten, without_markup};

/// In points.
const SIZE: f32 = 22.0;
const AFTER_THE_LABEL: f32 = 8.0;
/// Of a slider's width.
const LABELS_MAX_SHARE: f32 = 0.42;

pub struct PageSlider {
    parameter: Parameter,
    label: String,
    role: ColourRole,
}

pub fn of_page(page: &Page, scene: &Scene) -> Vec<PageSlider> {
    let mut sliders = Vec::new();
    for address in &page.sliders {
        // Its behaviour or group may have been removed.
        let Ok((part, key)) = scene.resolve(address) else { continue };
        let parameter = Parameter { part, key };
        let Some((mut label, role)) = label_and_colour(&parameter, scene) else { continue };
        // Among several groups, a slider says whose it is.
        if let Part::Group(group) | Part::Link(group, _) = part
            && scene.groups_in_play().count() > 1
        {
            label += &format!(" ({})", shorten(&scene.groups[group].name));
        }
        sliders.push(PageSlider { parameter, label, role });
    }
    tell_apart(&mut sliders, scene);
    sliders
}

/// Two that are both called `Radius` go by their addresses.
fn tell_apart(sliders: &mut [PageSlider], scene: &Scene) {
    let labels: Vec<String> = sliders.iter().map(|slider| slider.label.clone()).collect();
    for slider in sliders {
        if labels.iter().filter(|label| **label == slider.label).count() > 1 {
            let Parameter { part, key } = &slider.parameter;
            slider.label = as_label(&format!("{} {key}", shorten(&scene.name_of(*part)).replace('.', " ")));
        }
    }
}

pub fn show(
    ui: &mut Ui,
    room: Room,
    state: &State,
    slider: &PageSlider,
    rect: Rect,
    actions: &mut Vec<Action>,
) {
    let label = Prose::plain(&slider.label, false);
    let lay_out = |size| label.lay_out(ui.ctx(), size, rect.width() * LABELS_MAX_SHARE, rect.height());
    let (size, _) = room.fit(SIZE, rect.height(), |size| lay_out(size).size.y);
    let words = lay_out(size);
    let corner = rect.left_center() - egui::vec2(0.0, words.size.y.min(rect.height()) / 2.0);
    words.paint(&ui.painter_at(rect), corner, colour(ui, ColourRole::MUTED));
    if let Some((spec, _)) = slider.parameter.look_up(state.scene()) {
        let name = rect.with_max_x(rect.min.x + words.size.x);
        let response = ui.interact(name, ui.id().with(&slider.label), egui::Sense::click());
        response.help_on_tap(&without_markup(spec.meaning));
    }

    let rest = rect.with_min_x(rect.min.x + words.size.x + room.points(AFTER_THE_LABEL));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rest).layout(Layout::top_down(Align::Min)));
    for style in [TextStyle::Body, TextStyle::Button] {
        ui.style_mut().text_styles.insert(style, FontId::proportional(room.points(SIZE)));
    }
    ui.spacing_mut().interact_size.y = rect.height();
    parameter_row(&mut ui, state, slider.parameter.clone(), None, slider.role, actions);
}
