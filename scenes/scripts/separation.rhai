// Each neighbour pushes: hard when close, and not at all at the radius.
fn sliders() { #{ radius: [30, 5, 200], view_angle: [270, 0, 360] } }

fn steer(me, world, sliders) {
    let r = sliders.radius;
    let push = vec(0, 0);
    for other in me.neighbours(r, sliders.view_angle) {
        let d = other.distance;
        push -= other.offset * (r / (d * d) - 1 / r);
    }
    me.note("push", push) * me.max_force / 2
}
