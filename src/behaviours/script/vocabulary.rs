//! Every name that a script can use. The editor's list, the reference page and the advice in error
//! messages are all made from this one table.

/// Why a vehicle's motion cannot be assigned to.
pub const BY_FORCE: &str =
    "a script moves its vehicle only by the force that it gives, such as `me.steer_to(velocity)`";

pub struct Topic {
    pub title: &'static str,
    pub entries: &'static [Entry],
}

pub struct Entry {
    /// As it is typed. Before any dot stands what it belongs to.
    pub form: &'static str,
    pub meaning: &'static str,
}

/// What a name is written after, with a dot between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Me,
    World,
    Neighbour,
    Vector,
    List,
    Nobody,
}

impl Entry {
    /// The part before any brackets.
    pub fn head(&self) -> &'static str {
        self.form.split_once('(').map_or(self.form, |(head, _arguments)| head)
    }

    pub fn name(&self) -> &'static str {
        self.head().split_once('.').map_or(self.head(), |(_owner, name)| name)
    }

    pub fn owner(&self) -> Owner {
        match self.head().split_once('.') {
            Some(("me", _)) => Owner::Me,
            Some(("world", _)) => Owner::World,
            Some(("other", _)) => Owner::Neighbour,
            Some(("v", _)) => Owner::Vector,
            Some(("list", _)) => Owner::List,
            Some(_) | None => Owner::Nobody,
        }
    }

    pub fn is_function(&self) -> bool {
        self.form.contains('(')
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    TOPICS.iter().flat_map(|topic| topic.entries)
}

macro_rules! topics {
    ($($title:literal { $($form:literal: $meaning:literal,)* })*) => {
        pub const TOPICS: &[Topic] =
            &[$(Topic { title: $title, entries: &[$(Entry { form: $form, meaning: $meaning }),*] }),*];
    };
}

