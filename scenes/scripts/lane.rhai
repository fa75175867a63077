// A soft pull toward the middle of the lane, measured from where we are about to be.
fn sliders() { #{ look_ahead: [0.5, 0, 2] } }

fn steer(me, world, sliders) {
    let future = me.point("future", me.position + me.velocity * sliders.look_ahead);
    let lane = world.path_near(future);
    me.line(future, lane.point);
    me.note("offset", lane.point - future) * me.max_force / lane.radius
}
