// Circle the target. Each slider is [default, least, most].
fn sliders() { #{ radius: [180, 40, 320] } }

fn steer(me, world, sliders) {
    me.circle("orbit", world.target, sliders.radius);
    let offset = world.target - me.position;
    let inward = unit(offset);

    // Go sideways, leaning in or out by how far off the circle we are.
    let lean = me.note("lean", (offset.length - sliders.radius) / 60);
    let desired = unit(perp(inward) + inward * lean) * me.max_speed;

    // Even a perfect circle takes a force: mass times speed squared over radius.
    me.steer_to(desired) + inward * me.mass * me.speed * me.speed / sliders.radius
}