topics! {
    "Itself" {
        "me.position": "Where it is, in px, with y down.",
        "me.velocity": "In px/s.",
        "me.heading": "The way it faces, as a vector of length 1.",
        "me.speed": "The length of its velocity.",
        "me.max_speed": "Its top speed.",
        "me.max_force": "The most that it can push with.",
        "me.mass": "What a force is divided by.",
        "me.radius": "The size of its body.",
        "me.response_time": "The seconds in which it tries to reach a desired velocity.",
        "me.id": "Its number, from 0 through all the groups.",
        "me.group": "The name of its group.",
        "me.goal": "Its own goal, or `()` if the scene gives it none.",
    }
    "The world" {
        "world.target": "The point that the mouse moves, or what the link's `target` key names.",
        "world.target_velocity": "How that is moving.",
        "world.size": "Width and height, as a vector.",
        "world.time": "The seconds so far.",
        "world.dt": "The seconds in a step.",
        "world.step": "The steps so far.",
    }
    "Forces" {
        "me.steer_to(velocity)": "The force that brings it to a desired velocity.",
        "me.seek(point)": "The force toward a point at top speed.",
        "me.flee(point)": "The force away from a point.",
        "me.arrive(point)": "The force that stops it on a point.",
        "me.ask(kind, #{ key: value })": "The force of any built-in behaviour, unsmoothed. The keys may be left out.",
        "me.set_weight(link, weight)": "Gives a link of its chain another weight, for this vehicle and step.",
        "me.weight(link)": "The weight on that link's slider.",
    }
    "Neighbours" {
        "me.neighbours(radius, angle, group)": "A list of those it sees. The view angle and the group may be left out, and the group `\"all\"` is everyone.",
        "me.nearest(k, radius, group)": "A list of the nearest k, nearest first. The radius and the group may be left out.",
        "me.nearest(group)": "The nearest one, or `()` if there is nobody. The group may be left out.",
        "me.count(radius, angle, group)": "How many it sees.",
        "me.sum(what, radius, angle, group)": "The sum over those it sees of `\"offset\"`, `\"away\"` or any other number or vector below.",
        "me.mean(what, radius, angle, group)": "The mean of the same. Of nobody it is zero, or for `\"position\"` its own.",
        "other.offset": "From this vehicle to the other.",
        "other.distance": "The length of the offset.",
        "other.direction": "The offset, at length 1.",
        "other.away": "−offset / distance²: away from the other, and longer the nearer that is.",
        "other.position": "`me.position + offset`, so the short way across a wrapping edge.",
        "other.velocity": "In px/s.",
        "other.speed": "The length of its velocity.",
        "other.heading": "The way it faces.",
        "other.radius": "The size of its body.",
        "other.group": "The name of its group.",
        "other.id": "Its number.",
        "other.state": "The name of its state.",
    }
    "States and zones" {
        "me.state": "The name of the state that it is in, or `\"\"` if its group has none.",
        "me.set_state(name)": "Puts it in that state from the next step on, before any transition.",
        "me.state_time": "The seconds that it has been in its state.",
        "me.is_in(zone)": "Whether it is inside the zone of that name.",
        "world.count_in(zone)": "How many are in that zone, with those that it has removed.",
    }
    "Solids, paths and fields" {
        "me.trace(offset)": "What its body would hit on sliding by the offset, with `point`, `normal` and `distance`; or `()`.",
        "world.solid_near(point, range)": "The nearest obstacle or wall in range, with the same three; or `()`.",
        "world.path_near(point, name)": "The nearest place on a path, with `point`, `direction`, `radius` and `along`. The name may be left out.",
        "world.flow_at(point, name)": "A field's direction there. The name may be left out.",
    }
    "Memory and chance" {
        "me.remember(name, value)": "Keeps a value for this vehicle's later steps.",
        "me.recall(name, otherwise)": "What was remembered, or else the second value.",
        "me.random(low, high)": "An even chance, which follows the scene's seed. `random()` is from 0 to 1, and `random(list)` picks an item.",
        "me.gaussian(mean, deviation)": "A chance on the bell curve. `gaussian()` has mean 0 and deviation 1.",
        "noise(x, y, z)": "From 0 to 1, changing smoothly over a distance of about 1. Give one, two or three numbers, or a vector and a number.",
    }
    "Showing" {
        "me.note(label, value)": "Shows a value in the working, and gives it back. Under a label in plain quotes, it is also a measure.",
        "me.set_colour(colour)": "Its colour for this step: a name such as `\"red\"`, `\"#rrggbb\"`, or three numbers up to 255.",
        "me.set_label(text)": "The words beside it for this step.",
        "me.point(label, at)": "Marks a point, while the vehicle is selected.",
        "me.line(from, to)": "Draws a line, likewise.",
        "me.circle(label, centre, radius)": "Draws a circle, likewise.",
        "print(value)": "Writes a line in the console.",
    }
    "Vectors" {
        "vec(x, y)": "A vector. They add and subtract, and multiply and divide by numbers.",
        "v.x": "Rightward.",
        "v.y": "Downward.",
        "v.length": "How long it is.",
        "unit(v)": "The same direction at length 1, or zero for zero.",
        "normalize(v)": "The same as `unit`.",
        "limit(v, most)": "The vector, shortened if it is longer than that.",
        "direction(degrees)": "The vector of length 1 at that angle, clockwise from rightward.",
        "angle(v)": "Its angle in degrees, from −180 to 180.",
        "rotate(v, degrees)": "The vector, turned clockwise.",
        "perp(v)": "The vector, turned a quarter clockwise.",
        "dot(a, b)": "The dot product.",
        "cross(a, b)": "A number that is positive if b points to the right of a.",
        "distance(a, b)": "Between two points.",
    }
    "Numbers" {
        "PI": "Half a turn in radians. `TAU` is a whole one.",
        "INFINITY": "More than any number.",
        "abs(x)": "Without its sign.",
        "sign(x)": "−1, 0 or 1.",
        "min(a, b)": "The lesser, or the least of a list.",
        "max(a, b)": "The greater, or the greatest of a list.",
        "clamp(x, low, high)": "Kept between two bounds.",
        "lerp(a, b, share)": "Part of the way from a to b, which are numbers or vectors.",
        "floor(x)": "Rounded down.",
        "ceil(x)": "Rounded up.",
        "round(x)": "Rounded to the nearest, and a half away from zero.",
        "sqrt(x)": "The square root.",
        "pow(x, power)": "The same as `x ** power`.",
        "exp(x)": "e to that power.",
        "ln(x)": "The natural logarithm.",
        "log(x, base)": "To base 10, if the base is left out.",
        "hypot(x, y)": "√(x² + y²).",
        "sin(radians)": "With `asin`, `sinh` and `asinh`.",
        "cos(radians)": "With `acos`, `cosh` and `acosh`.",
        "tan(radians)": "With `atan`, `tanh` and `atanh`.",
        "atan2(y, x)": "The angle of (x, y), in radians.",
        "radians(degrees)": "From degrees.",
        "degrees(radians)": "From radians.",
        "xor(a, b)": "The bits in which two whole numbers differ.",
    }
    "Lists" {
        "list.len": "How many items it has. The first is `list[0]`.",
        "list.push(item)": "Adds an item at the end.",
        "list.pop()": "Takes the last item out.",
        "list.shift()": "Takes the first item out.",
        "list.remove(i)": "Takes the item at that place out.",
        "list.extract(first, count)": "A new list of some of its items.",
        "list.contains(item)": "Whether it has that item.",
        "list.sort(|a, b| a - b)": "Puts it in order: by itself, by a comparison of two, or by a key of one.",
        "list.filter(|item| test)": "A new list of those that pass.",
        "list.map(|item| value)": "A new list of what each gives.",
        "list.sum(what)": "The sum of its numbers or vectors, or of `what` over its neighbours.",
        "list.mean(what)": "The mean of the same. An empty list has none.",
        "range(first, end, step)": "For a `for` loop, as `first..end` is.",
    }
}
