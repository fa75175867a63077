//! Finds room for one label: clear of other labels, of arrows and of the frame's edge.

use glam::Vec2;

use crate::math::rect::Region;
use crate::math::vector::direction;

/// How far from its anchor a label may stand, in points, the best first.
const GAPS: [f32; 6] = [7.0, 20.0, 36.0, 56.0, 80.0, 110.0];
/// How many degrees round from its outward side a label may stand, the best first.
const TURNS: [f32; 12] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];
/// A label that is in the way steps aside by one of these distances, before it looks for a new spot.
const SIDESTEPS: [f32; 5] = [2.0, 4.0, 8.0, 14.0, 22.0];
/// Nothing draws a label on while it is this near to its anchor.
const SLACK: f32 = 16.0;
/// It begins to make way for an arrow that is this near, so that it need not leap when that arrives.
const ELBOW_ROOM: f32 = 6.0;
/// In points of distance from the anchor, what one point costs: of intrusion on that room, of lying where an
/// arrow has lately been, and of moving.
const INTRUSION_COST: f32 = 1.5;
const SWEPT_COST: f32 = 0.25;
const MOVING_COST: f32 = 0.55;
/// And what it costs to have a leader line through another label.
const CROSSING_COST: f32 = 50.0;
/// A point of being nearer to what another label names counts as this much lag.
const MISDIRECTION_LAG: f32 = 0.5;
/// A label drifts at these many points a second.
const DRIFT_SPEEDS: [f32; 3] = [30.0, 90.0, 220.0];
/// It gives up a spot that has been this many points further from its anchor than the best, for this many seconds.
const MAX_LAG: f32 = 60.0;
const PATIENCE: f32 = 1.5;
/// For one that keeps to its side, the other side counts as this much further off.
const WRONG_SIDE_LAG: f32 = 2.0 * MAX_LAG;
/// A label that is this far from its anchor has lost it, and does not wait.
const LOST: f32 = 220.0;

/// A label that is further than this from what it names is joined to it by a line.
const LEADER_FROM: f32 = 24.0;
/// Between a label and its leader line or the frame's edge.
pub const SPACING: f32 = 3.0;

/// Two labels any nearer would read as one.
const WORD_GAP: Vec2 = Vec2::new(20.0, 1.0);

/// The line from a label to its anchor, if it is far enough away to need one.
fn leader_line(spot: Region, anchor: Vec2) -> Option<[Vec2; 2]> {
    (spot.distance(anchor) > LEADER_FROM).then(|| line_to(spot, anchor))
}

fn line_to(spot: Region, anchor: Vec2) -> [Vec2; 2] {
    let room = spot.grown(SPACING);
    [anchor.clamp(room.min, room.max), anchor]
}

/// What a label must not cover, and what it would rather not.
#[derive(Default)]
pub struct Obstructions {
    regions: Vec<Region>,
    /// No leader line should cross these either.
    labels: Vec<Region>,
    /// Each with half of its width.
    lines: Vec<([Vec2; 2], f32)>,
    /// The same, for what may pass under a label.
    passers_by: Vec<([Vec2; 2], f32)>,
    /// Where arrows have lately been.
    swept: Vec<[Vec2; 2]>,
    /// Where the labels stand that have yet to choose.
    seats: Vec<Region>,
    rivals: Vec<Rival>,
}

/// What another label names.
pub struct Rival {
    pub anchor: Vec2,
    /// Whether colour would not tell a reader that the label being placed names something else.
    pub looks_alike: bool,
}

impl Obstructions {
    pub fn add_region(&mut self, region: Region) {
        self.regions.push(region);
    }

    pub fn add_line(&mut self, ends: [Vec2; 2], half_width: f32) {
        self.lines.push((ends, half_width));
    }

