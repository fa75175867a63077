//! The names that p5.js, Processing and Python have taught, and how each is spelt here.

use crate::params::spelling;

/// Names, with spaces between them, and what to write instead. Letter case and `_` do not matter.
const NAMES: &[(&str, &str)] = &[
    ("createVector Vector Vector2 PVector p5 vec2", "make a vector with `vec(x, y)`"),
    ("Math math np numpy", "maths needs no prefix: write `sqrt(x)`, `floor(x)`, `random()` or `PI`"),
    ("console println", "write `print(value)`"),
    ("self this vehicle boid agent", "the vehicle is `me`, as in `me.position`"),
    ("None null nil undefined", "nothing is written `()`"),
    ("True", "write `true`"),
    ("False", "write `false`"),
    ("Infinity inf", "write `INFINITY`"),
    ("pi", "write `PI`"),
    ("pass", "leave the braces empty"),
    ("mouseX mouseY mouse", "the mouse moves `world.target`"),
    ("width", "write `world.size.x`"),
    ("height", "write `world.size.y`"),
    ("frameCount frame", "write `world.step`, or `world.time` for seconds"),
    ("millis timestamp now", "write `world.time`, which is in seconds"),
    ("deltaTime", "write `world.dt`, which is in seconds"),
    ("boids vehicles others agents flock", "the others are `me.neighbours(radius)`, or `me.nearest(k)`"),
    ("obstacles walls", "feel for them with `me.trace(offset)` or `world.solid_near(point, range)`"),
    ("pos location loc", "write `position`"),
    ("vel", "write `velocity`"),
    ("r size", "a body's size is its `radius`, and a list's is `list.len`"),
    ("acceleration acc applyForce addForce", "end `steer` with the force, and add several with `+`"),
    ("add", "write `a + b`, or `a += b`"),
    ("sub subtract", "write `a - b`, or `a -= b`"),
    ("mult mul multiply scale", "write `v * 2`, or `v *= 2`"),
    ("div divide", "write `v / 2`, or `v /= 2`"),
    ("mag magnitude norm", "write `v.length`"),
    ("magSq lengthSquared magnitudeSquared", "write `dot(v, v)`"),
    ("setMag scaleToLength", "write `unit(v) * length`"),
    ("normalized normalizeIp", "write `unit(v)`"),
    ("copy clone", "`let b = a;` makes a copy"),
    ("dist distanceTo", "write `distance(a, b)`"),
    ("heading", "a vector's angle is `angle(v)`, in degrees, and the way a vehicle faces is `me.heading`"),
    ("angleBetween angleTo", "write `degrees(atan2(cross(a, b), dot(a, b)))`"),
    ("fromAngle", "write `direction(degrees)`"),
    ("random2D", "write `direction(random(0, 360))`"),
    ("randomGaussian gauss", "write `gaussian(mean, deviation)`"),
    ("uniform", "write `random(low, high)`"),
    ("randint", "write `floor(random(low, high + 1))`"),
    ("randrange", "write `floor(random(low, high))`"),
    ("choice", "write `random(list)`"),
    ("constrain clip", "write `clamp(x, low, high)`"),
    ("sq", "write `x ** 2`"),
    ("float Number", "there is only one kind of number, so leave it out"),
    ("str String", "write `\"\" + value`"),
    ("toFixed", "write `round(x, places)`"),
    ("forEach", "write `for item in list { … }`"),
    ("includes", "write `list.contains(item)`"),
    ("slice", "write `list.extract(first, count)`"),
    ("sorted", "write `list.sort()`, or `list.sort(|item| key)`"),
    ("enumerate", "write `for (item, i) in list { … }`"),
    ("fill stroke", "write `me.set_colour(\"red\")`"),
    ("text", "write `me.set_label(\"words\")`"),
    ("ellipse", "write `me.circle(label, centre, radius)`"),
    ("separate", "write `me.ask(\"separation\")`"),
    ("align", "write `me.ask(\"alignment\")`"),
    ("cohere", "write `me.ask(\"cohesion\")`"),
];

/// For a name that exists here too, but is called with other arguments there.
const CALLS: [(&str, usize, &str); 6] = [
    ("map", 5, "to change a number's range, write `lerp(new_low, new_high, (x - low) / (high - low))`"),
    ("pop", 2, "write `list.remove(i)`, or `list.shift()` for the first"),
    ("splice", 3, "write `list.remove(i)`"),
    ("append", 2, "write `list.push(item)`"),
    ("set", 3, "write `v = vec(x, y)`"),
    ("len", 1, "a vector's length is `v.length`, and a list's is `list.len`"),
];

fn fold(name: &str) -> String {
    spelling::fold(name).replace('_', "")
}

pub fn are_alike(one: &str, other: &str) -> bool {
    fold(one) == fold(other)
}

pub fn for_name(name: &str) -> Option<&'static str> {
    let found = NAMES.iter().find(|(names, _)| names.split(' ').any(|known| are_alike(known, name)));
    found.map(|(_, advice)| *advice)
}

/// The count includes what stands before the dot.
pub fn for_call(name: &str, arguments: usize) -> Option<&'static str> {
    let found = CALLS.iter().find(|(known, count, _)| *known == name && *count == arguments);
    found.map(|(_, _, advice)| *advice)
}
