//! What stands still: paper, fields, paths, solids, and the target's marker.

use glam::{Vec2, vec2};

use crate::math::rect::Region;
use crate::math::vector::segments;
use crate::model::environment::field::Flow;
use crate::model::environment::path::Spine;
use crate::model::environment::solids::Obstacle;
use crate::picture::context::Painting;
use crate::picture::primitives::canvas::TextStyle;
use crate::picture::primitives::theme::ColourRole;

impl Painting<'_> {
    pub fn scenery(&mut self) {
        let (world, projection) = (&self.snapshot.world, self.projection);
        if world.environment.flows.is_empty() {
            self.squared_paper();
        }
        self.canvas.outline(
            projection.region(world.environment.bounds.region()).corners(),
            1.0,
            ColourRole::RULE,
        );
        world.environment.flows.iter().for_each(|flow| self.field(flow));
        world.environment.paths.iter().for_each(|path| self.path(path));
        for exit in world.scene.groups.iter().filter_map(|group| group.exit) {
            self.canvas.fan(projection.region(exit).corners(), ColourRole::named("cohesion").faded(0.08));
            let style = TextStyle { bold: false, ..self.label_style(ColourRole::MUTED) };
            self.labels.add(
                projection.to_picture(exit.centre()) - Vec2::Y * 60.0,
                Vec2::NEG_Y,
                "exit",
                style,
            );
        }
        world.scene.obstacles.iter().for_each(|obstacle| self.obstacle(obstacle));
        for (a, b) in world.scene.walls.iter().flat_map(|wall| segments(&wall.points, wall.closed)) {
            self.canvas.line(
                [projection.to_picture(a), projection.to_picture(b)],
                4.0,
                ColourRole::ROCK_EDGE,
            );
            [a, b]
                .into_iter()
                .for_each(|end| self.canvas.disc(projection.to_picture(end), 2.0, ColourRole::ROCK_EDGE));
        }
    }

    fn squared_paper(&mut self) {
        let (frame, origin) = (self.projection.frame, self.projection.to_picture(Vec2::ZERO));
        let fifty = 50.0 * self.projection.scale;
        // Lessons count in squares of 50 px, so those stay for as long as they can be seen.
        let side =
            if (14.0..200.0).contains(&fifty) { fifty } else { fifty * (45.0 / fifty).log2().round().exp2() };
        let first = frame.min + (origin - frame.min).rem_euclid(Vec2::splat(side));
        for step in (0..(frame.size().max_element() / side) as usize + 1).map(|line| line as f32 * side) {
            self.canvas.line(
                [vec2(first.x + step, frame.min.y), vec2(first.x + step, frame.max.y)],
                1.0,
                ColourRole::GRID,
            );
            self.canvas.line(
                [vec2(frame.min.x, first.y + step), vec2(frame.max.x, first.y + step)],
                1.0,
                ColourRole::GRID,
            );
        }
    }

    fn field(&mut self, flow: &Flow) {
        let projection = self.projection;
        for hill in &flow.hills {
            for contour in [1.0, 0.8, 0.58, 0.32] {
                self.canvas.disc(
                    projection.to_picture(hill.centre),
                    hill.radius * contour * projection.scale,
                    ColourRole::HILL.faded(0.14),
                );
            }
        }
        // Cells too small to read are drawn only every so often.
        let stride = (16.0 / (flow.cell * projection.scale)).ceil().max(1.0) as usize;
        let side = flow.cell * projection.scale * stride as f32;
        let seen = projection.visible_world();
        let (first, last) = (flow.cell_at(seen.min), flow.cell_at(seen.max));
        let span = |first: usize, last: usize| (first - first % stride..=last).step_by(stride);
        let whole = projection.region(Region { min: flow.square(first).min, max: flow.square(last).max });
        let (rows, columns) = (
            span(first / flow.columns, last / flow.columns),
            span(first % flow.columns, last % flow.columns),
        );
        for x in columns.clone().map(|column| projection.to_picture(flow.square(column).min).x) {
            self.canvas.line([vec2(x, whole.min.y), vec2(x, whole.max.y)], 1.0, ColourRole::GRID);
        }
        for row in rows.map(|row| row * flow.columns) {
            let y = projection.to_picture(flow.square(row).min).y;
            self.canvas.line([vec2(whole.min.x, y), vec2(whole.max.x, y)], 1.0, ColourRole::GRID);
            for cell in columns.clone().map(|column| row + column) {
                let way = flow.directions[cell] * side.min(80.0) * 0.6;
                let (width, strength) = if flow.painted.contains(&cell) { (1.8, 1.0) } else { (1.1, 0.45) };
                let tail = projection.to_picture(flow.square(cell).centre()) - way / 2.0;
                self.canvas.arrow(tail, way, width, ColourRole::MUTED.faded(strength));
            }
        }
    }

    fn path(&mut self, path: &Spine) {
        let points: Vec<Vec2> = path.points.iter().map(|&point| self.projection.to_picture(point)).collect();
        let radius = path.radius * self.projection.scale;
        // Opaque capsules, the edges of all before the insides, so that joins and crossings leave no seams.
        for (radius, colour) in [(radius + 1.2, ColourRole::ROCK), (radius, ColourRole::GRID)] {
            for (a, b) in segments(&points, false) {
                self.canvas.line([a, b], 2.0 * radius, colour);
                self.canvas.disc(b, radius, colour);
            }
            self.canvas.disc(points[0], radius, colour);
        }
        self.canvas.dashes(&points, 10.0, 1.5, ColourRole::ROCK_EDGE);
    }

    fn obstacle(&mut self, obstacle: &Obstacle) {
        if obstacle.points.is_empty() {
            let (centre, radius) =
                (self.projection.to_picture(obstacle.position), obstacle.radius * self.projection.scale);
            self.canvas.disc(centre, radius, ColourRole::ROCK_EDGE);
            self.canvas.disc(centre, (radius - 2.0).max(0.0), ColourRole::ROCK);
            return;
        }
        let corners: Vec<Vec2> =
            obstacle.corners().into_iter().map(|corner| self.projection.to_picture(corner)).collect();
        // Cutting a huge polygon into triangles every frame would cost more than its fill is worth.
        if corners.len() <= 200 {
            let flat: Vec<f32> = corners.iter().flat_map(|corner| corner.to_array()).collect();
            for triangle in earcutr::earcut(&flat, &[], 2).unwrap_or_default().chunks(3) {
                self.canvas.fan(
                    [corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]],
                    ColourRole::ROCK,
                );
                self.canvas.line([corners[triangle[0]], corners[triangle[2]]], 1.5, ColourRole::ROCK);
            }
        }
        self.canvas.outline(corners, 2.0, ColourRole::ROCK_EDGE);
    }

    pub fn target(&mut self) {
        let target = &self.snapshot.world.target;
        if !target.held && !self.scene().uses_target() {
            return;
        }
        let at = if target.held {
            self.projection.to_picture(target.body.position)
        } else {
            self.place(&target.body)
        };
        self.canvas.ring(at, 10.0, 2.5, ColourRole::ACCENT);
        self.canvas.disc(at, 3.0, ColourRole::ACCENT);
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            self.canvas.line([at + way * 10.0, at + way * 17.0], 2.5, ColourRole::ACCENT);
        }
        self.labels.taken.push(Region::between(at, at).grown(13.0));
    }
}