    pub fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.lines.iter().map(|(ends, _)| *ends)
    }

    pub fn set_swept(&mut self, lines: impl Iterator<Item = [Vec2; 2]>) {
        self.swept = lines.collect();
    }

    pub fn add_passer_by(&mut self, ends: [Vec2; 2], half_width: f32) {
        self.passers_by.push((ends, half_width));
    }

    pub fn add_label(&mut self, spot: Region) {
        self.add_region(with_word_gap(spot));
        self.labels.push(spot);
    }

    pub fn hold_seats(&mut self, seats: impl Iterator<Item = Region>) {
        self.seats = seats.map(with_word_gap).collect();
    }

    pub fn set_rivals(&mut self, rivals: impl Iterator<Item = Rival>) {
        self.rivals = rivals.collect();
    }

    /// By how many points a label here would be nearer to what another names than to its own `anchor`.
    fn misdirection(&self, spot: Region, anchor: Vec2) -> f32 {
        let own = spot.distance(anchor);
        self.rivals.iter().map(|rival| own - spot.distance(rival.anchor)).fold(0.0, f32::max)
    }

    /// The line from a label to its anchor, if it is far from that, or about as near to a rival that looks alike.
    pub fn leader_for(&self, spot: Region, anchor: Vec2) -> Option<[Vec2; 2]> {
        let own = spot.distance(anchor);
        let is_about_as_near = |rival: &Rival| spot.distance(rival.anchor) < own + LEADER_FROM / 2.0;
        let is_in_doubt = self.rivals.iter().any(|rival| rival.looks_alike && is_about_as_near(rival));
        if is_in_doubt { Some(line_to(spot, anchor)) } else { leader_line(spot, anchor) }
    }

    fn allow(&self, spot: Region) -> bool {
        !self.regions.iter().any(|region| region.overlaps(&spot)) && !touches_any(spot, &self.lines)
    }

    /// Whether a label here would trouble nothing at all.
    fn welcome(&self, spot: Region, anchor: Vec2) -> bool {
        !touches_any(spot, &self.passers_by)
            && self.depth_in_swept(spot) == 0.0
            && !self.seats.iter().any(|seat| seat.overlaps(&spot))
            && !self.cut_leader(spot, anchor)
            && !self.leader_crosses_an_arrow(spot, anchor)
    }

    fn leader_crosses_an_arrow(&self, spot: Region, anchor: Vec2) -> bool {
        let Some([start, end]) = leader_line(spot, anchor) else { return false };
        // It ends on its own arrow, which does not count.
        let leader = [start, end.move_towards(start, ELBOW_ROOM)];
        self.lines().any(|arrow| straddles(leader, arrow) && straddles(arrow, leader))
    }

    fn cut_leader(&self, spot: Region, anchor: Vec2) -> bool {
        let Some([a, b]) = leader_line(spot, anchor) else { return false };
        self.labels.iter().any(|label| label.part_of_segment(a, b).is_some())
    }

    fn depth_in_swept(&self, spot: Region) -> f32 {
        self.swept.iter().map(|&ends| depth_of_line(spot, ends)).fold(0.0, f32::max)
    }

    /// By how many points things reach into a label's elbow room, or under it.
    fn intrusion(&self, spot: Region) -> f32 {
        let mut intrusion = 0.0;
        for &(ends, half_width) in &self.lines {
            intrusion += depth_of_line(spot.grown(half_width + ELBOW_ROOM), ends);
        }
        for &(ends, half_width) in &self.passers_by {
            intrusion += depth_of_line(spot.grown(half_width), ends);
        }
        for seat in &self.seats {
            intrusion += (spot.max - seat.min).min(seat.max - spot.min).min_element().max(0.0);
        }
        intrusion
    }
}

fn with_word_gap(spot: Region) -> Region {
    Region { min: spot.min - WORD_GAP, max: spot.max + WORD_GAP }
}

/// Whether the ends of the first segment lie on opposite sides of the line through the second.
fn straddles([a, b]: [Vec2; 2], [from, to]: [Vec2; 2]) -> bool {
    let side_of = |point: Vec2| (to - from).perp_dot(point - from);
    side_of(a) * side_of(b) < 0.0
}

fn touches_any(spot: Region, lines: &[([Vec2; 2], f32)]) -> bool {
    lines.iter().any(|&([a, b], half_width)| spot.grown(half_width).part_of_segment(a, b).is_some())
}

/// How far the region would have to move to be clear of the line: sideways, up or down, or square to it.
fn depth_of_line(region: Region, [a, b]: [Vec2; 2]) -> f32 {
    let upright = (region.max - a.min(b)).min(a.max(b) - region.min).min_element();
    if upright <= 0.0 {
        return 0.0;
    }
    let Some(normal) = (b - a).perp().try_normalize() else { return upright };
    let square_to_it = (region.size() / 2.0).dot(normal.abs()) - (region.centre() - a).dot(normal).abs();
    upright.min(square_to_it).max(0.0)
}

pub struct Search<'a> {
    pub anchor: Vec2,
    /// Where the anchor has been on average of late.
    pub haunt: Vec2,
    /// The side of the anchor that is preferred, of length 1.
    pub outward: Vec2,
    pub keeps_to_its_side: bool,
    pub names_an_arrow: bool,
    pub size: Vec2,
    pub frame: Region,
    pub obstructions: &'a Obstructions,
}

