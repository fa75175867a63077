// Couzin's school of fish: three zones, one inside another.
//
// Anyone in the zone of repulsion is fled, and nothing else counts. Otherwise the fish lines up with
// those in the zone of orientation, and heads for those in the zone of attraction beyond it.
//
// Widen the middle zone, and a swarm becomes a mill, and then a school that swims in parallel. Narrow
// it again, and the changes come at other widths: the school remembers, though no fish does.
//
// After Couzin, Krause, James, Ruxton and Franks, 2002, "Collective memory and spatial sorting in
// animal groups", Journal of Theoretical Biology 218. Theirs swim in three dimensions.

const BODY_LENGTH = 10;     // px
const VIEW_ANGLE = 270;

// The widths of the zones are in body lengths, and the noise is in radians.
fn sliders() {
    #{ repulsion: [1, 0.5, 4], orientation: [2, 0, 20], attraction: [14, 0, 20], noise: [0.05, 0, 0.5] }
}

// The sum over those whom it sees between two distances.
fn sum_between(me, what, inner, outer) {
    me.sum(what, outer, VIEW_ANGLE) - me.sum(what, inner, VIEW_ANGLE)
}

fn steer(me, world, sliders) {
    let inner = sliders.repulsion * BODY_LENGTH;
    let middle = inner + sliders.orientation * BODY_LENGTH;
    let outer = middle + sliders.attraction * BODY_LENGTH;
    me.circle("repulsion", me.position, inner);
    me.circle("orientation", me.position, middle);
    me.circle("attraction", me.position, outer);

    let away = -me.sum("direction", inner, VIEW_ANGLE);
    let along = sum_between(me, "heading", inner, middle);
    let toward = sum_between(me, "direction", middle, outer);
    let wanted = if away.length > 0 { away } else { unit(along) + unit(toward) };
    if wanted.length == 0 { wanted = me.heading; }

    // Its body turns toward this no faster than its max turn rate.
    let error = degrees(me.gaussian(0, sliders.noise));
    me.steer_to(rotate(unit(wanted), error) * me.max_speed)
}
