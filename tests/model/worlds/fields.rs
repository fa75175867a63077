//! Flow fields: a terrain field among walls, and the patterns that need no search.

use std::fmt::Write;

use glam::{Vec2, vec2};

use super::family::*;
use super::shapes::angle_between;
use crate::common::*;

family!(a_terrain_field_leads_everyone_through_baffles, quick 100, long 2000);
family!(a_terrain_field_leads_slow_small_and_large_bodies_too, quick 100, long 2000);
family!(a_wind_carries_everyone_past_the_hills, quick 100, long 2000);
family!(a_swirl_carries_everyone_round_its_middle, quick 100, long 2000);

/// The narrowest opening that a field must find, in body widths.
const NARROWEST_DOOR: f32 = 1.4;
const VEHICLES: usize = 5;

/// A world cut into bays by walls from top to bottom, each with one way through.
struct Baffles {
    size: Vec2,
    radius: f32,
    /// Each wall from its top to its bottom, openings and all.
    lines: Vec<[Vec2; 2]>,
    /// The walls as they are built.
    pieces: Vec<[Vec2; 2]>,
    rocks: Vec<(Vec2, f32)>,
    /// The `[[wall]]` and `[[obstacle]]` tables.
    tables: String,
}

impl Baffles {
    fn new(draw: &mut Draw, radius: f32) -> Self {
        let size = draw.point(vec2(900.0, 500.0), vec2(1400.0, 800.0)).round();
        let mut baffles = Self {
            size,
            radius,
            lines: Vec::new(),
            pieces: Vec::new(),
            rocks: Vec::new(),
            tables: String::new(),
        };
        let count = draw.whole(1, 4);
        let bay = size.x / (count + 1) as f32;
        // However they lean, two neighbours leave room for two bodies between them.
        let sway = (bay / 2.0 - 2.0 * radius).min(150.0);
        for index in 1..=count {
            let top = bay * index as f32 + draw.between(-sway, sway);
            let slanted = bay * index as f32 + draw.between(-sway, sway);
            let bottom = draw.pick(&[top, slanted]);
            baffles.add_wall(draw, [vec2(top.round(), 0.0), vec2(bottom.round(), size.y)]);
        }
        for _ in 0..draw.whole(0, 6) {
            let centre = draw.point(Vec2::ZERO, size);
            let radius = draw.between(8.0, 60.0);
            // A rock that stood nearer to anything might close the only way.
            let to_edge = centre.min(size - centre).min_element();
            if baffles.clearance(centre).min(to_edge) > radius + 2.0 * NARROWEST_DOOR * baffles.radius {
                baffles.add_rock(draw, centre, radius);
            }
        }
        baffles
    }

    /// It has a door at one end or in the middle, and cracks that are narrower than a body.
    fn add_wall(&mut self, draw: &mut Draw, [top, bottom]: [Vec2; 2]) {
        let length = top.distance(bottom);
        let body = 2.0 * self.radius;
        // Beside an edge, what counts is the height of the door and not its length along the wall.
        let narrowest = NARROWEST_DOOR * body * length / self.size.y;
        let door = draw.between(0.0, 1.0).powi(2) * 140.0 + narrowest;
        let anywhere = draw.between(0.0, length - door);
        let door_start = draw.pick(&[0.0, length - door, anywhere]);
        let mut gaps = vec![[door_start, door_start + door]];
        for _ in 0..draw.whole(0, 3) {
            let crack = draw.between(0.02, 0.99) * body;
            let anywhere = draw.between(0.0, length - crack);
            let start = draw.pick(&[0.0, length - crack, anywhere, anywhere, anywhere]);
            if gaps.iter().all(|gap| start + crack < gap[0] || gap[1] < start) {
                gaps.push([start, start + crack]);
            }
        }
        gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
        gaps.push([length, length]);

        let mut from = 0.0;
        for [gap_start, gap_end] in gaps {
            if gap_start > from + 0.01 {
                let ends = [from, gap_start].map(|along| top.lerp(bottom, along / length));
                writeln!(self.tables, "[[wall]]\npoints = {}", list_of(&ends)).unwrap();
                self.pieces.push(ends);
            }
            from = gap_end;
        }
        self.lines.push([top, bottom]);
    }

    fn add_rock(&mut self, draw: &mut Draw, centre: Vec2, radius: f32) {
        let corner = draw.direction() * radius;
        let square = format!("points = {}", list_of(&[corner, corner.perp(), -corner, -corner.perp()]));
        let round = format!("radius = {radius}");
        let shape = draw.pick(&[&square, &round]);
        writeln!(self.tables, "[[obstacle]]\nposition = {centre}\n{shape}").unwrap();
        self.rocks.push((centre, radius));
    }

    fn clearance(&self, point: Vec2) -> f32 {
        let to_lines = self.lines.iter().map(|&line| beside(line, point).abs());
        let to_rocks = self.rocks.iter().map(|&(centre, radius)| centre.distance(point) - radius);
        to_lines.chain(to_rocks).fold(f32::MAX, f32::min)
    }

    /// Anywhere, and half the time right beside a wall.
    fn point_with_room(&self, draw: &mut Draw, room: f32) -> Vec2 {
        loop {
            let anywhere = draw.point(Vec2::ZERO, self.size);
            let [top, bottom] = draw.pick(&self.lines);
            let by_a_wall = top.lerp(bottom, draw.between(0.0, 1.0)) + draw.direction() * (room + 10.0);
            let point = draw.pick(&[anywhere, by_a_wall]);
            if self.clearance(point).min(point.min(self.size - point).min_element()) > room {
                return point;
            }
        }
    }

