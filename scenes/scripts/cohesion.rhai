// Be pulled toward the middle of the neighbours.
fn sliders() { #{ radius: [70, 5, 300], view_angle: [270, 0, 360] } }

fn steer(me, world, sliders) {
    let others = me.neighbours(sliders.radius, sliders.view_angle);
    if others.len == 0 { return vec(0, 0); }

    let sum = vec(0, 0);
    for other in others { sum += other.offset; }
    me.note("mean offset", sum / others.len) * me.max_force / (sliders.radius / 4)
}
