// The Vicsek model: the least that makes a flock.
//
// Every bird flies at one speed. At each step it takes the mean heading of all within its radius,
// itself included, and gets that wrong by up to half the noise either way.
//
// With little noise, one heading spreads across the whole box. With much, none does. Between the two
// the order melts, as a magnet's does when it is heated, though no bird's rule has changed.
//
// After Vicsek, Czirók, Ben-Jacob, Cohen and Shochet, 1995, "Novel type of phase transition in a
// system of self-driven particles", Physical Review Letters 75.

// The noise is their η, in radians.
fn sliders() { #{ noise: [2, 0, 6.3], radius: [100, 20, 200] } }

fn steer(me, world, sliders) {
    let mean = unit(me.heading + me.sum("heading", sliders.radius));
    let most_error = degrees(sliders.noise / 2);
    let heading = rotate(mean, me.random(-most_error, most_error));

    // The new heading lies somewhere between the two lines.
    let spoke = mean * sliders.radius;
    me.point("mean heading", me.position + spoke);
    me.line(me.position, me.position + rotate(spoke, -most_error));
    me.line(me.position, me.position + rotate(spoke, most_error));

    me.steer_to(heading * me.max_speed)
}
