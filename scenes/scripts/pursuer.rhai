// Your fox. The hare is at world.target, and moves with world.target_velocity.
// With a lead of 0 this is plain seek. Should the lead depend on the distance?
fn sliders() { #{ lead: [0, 0, 2] } }

fn steer(me, world, sliders) {
    let aim = world.target + world.target_velocity * sliders.lead;
    me.seek(me.point("aim", aim))
}
