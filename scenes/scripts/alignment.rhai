// Want the neighbours' mean velocity.
fn sliders() { #{ radius: [55, 5, 300], view_angle: [270, 0, 360] } }

fn steer(me, world, sliders) {
    let others = me.neighbours(sliders.radius, sliders.view_angle);
    if others.len == 0 { return vec(0, 0); }

    let sum = vec(0, 0);
    for other in others { sum += other.velocity; }
    me.steer_to(me.note("mean velocity", sum / others.len))
}
