//! The selected vehicle: its forces in brief, or all of its working.

use egui::{RichText, Ui};

use super::{from_left, from_right};
use crate::analysis::breakdown::{Figure, ForceBreakdown, Line};
use crate::app::App;
use crate::app::actions::Action;
use crate::app::painter::region;
use crate::app::style::bold;
use crate::picture::context::Highlight;
use crate::picture::layers::arrows::tip_to_tail;
use crate::picture::primitives::canvas::Canvas;
use crate::picture::primitives::theme::ColourRole;
use crate::scene::address::Part;
use crate::sim::world::World;
use crate::text::{brief, printable};

const ROW: f32 = 18.0;
/// The result's line lights up the result's arrow.
const RESULT: usize = usize::MAX;

impl App {
    pub(super) fn selected_vehicle(&mut self, ui: &mut Ui) {
        let held_back = self.presenting().is_some_and(|lesson| lesson.revealed().is_some());
        let (Some(mut breakdown), false) = (self.engine.frame.main.selected.clone(), held_back) else {
            return;
        };
        let world = self.engine.frame.main.world.clone();
        let chain = &world.scene.groups[breakdown.group].chain;
        breakdown
            .links
            .retain(|(contribution, _)| world.target.held || !chain[contribution.link].behaviour.is_mouse());

        let (room, rows) = (ui.available_height(), (breakdown.links.len() + 1) as f32 * ROW);
        let diagram = (room * 0.42 - rows - 40.0).clamp(0.0, 130.0);
        let diagram = if self.panels.inspector {
            100.0
        } else if diagram < 70.0 {
            0.0
        } else {
            diagram
        };
        let height =
            if self.panels.inspector { room * 0.64 } else { (rows + diagram + 42.0).min(room * 0.45) };
        egui::TopBottomPanel::bottom("vehicle")
            .exact_height(height)
            .frame(self.panel_frame(12, 6))
            .show_inside(ui, |ui| {
                ui.horizontal(|ui| {
                    self.section(ui, &format!("Vehicle {}", breakdown.id));
                    breakdown.neighbours_seen().map(|count| ui.label(self.muted(format!("sees {count}"))));
                    from_right(ui, |ui| {
                        let toggle = self.link(
                            ui,
                            "Inspect",
                            if self.panels.inspector { "in brief ▾" } else { "working ▸" },
                            false,
                        );
                        self.bind(toggle, Action::Inspect);
                    });
                });
                egui::ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().interact_size.y = ROW;
                    let (diagram, painter) =
                        ui.allocate_painter(egui::vec2(ui.available_width(), diagram), egui::Sense::hover());
                    if self.panels.inspector {
                        self.whole_working(ui, &breakdown, &world);
                    } else {
                        self.brief_working(ui, &breakdown, &world);
                    }
                    if diagram.rect.height() > 0.0 {
                        let mut canvas = Canvas::new(region(diagram.rect));
                        tip_to_tail(&mut canvas, &breakdown, &world.scene, self.panels.highlight);
                        self.painter.paint(canvas.shapes, &painter, self.settings.theme);
                    }
                });
            });
    }

    /// Rows that light up a link's arrow while the pointer is on them.
    fn lit(&mut self, ui: &mut Ui, link: usize, add: impl FnOnce(&mut Self, &mut Ui)) {
        let rect = ui.scope(|ui| add(self, ui)).response.rect;
        self.spots.note(format_args!("working {link}"), rect.intersect(ui.clip_rect()));
        if ui.rect_contains_pointer(rect) {
            self.panels.highlight =
                Some(if link == RESULT { Highlight::Result } else { Highlight::Link(link) });
            ui.painter().rect_filled(rect, 4.0, self.colour(ColourRole::ACCENT.faded(0.07)));
        }
    }

    fn brief_working(&mut self, ui: &mut Ui, breakdown: &ForceBreakdown, world: &World) {
        let chain = &world.scene.groups[breakdown.group].chain;
        let links = breakdown.links.iter().map(|(it, _)| {
            (it.link, chain[it.link].label(), ColourRole::of_link(&chain[it.link]), it.applied)
        });
        for (link, label, ink, force) in
            links.chain([(RESULT, "result".into(), ColourRole::RESULT, breakdown.force)])
        {
            self.lit(ui, link, |app, ui| {
                ui.horizontal(|ui| {
                    app.swatch(ui, ink);
                    let whole = |number: f32| {
                        brief(if number.abs() < 1e7 && force.length() >= 10.0 {
                            number.round()
                        } else {
                            number
                        })
                    };
                    let figures = format!(
                        "({:>4}, {:>4}) {:>4}",
                        whole(force.x),
                        whole(force.y),
                        whole(force.length())
                    );
                    let label = if link == RESULT {
                        bold(label, 13.0)
                    } else {
                        RichText::new(printable(&label)).size(13.0)
                    };
                    from_right(ui, |ui| {
                        ui.monospace(figures);
                        from_left(ui, |ui| drop(ui.add(egui::Label::new(label).truncate())));
                    });
                });
            });
        }
    }

    fn whole_working(&mut self, ui: &mut Ui, breakdown: &ForceBreakdown, world: &World) {
        for (index, (contribution, _)) in breakdown.links.iter().enumerate() {
            let link = &world.scene.groups[breakdown.group].chain[contribution.link];
            self.lit(ui, contribution.link, |app, ui| {
                ui.horizontal(|ui| {
                    app.swatch(ui, ColourRole::of_link(link));
                    from_right(ui, |ui| {
                        if app.link(ui, format_args!("source {}", link.name()), "source", false).clicked()
                            && !app.open_script(Part::Link(breakdown.group, contribution.link))
                        {
                            app.panels.source = Some((link.behaviour.kind(), link.behaviour.source()));
                        }
                        from_left(ui, |ui| {
                            drop(ui.add(egui::Label::new(bold(printable(&link.label()), 14.0)).truncate()))
                        });
                    });
                });
                breakdown.lines_of(index, world).into_iter().for_each(|line| app.working_line(ui, line));
            });
            ui.add_space(8.0);
        }
        self.lit(ui, RESULT, |app, ui| {
            ui.horizontal(|ui| {
                app.swatch(ui, ColourRole::RESULT);
                ui.label(bold("result", 14.0));
            });
            breakdown.closing_lines(world).into_iter().for_each(|line| app.working_line(ui, line));
        });
    }

    /// The columns are fixed, so that lines do not jump as their numbers change.
    fn working_line(&self, ui: &mut Ui, Line { label, figure }: Line) {
        let width = ui.available_width() - if figure == Figure::None { 0.0 } else { 112.0 };
        let text = ui.painter().layout(
            printable(&label),
            egui::FontId::proportional(13.0),
            self.colour(ColourRole::MUTED),
            width,
        );
        let (rect, _) = ui
            .allocate_exact_size(egui::vec2(ui.available_width(), text.size().y + 2.0), egui::Sense::hover());
        ui.painter().galley(rect.min, text, self.colour(ColourRole::MUTED));
        let (corner, font) = (rect.right_bottom() - egui::vec2(4.0, 2.0), egui::FontId::monospace(13.0));
        ui.painter().text(corner, egui::Align2::RIGHT_BOTTOM, figure, font, self.colour(ColourRole::TEXT));
    }
}
