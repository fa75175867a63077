//! The scenes, lessons, scripts and pictures that are built into the program, in the order of the menus.

pub struct Topic {
    pub title: &'static str,
    /// Names and texts.
    pub files: &'static [(&'static str, &'static str)],
}

macro_rules! topic {
    ($title:literal: $($name:literal),+) => {
        Topic { title: $title, files: &[$(($name, include_str!(concat!("../../scenes/", $name, ".toml")))),+] }
    };
}

pub const MODES: Topic = topic!("The nine modes": "seek", "flee", "pursue", "evade", "arrive", "wander", "flowfield", "path", "flocking");

pub const TOPICS: [Topic; 9] = [
    topic!("Flocks": "separation", "cohesion", "alignment", "four-forces", "predator", "murmuration"),
    topic!("Obstacles": "obstacles", "room", "containment", "wall-following", "context", "cup", "terrain"),
    topic!("Crowds and roads": "crowd-path", "queuing", "collisions", "lane-keeping", "patrol", "gathering"),
    topic!("Teamwork": "leader", "formation", "interpose", "hide", "match-velocity"),
    topic!("Physics": "thrust", "stopping", "turning-circle", "orbiting", "spring", "braking", "intercept", "four-bugs"),
    topic!("Scripts": "script-orbit", "script-lane", "script-flock", "exercise-pursuit"),
    topic!("Three layers": "bodies", "parking-lot", "turret", "guard", "sheepdog", "foraging", "maze", "maze-field"),
    topic!("Published models": "vicsek", "couzin", "starlings", "circle-swap", "evacuation", "lanes", "corridor"),
    topic!("Your own": "sandbox"),
];

pub const LESSONS: Topic = topic!("Lessons": "one-arrow-to-a-flock", "when-steering-fails", "physics-of-a-chase", "three-layers", "real-flocks-and-crowds");

/// They go with the first lesson, and get harder.
pub const TASKS: Topic =
    topic!("Tasks": "task-park", "task-intercept", "task-rocks", "task-flock", "task-script");

macro_rules! scripts {
    ($($name:literal),+) => {
        [$((concat!("scripts/", $name, ".rhai"), include_str!(concat!("../../scenes/scripts/", $name, ".rhai")))),+]
    };
}

const SCRIPTS: [(&str, &str); 8] =
    scripts!("orbit", "lane", "separation", "cohesion", "alignment", "pursuer", "vicsek", "couzin");

/// For the lessons, by the names that their pages use.
const PICTURES: &[(&str, &[u8])] =
    &[("pictures/steering.svg", include_bytes!("../../scenes/pictures/steering.svg"))];

pub fn topics() -> impl Iterator<Item = &'static Topic> {
    [&MODES].into_iter().chain(&TOPICS).chain([&LESSONS, &TASKS])
}

fn files() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    topics().flat_map(|topic| topic.files)
}

pub fn names() -> Vec<&'static str> {
    files().map(|(name, _)| *name).collect()
}

pub fn text(wanted: &str) -> Option<&'static str> {
    let (_, text) = files().find(|(name, _)| *name == wanted)?;
    Some(text)
}

/// Read off its line, so that drawing a menu parses no scenes.
pub fn title(text: &str) -> &str {
    for line in text.lines() {
        if let Some(rest) = line.strip_prefix("title = \"")
            && let Some(title) = rest.strip_suffix('"')
        {
            return title;
        }
    }
    ""
}

pub fn script(file: &str) -> Option<&'static str> {
    let (_, text) = SCRIPTS.iter().find(|(name, _)| *name == file)?;
    Some(text)
}

pub fn picture(file: &str) -> Option<&'static [u8]> {
    let (_, bytes) = PICTURES.iter().find(|(name, _)| *name == file)?;
    Some(bytes)
}
