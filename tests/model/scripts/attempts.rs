//! What a student might type first. Each attempt works, or is told how it is spelt here.

use super::bench::{assert_all_give, assert_all_say, assert_all_warn, scripted, whole_script};

#[test]
fn a_whole_number_and_a_decimal_are_one_kind_of_number() {
    assert_all_give(&[
        ("[vec(1, 0), vec(2, 0)][4 / 4]", [2.0, 0.0]),
        ("let a = [5, 6, 7]; vec(a[floor(1.9)], a[-1.0])", [6.0, 7.0]),
        ("let g = [[1, 2], [3, 4]]; g[1.0][0.0] = 9; vec(g[2 / 2][0], g[0.0][1.0])", [9.0, 2.0]),
        ("switch 4 / 2 { 1 => vec(1, 0), 2 => vec(2, 0), _ => vec(9, 0) }", [2.0, 0.0]),
        ("switch 2 { 0.5 => vec(1, 0), 2.0 | 3.0 => vec(2, 0), _ => vec(9, 0) }", [2.0, 0.0]),
        ("switch [1, 2.0] { [1.0, 2] => vec(1, 0), _ => vec(9, 0) }", [1.0, 0.0]),
        ("vec(if type_of(1) == type_of(0.5) && type_of(1) == \"number\" { 1 } else { 0 }, 0)", [1.0, 0.0]),
        ("let n = 6 / 2; n <<= 1; vec((6 / 2) & 1, n | (1 << 0.0))", [1.0, 7.0]),
        ("vec((3).floor + (2.5).ceil, if (4 / 2).is_even && (7 % 0).is_nan { 1 } else { 0 })", [6.0, 1.0]),
        ("switch 0.5 { 0.5 => vec(1, 0), _ => vec(9, 0) }", [1.0, 0.0]),
        ("let n = 5; let s = 0; for i in 0..n / 2 { s += 1 } vec(s, 0)", [3.0, 0.0]),
        ("let s = 0; for i in 1..=6 / 2 { s += i } vec(s, 0)", [6.0, 0.0]),
        ("let s = 0; for x in range(0, 1, 0.25) { s += x } vec(s, 0)", [1.5, 0.0]),
        ("if 0.7 in 0..1 && 2 in 1.5..2.5 { vec(1, 0) } else { vec(0, 0) }", [1.0, 0.0]),
        ("vec(floor(3) + ceil(3) + round(3) + ceil(0.2), abs(-2) + sign(-0.5))", [10.0, 1.0]),
        ("vec(atan(1, 1) * 4, tan(0))", [std::f32::consts::PI, 0.0]),
        ("let x = 1; x /= 2; let y = 2; y **= -1; vec(x, y + 2 ** -2)", [0.5, 0.75]),
        ("vec(10 ** 20 / 1e20, 3037000500 * 3037000500 / 9.223372e18)", [1.0, 1.0]),
        (
            "let a = [1, 2, 3, 4]; a.remove(6 / 2); a.insert(0.0, 7); vec(a.extract(0, 4 / 2).len, a[0])",
            [2.0, 7.0],
        ),
        ("let a = [3.5, 1.5, 2.5]; a.sort(|x, y| x - y); vec(a[0], a[2])", [1.5, 3.5]),
        ("let a = [3, 0.5, 2]; a.sort(); vec(a[0], a[2])", [0.5, 3.0]),
        ("let a = [1, 3, 2]; a.sort(|x, y| x > y); vec(a[0], a[2])", [3.0, 1.0]),
        ("vec(if `${4 / 2}` == \"2\" && \"\" + 0.5 == \"0.5\" { 1 } else { 0 }, 0)", [1.0, 0.0]),
        ("vec(if [1, 2].contains(2.0) && (4 / 2).is_even() { 1 } else { 0 }, 7.5 % 2)", [1.0, 1.5]),
    ]);
}

