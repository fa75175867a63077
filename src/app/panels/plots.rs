//! The small plot in the bottom bar, and the large one that it opens.

use egui::{Align2, FontId, Sense, Stroke, Ui, vec2};
use egui_plot::{AxisHints, HLine, Legend, Line, LineStyle, Plot, VLine};

use super::from_right;
use crate::analysis::theory;
use crate::app::App;
use crate::app::actions::Action;
use crate::history::series::MAX_SEARCHED;
use crate::params::{ParamType, Params};
use crate::picture::primitives::theme::ColourRole;
use crate::text::{brief, thousands};

impl App {
    /// The watched measure at the present moment, with its unit.
    fn reading(&self) -> String {
        let (now, curve) = (self.engine.frame.main.world.time, &self.engine.frame.curves[0]);
        let spacing = curve.windows(2).next().map_or(0.0, |pair| pair[1][0] - pair[0][0]);
        let latest = curve
            .iter()
            .rfind(|[time, _]| *time <= now + 1e-6)
            .filter(|[time, _]| now - time <= spacing + 0.6);
        latest
            .map_or("–".into(), |[_, value]| format!("{} {}", brief(*value as f32), self.view.plot.unit()))
    }

    pub(super) fn small_plot(&mut self, ui: &mut Ui, width: f32) {
        let (response, painter) = ui.allocate_painter(vec2(width, 42.0), Sense::click());
        let rect = response.rect;
        self.spots.note("Plot", rect);
        painter.text(
            rect.left_top(),
            Align2::LEFT_TOP,
            self.view.plot.label(),
            FontId::proportional(13.0),
            self.colour(ColourRole::MUTED),
        );
        painter.text(
            rect.left_bottom(),
            Align2::LEFT_BOTTOM,
            self.reading(),
            FontId::proportional(17.0),
            self.colour(ColourRole::TEXT),
        );

        let (area, curves) = (rect.with_min_x(rect.min.x + 104.0).shrink(3.0), &self.engine.frame.curves);
        let span = |axis: usize| {
            curves
                .iter()
                .flatten()
                .fold([f64::MAX, 1e-6], |[low, high], it| [low.min(it[axis]), high.max(it[axis])])
        };
        let ([first, last], [_, top]) = (span(0), span(1));
        let place = |[time, value]: &[f64; 2]| {
            area.lerp_inside(vec2(
                ((time - first) / (last - first).max(5.0)) as f32,
                1.0 - (value / top) as f32,
            ))
        };
        for (curve, ink) in curves.iter().zip([ColourRole::ACCENT, ColourRole::MUTED.faded(0.6)]).rev() {
            painter.line(curve.iter().map(place).collect(), Stroke::new(2.0, self.colour(ink)));
        }
        self.bind(response.on_hover_cursor(egui::CursorIcon::PointingHand), Action::Plot);
    }

    pub(super) fn large_plot(&mut self, ctx: &egui::Context) {
        if !self.panels.plot {
            return;
        }
        let height = (ctx.available_rect().height() * 0.36).min(230.0);
        egui::TopBottomPanel::bottom("plot").exact_height(height).frame(self.panel_frame(12, 6)).show(
            ctx,
            |ui| {
                ui.horizontal(|ui| self.plot_heading(ui));
                let frame = &self.engine.frame;
                let (world, measure) = (&frame.main.world, self.view.plot);
                let predictions = frame
                    .main
                    .selected
                    .iter()
                    .flat_map(|breakdown| theory::predictions(world, breakdown.group));
                let plot = Plot::new("plot")
                    .legend(Legend::default().position(egui_plot::Corner::RightBottom))
                    .include_y(0.0)
                    .include_x(0.0)
                    .include_x(5.0);
                let plot = plot
                    .allow_drag(false)
                    .allow_zoom(false)
                    .allow_scroll(false)
                    .allow_boxed_zoom(false)
                    .grid_spacing(12.0..=2500.0)
                    .custom_y_axes(vec![AxisHints::new_y().min_thickness(36.0).label_spacing(12.0..=16.0)]);
                let plot = plot
                    .x_axis_formatter(|mark, _| format!("{} s", brief(mark.value as f32)))
                    .show_x(false)
                    .show_y(false);
                let shown = plot.show(ui, |plot| {
                    let line = |curve: &Vec<[f64; 2]>, ink, name| {
                        Line::new(curve.clone()).color(self.colour(ink)).width(2.4).name(name)
                    };
                    if frame.other.is_some() {
                        plot.line(line(&frame.curves[1], ColourRole::MUTED, "A").width(1.6));
                    }
                    plot.line(line(
                        &frame.curves[0],
                        ColourRole::ACCENT,
                        if frame.other.is_some() { "B" } else { "measured" },
                    ));
                    for prediction in predictions.filter(|it| it.measure == Some(measure)) {
                        let name = format!("on paper: {} = {}", prediction.formula, brief(prediction.value));
                        plot.hline(
                            HLine::new(prediction.value)
                                .color(self.colour(ColourRole::named("cohesion")))
                                .width(2.0)
                                .style(LineStyle::dashed_loose())
                                .name(name),
                        );
                    }
                    plot.vline(VLine::new(world.time).color(self.colour(ColourRole::TEXT)));
                });
                if let Some(at) = shown.response.interact_pointer_pos() {
                    let steps = (shown.transform.value_from_position(at).x - world.time)
                        * f64::from(world.scene.world.rate);
                    let step = world.step.saturating_add_signed(steps.round() as i64);
                    self.set_paused(true);
                    self.seek(step);
                }
            },
        );
    }

    fn plot_heading(&mut self, ui: &mut Ui) {
        if let Ok(spec) = self.view.spec("plot")
            && let Some(measure) = self.choice(ui, "measure", &spec, &self.view.plot.to_value())
        {
            self.view.set("plot", &measure).ok();
        }
        ui.label(self.reading());
        from_right(ui, |ui| {
            self.action_button(ui, "Close", Action::Plot, false);
            self.view.paper ^= self
                .button(ui, "On paper", "On paper", self.view.paper)
                .on_hover_text("Draw results on paper on the stage, while their assumptions hold")
                .clicked();
            let too_many = self.view.plot.is_expensive() && self.scene.vehicle_count() > MAX_SEARCHED;
            let about = if too_many {
                format!("Not plotted for more than {} vehicles.", thousands(MAX_SEARCHED))
            } else {
                self.view.plot.meaning().into()
            };
            super::from_left(ui, |ui| drop(ui.add(egui::Label::new(self.muted(about)).truncate())));
        });
    }
}