impl Search<'_> {
    /// The free spot that is nearest to the anchor, and then nearest to its outward side. It troubles
    /// nothing, if there is such a spot.
    pub fn best_spot(&self) -> Option<Region> {
        let mut second_best = None;
        for gap in GAPS {
            for turn in TURNS {
                let side = self.outward.rotate(direction(turn));
                // The gap runs to the label's edge or corner, not to its middle.
                let edge_to_middle = (side * 1.6).clamp(Vec2::NEG_ONE, Vec2::ONE) * self.size / 2.0;
                let Some(spot) = self.free_spot_at(self.anchor + side * gap + edge_to_middle) else {
                    continue;
                };
                if self.obstructions.welcome(spot, self.anchor) {
                    return Some(spot);
                }
                second_best = second_best.or(Some(spot));
            }
        }
        second_best
    }

    /// For a label that had this `seat` so many `seconds` ago. It stays if it can, drifts if it must, and
    /// jumps only when it has no room or has long been astray. Also gives how long that now is.
    pub fn calm_spot(&self, seat: Region, astray_for: f32, seconds: f32) -> Option<(Region, f32)> {
        let is_content = |spot: &Region| self.cost(*spot) == 0.0 && !self.is_on_the_wrong_side(*spot);
        if let Some(spot) = self.free_spot_at(seat.centre()).filter(is_content) {
            return Some((spot, 0.0));
        }
        let drifts = DRIFT_SPEEDS.map(|speed| speed * seconds);
        let near = self.cheapest_within(seat, &drifts).or_else(|| self.spot_near(seat));
        let Some(near) = near.filter(|near| near.distance(self.haunt) < LOST) else {
            return Some((self.best_spot()?, 0.0));
        };
        let lag = self.lag(near);
        if lag <= MAX_LAG {
            return Some((near, 0.0));
        }
        match self.best_spot().filter(|best| self.lag(*best) + MAX_LAG < lag) {
            Some(best) if astray_for >= PATIENCE => Some((best, 0.0)),
            // The name of an arrow that has swung right round would seem to say where it points.
            Some(best) if self.names_an_arrow => {
                let urgency = (lag - self.lag(best)) / MAX_LAG;
                Some((near, astray_for + urgency * seconds))
            }
            Some(_) => Some((near, astray_for + seconds)),
            None => Some((near, 0.0)),
        }
    }

    fn is_on_the_wrong_side(&self, spot: Region) -> bool {
        self.keeps_to_its_side && (spot.centre() - self.anchor).dot(self.outward) < 0.0
    }

    fn lag(&self, spot: Region) -> f32 {
        let penalty = if self.is_on_the_wrong_side(spot) { WRONG_SIDE_LAG } else { 0.0 };
        let misdirection = MISDIRECTION_LAG * self.obstructions.misdirection(spot, self.anchor);
        spot.distance(self.anchor) + penalty + misdirection
    }

    /// The seat, or else the least step aside from it.
    pub fn spot_near(&self, seat: Region) -> Option<Region> {
        let sidestep = || SIDESTEPS.into_iter().find_map(|distance| self.cheapest_within(seat, &[distance]));
        self.free_spot_at(seat.centre()).or_else(sidestep)
    }

    /// Of the seat and the free spots at these distances round it.
    fn cheapest_within(&self, seat: Region, distances: &[f32]) -> Option<Region> {
        let mut moves = vec![Vec2::ZERO];
        for &distance in distances {
            moves.extend(TURNS.map(|turn| direction(turn) * distance));
        }
        let priced = moves.into_iter().filter_map(|step| {
            let spot = self.free_spot_at(seat.centre() + step)?;
            Some((spot, self.cost(spot) + MOVING_COST * step.length()))
        });
        priced.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(spot, _)| spot)
    }

    fn cost(&self, spot: Region) -> f32 {
        let lag = (spot.distance(self.haunt) - SLACK).max(0.0);
        let crossing = if self.obstructions.cut_leader(spot, self.anchor) { CROSSING_COST } else { 0.0 };
        let swept = SWEPT_COST * self.obstructions.depth_in_swept(spot);
        let misdirection = self.obstructions.misdirection(spot, self.haunt);
        lag + crossing + swept + misdirection + INTRUSION_COST * self.obstructions.intrusion(spot)
    }

    /// It is first pushed back inside the frame.
    fn free_spot_at(&self, middle: Vec2) -> Option<Region> {
        let half_size = self.size / 2.0;
        let middle = middle.min(self.frame.max - half_size).max(self.frame.min + half_size);
        let spot = Region { min: middle - half_size, max: middle + half_size };
        let fits = self.size.cmple(self.frame.size()).all();
        (fits && self.obstructions.allow(spot)).then_some(spot)
    }
}