#[test]
fn numbers_compare_as_on_paper_however_large_they_are() {
    let in_order = ["-INFINITY", "-1e38", "-5", "-0.5", "0", "0.001", "5", "5.5", "1e38", "1 / 0"];
    let mut attempts = Vec::new();
    for (i, a) in in_order.iter().enumerate() {
        for (j, b) in in_order.iter().enumerate() {
            let answers = "[a < b, a <= b, a == b, a != b, a >= b, a > b]";
            let on_paper = [i < j, i <= j, i == j, i != j, i >= j, i > j];
            attempts.push(format!("let a = {a}; let b = {b}; if {answers} == {on_paper:?} {{ vec(1, 0) }}"));
        }
    }
    attempts.push("let x = 0 / 0; if x != x && 0.1 + 0.6 == 0.7 { vec(1, 0) }".to_owned());
    assert_all_give(&attempts.iter().map(|text| (text.as_str(), [1.0, 0.0])).collect::<Vec<_>>());
}

#[test]
fn what_is_remembered_comes_back_as_it_went_in() {
    for value in [
        "1",
        "16777217",
        "0.5",
        "true",
        "\"hunting\"",
        "'x'",
        "()",
        "vec(1, 2)",
        "[1, [vec(0, 1), \"a\"]]",
        "#{ a: 1 }",
    ] {
        let body = format!(
            "let back = me.recall(\"it\", \"nothing yet\"); me.remember(\"it\", {value});
             me.note(\"same\", type_of(back) == type_of({value}) && back == {value}); vec(0, 0)"
        );
        let mut run = scripted(&whole_script(&body)).unwrap();
        run.step(2).unwrap_or_else(|error| panic!("{value}: {error}"));
        assert_eq!(run.measure("same"), Ok(Some(1.0)), "{value}");
    }
}

#[test]
fn constants_closures_and_the_usual_functions_work() {
    assert_all_give(&[
        ("const R = 50;\nfn steer(me, world) { vec(R, 0) }", [50.0, 0.0]),
        (
            "fn twice() { 2 * R }\nlet R = sqrt(9);\nconst V = [vec(R, 1)];\nfn steer(me, world) { V[0] * twice() }",
            [18.0, 6.0],
        ),
        ("const R = 5;\nfn steer(me, world) { let R = 1; R += 1; vec(R, 0) }", [2.0, 0.0]),
        (
            "const C = 3; fn f() { C * n } let n = 0; let all = [];
             for i in 0..2 { n += 1; all.push(f()); } const D = [1].map(|x| f() + x);
             fn steer(me, world) { vec(all[0] + all[1], D[0]) }",
            [9.0, 7.0],
        ),
        ("const PI = 3;\nfn steer(me, world) { vec(PI, 0) }", [3.0, 0.0]),
        (
            "const REST = 0; const FLEE = -1; const HUNT = \"hunt\";\nfn steer(me, world) {
             let x = switch FLEE { REST => 1, FLEE if max(1, 2) > REST => 2, _ => 3 };
             vec(x, switch \"hunt\" { REST => { 1 } FLEE | HUNT => 2, _ => 3 }) }",
            [2.0, 2.0],
        ),
        ("vec(if type_of(0.5) == \"f32\" { 1 } else { 0 }, 0)", [1.0, 0.0]),
        ("vec(cos(PI), sin(TWO_PI / 4) + PI() - PI)", [-1.0, 1.0]),
        ("let k = 3; vec([1, 2].map(|x| x * k)[1], 0)", [6.0, 0.0]),
        (
            "let k = 2; let f = || k * 2; let g = |a| [a].map(|b| b + k + f.call())[0]; vec(g.call(1), 0)",
            [7.0, 0.0],
        ),
        ("vec(me.neighbours(200, \"food\").filter(|o| o.distance > me.radius * 3).len, 0)", [2.0, 0.0]),
        ("let a = [5, 1, 3]; let p = 4; a.sort(|x, y| abs(x - p) - abs(y - p)); vec(a[0], a[2])", [5.0, 1.0]),
        (
            "let near = me.neighbours(200, \"food\"); let p = vec(99, 0); near.sort(|o| distance(o.position, p)); near[0].offset",
            [100.0, 0.0],
        ),
        ("let k = 2; let twice = |x| x * k; vec(twice(3), 9 - 2 ** 2 + -2 ** 3)", [6.0, -3.0]),
        ("vec(clamp(7, 0, 5), lerp(10, 20, 0.25))", [5.0, 12.5]),
        ("lerp(vec(0, 0), vec(4, 8), 0.5)", [2.0, 4.0]),
        ("vec(pow(2, 10), degrees(atan2(1, 1)))", [1024.0, 45.0]),
        ("normalize(vec(3, 4)) * cross(vec(1, 0), vec(0, 5))", [3.0, 4.0]),
        ("fn clamp(a, b, c) { 42 }\nfn steer(me, world) { vec(clamp(1, 2, 3), 0) }", [42.0, 0.0]),
        (
            "fn double() { this *= 2; this += 1; }\nfn steer(me, world) { let x = 2; x.double(); vec(x, 0) }",
            [5.0, 0.0],
        ),
        ("let h = 0x5f; h ^= h >> 2; vec(h, xor(3, 2))", [72.0, 1.0]),
        (
            "let t = me.recall(\"t\", 0); me.remember(\"t\", 1); if t == 0 { t = vec(1, 1) } if t != 0 { t } else { vec(0, 0) }",
            [1.0, 1.0],
        ),
        ("let i = 0; do { i += 1; } while i < 3; let j = loop { break 4; }; vec(i, j)", [3.0, 4.0]),
        (
            "let x = 0; try { throw 5; } catch (e) { x = e; } vec(x, if if x > 1 { true } else { false } { 1 } else { 2 })",
            [5.0, 1.0],
        ),
        ("direction(degrees(PI / 2)) + rotate(vec(1, 0), PI * 180 / PI)", [-1.0, 1.0]),
    ]);
}

#[test]
fn some_habits_of_p5_and_python_just_work() {
    assert_all_give(&[
        ("if (me.speed > 1) { return vec(1, 0); } else { return vec(2, 0); }", [1.0, 0.0]),
        ("let a = [1, 2]; vec(a.length, len(a))", [2.0, 2.0]),
        ("let s = 0; for i in range(4) { s += i; } vec(s, sum([1, 2.5]))", [6.0, 3.5]),
        ("vec(min([4, 2, 8]), max(1, 9, 3))", [2.0, 9.0]),
        ("vec(me.neighbors(60, \"food\").len, 0)", [2.0, 0.0]),
        ("print(\"speed\", me.speed); vec(round(2.345, 1), int(2.9))", [2.3, 2.0]),
        ("vec(floor(random(1)) + floor(random()), random([7]))", [0.0, 7.0]),
        ("vec(3, 4).normalize().limit(0.5)", [0.3, 0.4]),
        ("me.color = \"red\"; me.label = 3; vec(radians(180) - PI, 0)", [0.0, 0.0]),
        ("me.ask(\"separation\", #{ textbook: true })", [0.0, 0.0]),
    ]);
}

#[test]
fn a_habit_of_p5_is_told_the_spelling_here() {
    assert_all_say(&[
        ("\nfunction steer(me, world) { }", "fn steer(me, world)"),
        ("var d = 1; vec(d, 0)", "let x = 1"),
        ("float d = 1; vec(d, 0)", "let x = 1"),
        ("createVector(1, 0)", "vec(x, y)"),
        ("new p5.Vector(1, 0)", "vec(x, y)"),
        ("p5.Vector.sub(world.target, me.position)", "vec(x, y)"),
        ("world.target.sub(me.position)", "a - b"),
        ("let d = vec(1, 0); d.add(me.velocity); d", "a += b"),
        ("let d = vec(1, 0); d.mult(2); d", "v *= 2"),
        ("let d = vec(1, 0); d.div(2); d", "v /= 2"),
        ("let d = vec(1, 0); d.setMag(2); d", "unit(v) * length"),
        ("let d = vec(1, 0); d.normalize(); d", "d = d.normalize()"),
        ("let d = vec(9, 0); d.limit(3); d", "d = d.limit(3)"),
        ("let d = vec(9, 0); d.rotate(3); d", "d = d.rotate(3)"),
        ("vec(me.velocity.mag(), 0)", "v.length"),
        ("vec(me.velocity.heading(), 0)", "angle(v)"),
        ("me.velocity.copy()", "let b = a"),
        ("vec(dist(me.position, world.target), 0)", "distance(a, b)"),
        ("me.applyForce(vec(1, 0))", "end `steer` with the force"),
        ("this.velocity", "the vehicle is `me`"),
        ("me.pos", "`position`"),
        ("me.vel", "`velocity`"),
        ("vec(me.x, 0)", "position.x"),
        ("vec(me.maxSpeed, 0)", "me.max_speed"),
        ("vec(me.maxforce, 0)", "me.max_force"),
        ("me.theta = 1; vec(0, 0)", "me.remember(\"theta\""),
        ("vec(Math.sqrt(2), 0)", "no prefix"),
        ("console.log(1); vec(0, 0)", "print(value)"),
        ("vec(mouseX, 0)", "world.target"),
        ("vec(width / 2, 0)", "world.size.x"),
        ("vec(frameCount, 0)", "world.step"),
        ("vec(map(1, 0, 2, 0, 9), 0)", "lerp("),
        ("vec(constrain(1, 0, 2), 0)", "clamp(x, low, high)"),
        ("vec(randomGaussian(), 0)", "gaussian("),
        ("for (let i = 0; i < 3; i++) { } vec(0, 0)", "for i in 0..10"),
        ("for (const o of me.neighbours(9)) { } vec(0, 0)", "for item in list"),
        ("for o in boids { } vec(0, 0)", "me.neighbours(radius)"),
        ("let n = 0; n++; vec(n, 0)", "x += 1"),
        ("if me.id === 0 { } vec(0, 0)", "write `==`"),
        ("me.id == 0 ? vec(1, 0) : vec(0, 0)", "if test { a } else { b }"),
        ("if (me.id == 0) return vec(1, 0);", "needs braces"),
        ("[1].map(x => x); vec(0, 0)", "|x| x * 2"),
        ("[1].forEach(|x| x); vec(0, 0)", "for item in list"),
        ("let best = null; vec(0, 0)", "`()`"),
        ("let best = Infinity; vec(0, 0)", "INFINITY"),
        ("vec(.5, 0)", "0.5"),
        ("me.ask('wander')", "double quotes"),
        ("me.ask(\"wander\", { jitter: 9 })", "#{ key: value }"),
        ("me.wander()", "me.ask(\"wander\")"),
        ("switch (me.id) { case 0: vec(0, 0) }", "1 => …"),
        ("let a = 1\nvec(a, 0)", "`;` is missing"),
        ("if me.nearest(\"food\") { print(1) } vec(0, 0)", "found != ()"),
        ("if me.count(9) { print(1) } vec(0, 0)", "count > 0"),
        ("fill(255, 0, 0); vec(0, 0)", "me.set_colour"),
        ("let t = 0;\nfn steer(me, world) { t += 1; vec(t, 0) }", "me.remember(\"t\""),
    ]);
}

#[test]
fn a_habit_of_python_is_told_the_spelling_here() {
    assert_all_say(&[
        ("\ndef steer(me, world):\n    return 0", "fn steer(me, world)"),
        ("# seek\nvec(0, 0)", "begins with `//`"),
        ("import math", "no prefix"),
        ("vec(math.pi, 0)", "no prefix"),
        ("d = world.target; d", "let d = "),
        ("self.velocity", "the vehicle is `me`"),
        ("if me.id == 0:\n    return vec(0, 0)", "no colon"),
        ("if true { } elif false { } vec(0, 0)", "else if"),
        ("if true and false { } vec(0, 0)", "&&"),
        ("if true or false { } vec(0, 0)", "||"),
        ("if not true { } vec(0, 0)", "`!`"),
        ("let a = True; vec(0, 0)", "`true`"),
        ("let a = None; vec(0, 0)", "`()`"),
        ("if me.goal is None { } vec(0, 0)", "== ()"),
        ("return (1, 0);", "vec(x, y)"),
        ("[1, 0]", "vec(x, y)"),
        ("me.seek(1, 0)", "vec(x, y)"),
        ("vec(me.position[0], 0)", "`.x`"),
        ("let a = [1, 2, 3]; vec(a[0..2].len, 0)", "list.extract(first, count)"),
        ("let a = [1, 2, 3]; vec(a[1:].len, 0)", "list.extract(first, count)"),
        ("let a = [1]; vec(a.pop(0), 0)", "list.shift()"),
        ("for _ in range(3) { } vec(0, 0)", "for i in"),
        ("range(0, 3).map(|i| i); vec(0, 0)", "a range is no list"),
        ("let h = 7 // 2;\nvec(h, 0)", "floor(a / b)"),
        ("let a = []; a.append(1); vec(0, 0)", "list.push(item)"),
        ("let a = [o.id for o in me.neighbours(9)];", "list.map("),
        ("let a = 1 if true else 2;", "if test { a } else { b }"),
        ("let f = lambda x: x;", "|x| x * 2"),
        ("vec(sorted([1])[0], 0)", "list.sort()"),
        ("for i, o in [1] { } vec(0, 0)", "for (item, i) in list"),
        ("print(f\"{me.id}\"); vec(0, 0)", "\"speed \" + value"),
        ("print(str(1)); vec(0, 0)", "+ value"),
        ("vec(len(me.velocity), 0)", "v.length"),
        ("me.ask(\"wander\", jitter = 9)", "#{ key: value }"),
        ("if 0 < me.speed < 100 { } vec(0, 0)", "a < x && x < b"),
        ("if me.neighbours(9) { print(1) } vec(0, 0)", "list.len > 0"),
        ("let s = 0; s += me.velocity; s", "begins as `vec(0, 0)`"),
    ]);
}

#[test]
fn a_line_that_can_only_be_wrong_is_an_error() {
    assert_all_say(&[
        ("if world.target - me.position < 5000 { } vec(0, 0)", "`.length`"),
        ("if me.velocity > me.heading { } vec(0, 0)", "`.length`"),
        ("if me.velocity == 0 { } vec(0, 0)", "velocity.length"),
        ("if me.neighbours(9) > 0 { } vec(0, 0)", "`.len`"),
        ("if me.trace(vec(1, 0)) < 5 { } vec(0, 0)", "!= ()"),
        ("if me.speed > \"5\" { } vec(0, 0)", "no quotes"),
        ("me.velocity.x = 3; vec(0, 0)", "only by the force"),
        ("me.velocity *= 2; vec(0, 0)", "only by the force"),
        ("me.max_speed = 3; vec(0, 0)", "the scene sets it"),
        ("world.target.y += 3; vec(0, 0)", "cannot be changed"),
        ("for o in me.nearest(2, \"food\") { o.offset.x = 3; print(o); } vec(0, 0)", "its own vehicle"),
        ("vec(3 ^ 2, 0)", "x ** 2"),
        ("vec(-me.speed ** 2, 3 ^ 2)", "is not a power"),
        ("let s = 0; [1].for_each(|| s += 1); vec(s, 0)", "use a `for` loop"),
        ("let a = [2.5, 1.5]; a.sort(|x, y| x.lenght - y); vec(0, 0)", "lenght"),
        ("let a = me.nearest(2, \"food\"); a.sort(); vec(0, 0)", "have no order"),
        ("vec([1, 2][0.5], 0)", "floor(x)"),
        ("let a = [10, 20]; a.remove(20); vec(0, 0)", "list.index_of(item)"),
    ]);
}

#[test]
fn a_line_that_is_probably_wrong_runs_with_a_warning() {
    assert_all_warn(&[
        ("vec(exp(-me.heading.x ** 2), 0)", "-(x ** 2)"),
        ("rotate(me.heading, PI / 2)", "degrees(PI / 2)"),
        ("vec(cos(angle(me.heading)), 0)", "radians("),
        ("let h = angle(me.heading) + 5; vec(cos(h), 0)", "radians(h)"),
        ("let a = noise(world.time) * TAU; let b = a + 1; direction(b)", "degrees(b)"),
        ("const TURN = PI / 8;\nfn steer(me, world) { direction(me.random(-TURN, TURN)) }", "degrees("),
        ("vec(me.count(60, PI / 2, \"food\"), 0)", "degrees(PI / 2)"),
        ("vec(sin(90), 0)", "radians(90)"),
        ("let l = [#{ a: 1 }]; let r = l[0]; r.a = 5; vec(l[0].a, 0)", "is a copy"),
        (
            "let l = [#{ a: 1 }]; for r in l { r.a -= 1; print(r.a); } me.remember(\"l\", l); vec(0, 0)",
            "is a copy",
        ),
        ("let s = \"a,b\"; s = s.replace(\",\", \" \"); vec(0, 0)", "gives nothing"),
        ("let s = \"a\"; if s.trim() == \"a\" { } vec(0, 0)", "gives nothing"),
        ("let a = me.random(0, 360); vec(cos(a), 0)", "radians(a)"),
        ("let f = vec(0, 0); if true { let f = me.heading; } f", "leave out `let`"),
        ("vec(me.recall(\"energy\", 9) - 1, 0)", "me.remember"),
        ("\nfn steer(world, me) { vec(0, 0) }", "the vehicle comes first"),
        ("me.recall(\"t\", []).push(1); vec(0, 0)", "gives a copy"),
        ("let t = []; me.remember(\"t\", t.push(1)); vec(0, 0)", "gives nothing"),
        ("let list = [2, 1]; let n = list.sort(|x| x); vec(0, 0)", "gives nothing"),
        ("me.remember(\"state\", 1); vec(me.recall(\"State\", 0), 0)", "did you mean \"state\""),
        ("me.set_label(\"${me.id}\"); vec(0, 0)", "backticks"),
        ("let n = 4; vec(n ^ n, 0)", "x ** 2"),
        ("let n = 1 << 2; vec(n ^ 2, 0)", "x ** 2"),
        ("me.seek(world.target); vec(0, 0)", "thrown away"),
        ("if me.speed > 1 { me.flee(world.target) } vec(0, 0)", "`return`"),
        ("switch me.id { 0 => me.flee(world.target), _ => () } vec(0, 0)", "thrown away"),
        ("let f = vec(0, 0); f + me.heading; f", "thrown away"),
        ("let n = 0; n == 3; vec(n, 0)", "one `=`"),
        ("let a = [1, 2]; a.filter(|x| x > 1); vec(a.len, 0)", "a = a.filter"),
        ("fn away(me) { -me.position }\nfn steer(me, world) { away(me); vec(0, 0) }", "has no effect"),
        (
            "fn steer(me, world) { let a = []; grow(a, me); vec(0, 0) }\nfn grow(list, me) { list.push(me.random(0, 1)); }",
            "is a copy",
        ),
        ("let a = [1]; for x in a { x *= 2; } vec(a[0], 0)", "is a copy"),
        ("if me.nearest(\"all\").group == \"fod\" { } vec(0, 0)", "did you mean `food`?"),
        ("if \"Food\" != me.group { } vec(0, 0)", "did you mean `food`?"),
        ("switch me.group { \"car\" | \"bus\" => vec(0, 0) }", "unknown group `bus`"),
        ("fn steer(me, world) { vec(0, 0) }\nprint(1);", "never runs"),
    ]);
}

#[test]
fn a_slip_on_a_line_that_is_never_reached_is_warned_of() {
    assert_all_warn(&[
        ("if false { return me.positon; } vec(0, 0)", "did you mean `position`?"),
        ("if false { return me.target; } vec(0, 0)", "world.target"),
        ("if false { return me.speed(); } vec(0, 0)", "write `me.speed`"),
        ("if false { return world.seek(me.position); } vec(0, 0)", "me.seek(point)"),
        ("if false { me.energy = 1; } vec(0, 0)", "me.remember(\"energy\""),
        ("for o in me.neighbours(9) { return o.ofset; } vec(0, 0)", "did you mean `offset`?"),
        ("for o in me.neighbours(9) { print(o.energy); } vec(0, 0)", "a neighbour has offset"),
        ("for o in me.neighbours(9) { print(o.offset.mag()); } vec(0, 0)", "v.length"),
        ("if false { return createVector(1, 2); } vec(0, 0)", "vec(x, y)"),
        ("let d = vec(9, 0); if false { d.limit(3); } d", "d = d.limit(3)"),
        (
            "fn sliders() { #{ reach: [1, 0, 2] } }\nfn steer(me, world, s) { if false { print(s.raech); } vec(0, 0) }",
            "did you mean `reach`?",
        ),
    ]);
}

#[test]
fn a_script_that_is_sound_gets_no_warning() {
    assert_all_give(&[
        ("let r = #{ gain: 2, \"odd\": 3 }; r.later = 4; vec(r.gain + r.odd, r.later)", [5.0, 4.0]),
        (
            "let hit = me.trace(vec(1, 0)); if hit != () { return hit.normal + hit.point; } vec(0, 0)",
            [0.0, 0.0],
        ),
        ("vec(2.5.floor + [1].len + \"ab\".len, if [].is_empty { 1 } else { 0 })", [5.0, 1.0]),
        ("fn pace() { this.speed }\nfn steer(me, world) { vec(me.pace(), 0) }", [60.0, 0.0]),
        ("let me = vec(1, 2); vec(me.y, me.x)", [2.0, 1.0]),
        ("vec([vec(4, 0)].map(|me| me.x)[0], 0)", [4.0, 0.0]),
        ("vec(if me.group == \"c\" + \"ar\" { 1 } else { 0 }, 0)", [1.0, 0.0]),
        ("let a = atan2(1, 0); a *= 180 / PI; direction(a)", [0.0, 1.0]),
        ("const DEG = 180 / PI;\nfn steer(me, world) { let a = PI / 2; direction(a * DEG) }", [0.0, 1.0]),
        ("let a = angle(vec(0, 1)); a = radians(a); vec(sin(a), 0)", [1.0, 0.0]),
        ("let a = PI / 2; direction(90 * sin(a)) + direction(a.sin() * 90)", [0.0, 2.0]),
        ("let kept = []; for r in [#{ a: 1 }] { r.a += 1; kept.push(r); } vec(kept[0].a, 0)", [2.0, 0.0]),
        ("let f = 1; if true { let f = 2; return vec(f, 0); }", [2.0, 0.0]),
        ("let l = [#{ d: 3 }]; let s = 0; for o in l { o.d *= 2; s += o.d; } vec(s, 0)", [6.0, 0.0]),
        ("let s = \" a \"; s.trim(); vec(s.len, me.count(INFINITY, \"food\"))", [1.0, 3.0]),
        ("me.set_color([255, 0, 0]); me.colour = [0, 0, 9]; vec(0, 0)", [0.0, 0.0]),
    ]);
}

#[test]
fn an_error_says_what_was_meant_and_what_there_is() {
    assert_all_say(&[
        ("const A = 1;\nfn steer(me, world) { vec(global::A, 0) }", "no `global::`"),
        ("const A = 1 + 1;\nfn steer(me, world) { switch 1 { A => vec(0, 0) } }", "a number or a text"),
        ("const A = 1; let A = 2; switch 1 { A => vec(0, 0) }", "a number or a text"),
        ("let c = #{}; c[me.id] = 1; vec(0, 0)", "+ number"),
        ("me.positon", "did you mean `position`? It has position, velocity, heading"),
        ("me.nearest(\"food\").energy", "It has offset, distance, direction"),
        ("me.nieghbours(5)", "did you mean `neighbours`?"),
        ("me.neighbours", "me.neighbours(radius, angle, group)"),
        ("me.speed()", "write `me.speed`"),
        ("me.target", "world.target"),
        ("seek(world.target)", "me.seek(point)"),
        ("position", "me.position"),
        ("let offset = 1; vec(ofset, 0)", "did you mean `offset`?"),
        ("if true { let a = 1; } vec(a, 0)", "end of those braces"),
        ("fn steer(me, world) { helper() }\nfn helper() { me.velocity }", "pass it on"),
        ("fn helper(a, b) { a }\nfn steer(me, world) { helper(1) }", "helper(a, b)"),
        ("me.neighbours(5, \"fod\")", "did you mean `food`?"),
        ("me.mean(\"velocty\", 5)", "did you mean `velocity`?"),
        ("me.seek(me.nearest(\"food\"))", "`.position`"),
        ("me.nearest().offset", "!= ()"),
        ("me.nearest(\"food\").recall(\"sick\", false)", "only `me` has it"),
        ("let r = #{ hunger: 1 }; r.b", "fields are hunger"),
        ("me.seek(me.goal)", "`goals`"),
        ("me.nearest(1, \"food\").offset", "list[0].offset"),
        ("me.neighbours(5)[0].offset", "no item 0 in a list of 0"),
        ("me.velocity * me.heading", "dot(a, b)"),
        ("me.set_colour(\"mauve\"); vec(0, 0)", "red, orange"),
        ("me.set_weight(\"cohesion\", 1); vec(0, 0)", "unknown link"),
        (
            "fn sliders() { #{ gap: [1, 0, 2] } }\nfn steer(me, world, s) { vec(s.gapp, 0) }",
            "did you mean `gap`?",
        ),
        (
            "fn sliders() { #{ gap: [1, 0, 2] } }\nfn steer(me, world) { vec(sliders.gap, 0) }",
            "fn steer(me, world, sliders)",
        ),
        ("if me.speed > 99 { vec(1, 0) }", "an `else`"),
        ("vec(1, (2 + 3)", "never closed"),
    ]);
}