    fn has_a_wall_between(&self, a: Vec2, b: Vec2) -> bool {
        let straddles = |line, [c, d]: [Vec2; 2]| beside(line, c) * beside(line, d) < 0.0;
        self.pieces.iter().any(|&piece| straddles(piece, [a, b]) && straddles([a, b], piece))
    }
}

/// The distance from an endless line, with a sign for the side.
fn beside([a, b]: [Vec2; 2], point: Vec2) -> f32 {
    (b - a).normalize().perp_dot(point - a)
}

fn a_terrain_field_leads_everyone_through_baffles(draw: &mut Draw) -> Outcome {
    through_baffles(draw, 10.0, 200.0)
}

fn a_terrain_field_leads_slow_small_and_large_bodies_too(draw: &mut Draw) -> Outcome {
    let radius = draw.between(3.0, 30.0).round();
    let max_speed = draw.between(30.0, 200.0).round();
    through_baffles(draw, radius, max_speed)
}

fn through_baffles(draw: &mut Draw, radius: f32, max_speed: f32) -> Outcome {
    let baffles = Baffles::new(draw, radius);
    let target = baffles.point_with_room(draw, 1.0);
    let cell = draw.between(15.0, 60.0).round();
    let edges = draw.pick(&["bounce", "wrap", "open"]);
    let mut starts = Vec::new();
    for _ in 0..VEHICLES {
        let position = baffles.point_with_room(draw, radius);
        let velocity = draw.direction() * draw.pick(&[0.0, max_speed]);
        starts.push(start(position, velocity));
    }
    let mut trial = Trial::of(format!(
        "[world]
        size = {size}
        edges = '{edges}'
        [target]
        position = {target}
        [[field]]
        kind = 'terrain'
        cell = {cell}
        [[group]]
        radius = {radius}
        max_speed = {max_speed}
        vehicles = [{starts}]
        behaviour = [{{ kind = 'follow_flow' }}]
        {tables}",
        size = baffles.size,
        starts = starts.join(", "),
        tables = baffles.tables,
    ));

    // The field leads to the target's cell, or as near to that as the body fits.
    let reach = cell * 2_f32.sqrt() + 2.0 * radius;
    let is_home = |at: &Vec2| at.distance(target) < reach && !baffles.has_a_wall_between(*at, target);
    // Time to go the height of the world in every bay, and its width, twice over; and then to stop.
    let longest_way = baffles.size.y * (baffles.lines.len() + 1) as f32 + baffles.size.x;
    for _ in 0..(2.0 * longest_way / max_speed) as u64 + 30 {
        trial.play(1);
        let is_at_rest = velocities(&trial.run).iter().all(|velocity| velocity.length() < 1.0);
        if is_at_rest && positions(&trial.run).iter().all(is_home) {
            return Ok(());
        }
    }
    let ends = list_of(&positions(&trial.run));
    trial.require(false, format!("for a target at {target}, they end at {ends}"))
}

fn a_wind_carries_everyone_past_the_hills(draw: &mut Draw) -> Outcome {
    let seed = draw.seed;
    let angle = draw.between(-180.0, 180.0).round();
    let mut trial = Trial::of(format!(
        "[world]
        edges = 'open'
        seed = {seed}
        [[field]]
        kind = 'hills'
        angle = {angle}
        cell = {cell}
        [[group]]
        count = 20
        max_speed = {max_speed}
        behaviour = [{{ kind = 'follow_flow' }}]",
        angle = draw.pick(&[0.0, angle]),
        cell = draw.between(15.0, 60.0).round(),
        max_speed = draw.between(60.0, 200.0).round(),
    ));
    trial.play(40);
    let outside = measure(&mut trial.run, "outside");
    trial.require(outside == 20.0, format!("only {outside} have left the world"))
}

fn a_swirl_carries_everyone_round_its_middle(draw: &mut Draw) -> Outcome {
    let size = draw.point(vec2(600.0, 600.0), vec2(1400.0, 900.0)).round();
    let seed = draw.seed;
    let spin = draw.whole(0, 1);
    let mut trial = Trial::of(format!(
        "[world]
        size = {size}
        edges = '{edges}'
        seed = {seed}
        [[field]]
        kind = 'swirl'
        seed = {spin}
        cell = {cell}
        [[group]]
        count = 5
        behaviour = [{{ kind = 'follow_flow' }}]",
        edges = draw.pick(&["bounce", "open"]),
        cell = draw.between(15.0, 60.0).round(),
    ));
    let track = track(&mut trial.run, 40 * STEPS_A_SECOND as usize);
    let sign = if spin == 0 { 1.0 } else { -1.0 };
    for vehicle in 0..5 {
        let outward = |positions: &[Vec2]| positions[vehicle] - size / 2.0;
        let turned: f32 =
            track.windows(2).map(|pair| angle_between(outward(&pair[0]), outward(&pair[1]))).sum();
        let laps = sign * turned / std::f32::consts::TAU;
        trial.require(laps > 1.0, format!("vehicle {vehicle} goes round {laps} times"))?;
    }
    Ok(())
}
