//! Each behaviour's idea, drawn from the notes that it made while it worked.

use glam::Vec2;

use super::pen::Pen;
use crate::analysis::breakdown::ForceBreakdown;
use crate::analysis::theory;
use crate::explain::Note;
use crate::picture::context::Painting;
use crate::picture::focus::Focus;
use crate::picture::primitives::label::Rank;
use crate::picture::primitives::theme::ColourRole;

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Everything,
    /// Only what travels with the vehicle.
    WhatRides,
}

pub fn draw(painting: &mut Painting, selected: &ForceBreakdown, focus: &Focus, extent: Extent) {
    // Several rules that look at neighbours are one idea, and share one circle: the widest.
    let views: Vec<(usize, f32)> = focus
        .taught
        .iter()
        .filter_map(|&index| Some((index, view_radius(&selected.links[index].1)?)))
        .collect();
    let widest = views.iter().max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(index, _)| *index);
    // A second idea is drawn only while it acts. With `only_selected`, `teaches` must name it too.
    let view = painting.request.view;
    let shows_one_idea_only = view.leaves_others_plain() && view.teaches.is_empty();

    for &index in &focus.taught {
        let (contribution, notes) = &selected.links[index];
        let shares_a_view = views.len() > 1 && view_radius(notes).is_some();
        let is_mouse = painting.scene().groups[selected.group].chain[contribution.link].behaviour.is_mouse();
        let is_a_second_idea = views.len() > 1 && !shares_a_view && !is_mouse;
        if is_a_second_idea && (contribution.applied == Vec2::ZERO || shows_one_idea_only) {
            continue;
        }
        let fill = if shares_a_view {
            ColourRole::ACCENT
        } else {
            painting.link_colour(selected, contribution.link)
        };
        let stroke = fill.legible().faded(if shares_a_view { 0.5 } else { 0.85 });
        let vehicle = painting.position_of(&selected.body);
        let is_holding_back = painting.request.is_holding_back();
        let neighbour_count = notes.iter().filter(|note| matches!(note, Note::Neighbour { .. })).count();
        let mut pen = Pen { painting, body: selected.body, vehicle, fill, stroke, neighbour_count };
        for note in notes {
            let is_shown = if shares_a_view {
                widest == Some(index) && matches!(note, Note::View { .. })
            } else {
                !is_holding_back || is_given(note)
            };
            let stands_still = matches!(note, Note::Zone(..) | Note::Area(..) | Note::Cell(..));
            if is_shown && (extent == Extent::Everything || !stands_still) {
                pen.draw(note);
            }
        }
    }
}

/// The lines and points that the other vehicles steer by, without their names.
pub fn draw_aims_of_others(painting: &mut Painting) {
    for other in &painting.snapshot.others {
        for (contribution, notes) in &other.links {
            if painting.scene().groups[other.group].chain[contribution.link].behaviour.is_helper() {
                continue;
            }
            let fill = painting.link_colour(other, contribution.link);
            let vehicle = painting.position_of(&other.body);
            let stroke = fill.legible().faded(0.85);
            let mut pen = Pen { painting, body: other.body, vehicle, fill, stroke, neighbour_count: 0 };
            for note in notes {
                pen.draw_aim(note);
            }
        }
    }
}

/// Whether it is part of the problem, and not of the working, and so gives no answer away.
fn is_given(note: &Note) -> bool {
    matches!(note, Note::Zone(..) | Note::View { .. } | Note::Area(..) | Note::Cell(..))
}

/// How far a behaviour looks for neighbours, if it does.
fn view_radius(notes: &[Note]) -> Option<f32> {
    notes.iter().find_map(|note| match note {
        Note::View { radius, .. } => Some(*radius),
        _ => None,
    })
}

/// The circles that theory predicts, such as a turning circle.
pub fn draw_results_on_paper(painting: &mut Painting, selected: &ForceBreakdown) {
    for prediction in theory::predictions(&painting.snapshot.world, selected.group) {
        let Some((centre, radius)) = prediction.circle else { continue };
        let centre = painting.projection.to_picture(centre);
        let radius = radius * painting.projection.scale;
        painting.canvas.ring(centre, radius, 2.2, ColourRole::ACCENT.faded(0.7));
        let text = format!("{} = {}", prediction.formula, painting.length_in_words(prediction.value));
        let style = painting.bold_label(ColourRole::ACCENT);
        painting.labels.add(Rank::Tag, centre - Vec2::Y * radius, Vec2::NEG_Y, &text, style);
    }
}
