//! Roles, and the colours that each theme gives them.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::params::{Choice, Colour, ParamType, Value, choice};
use crate::scene::group::{Group, Link};

choice! {
    pub enum Theme {
        Light = "light",
        Dark = "dark",
        Safe = "safe",
    }
}

/// The number of colours that headings are sorted into.
pub const HUES: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// A key of `assets/themes.toml`.
    Named(&'static str),
    Own(Colour),
    Hue(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColourRole {
    role: Role,
    opacity: f32,
    /// Deepened until it can be read on paper, as yellow cannot.
    legible: bool,
}

impl ColourRole {
    pub const PAPER: Self = Self::named("paper");
    pub const CARD: Self = Self::named("card");
    pub const GRID: Self = Self::named("grid");
    pub const RULE: Self = Self::named("rule");
    pub const TEXT: Self = Self::named("text");
    pub const MUTED: Self = Self::named("muted");
    pub const ACCENT: Self = Self::named("accent");
    pub const SELECTED: Self = Self::named("selected");
    pub const ROCK: Self = Self::named("rock");
    pub const ROCK_EDGE: Self = Self::named("rock_edge");
    pub const HILL: Self = Self::named("hill");
    pub const RESULT: Self = Self::named("result");
    pub const VELOCITY: Self = Self::named("velocity");
    pub const WARNING: Self = Self::named("warning");

    pub const fn named(name: &'static str) -> Self {
        Self::of(Role::Named(name))
    }

    const fn of(role: Role) -> Self {
        Self { role, opacity: 1.0, legible: false }
    }

    pub fn hue(hue: u8) -> Self {
        Self::of(Role::Hue(hue))
    }

    pub fn of_link(link: &Link) -> Self {
        Self::of(link.settings.colour.map_or(Role::Named(link.behaviour.kind()), Role::Own))
    }

    pub fn of_group(group: &Group, index: usize) -> Self {
        const IN_TURN: [&str; 5] = ["group_0", "group_1", "group_2", "group_3", "group_4"];
        Self::of(group.colour.map_or(Role::Named(IN_TURN[index % IN_TURN.len()]), Role::Own))
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    pub fn legible(self) -> Self {
        Self { legible: true, ..self }
    }

    /// Whether it needs an outline to show on light paper.
    pub fn is_pale(self) -> bool {
        brightness(Theme::Light.base(self.role)) > 175.0
    }
}

type Palette = HashMap<String, [u8; 3]>;

static PALETTES: LazyLock<Vec<Palette>> = LazyLock::new(|| {
    let tables: HashMap<String, HashMap<String, String>> =
        toml::from_str(include_str!("../../../assets/themes.toml")).expect("the built-in themes are TOML");
    let palette = |theme: &Theme| {
        let colour = |(name, light): (&String, &String)| {
            let own = tables[theme.word()].get(name);
            let Colour(rgb) =
                Colour::from_value(&Value::Text(own.unwrap_or(light).clone())).expect("a built-in colour");
            (name.clone(), if *theme == Theme::Dark && own.is_none() { mix(rgb, 255.0, 0.3) } else { rgb })
        };
        tables["light"].iter().map(colour).collect()
    };
    Theme::ALL.iter().map(palette).collect()
});

impl Theme {
    /// Red, green, blue and opacity.
    pub fn colour(self, colour: ColourRole) -> [u8; 4] {
        let mut rgb = self.base(colour.role);
        if colour.legible && self != Self::Dark {
            rgb = mix(rgb, 0.0, (1.0 - 105.0 / brightness(rgb)).max(0.0));
        }
        [rgb[0], rgb[1], rgb[2], (colour.opacity * 255.0) as u8]
    }

    fn base(self, role: Role) -> [u8; 3] {
        match role {
            Role::Named(name) => PALETTES[self as usize].get(name).copied().unwrap_or([128; 3]),
            Role::Own(Colour(rgb)) => rgb,
            Role::Hue(hue) => {
                let turn = std::f32::consts::TAU * f32::from(hue) / f32::from(HUES);
                let middle = if self == Self::Dark { 165.0 } else { 110.0 };
                // The safe wheel runs from orange to blue and from dark to light, never from red to green.
                let phases = if self == Self::Safe { [0.0, 1.2, 2.6] } else { [0.0, 2.094, 4.189] };
                phases.map(|phase| (middle + 90.0 * (turn - phase).cos()) as u8)
            }
        }
    }
}

fn brightness([red, green, blue]: [u8; 3]) -> f32 {
    0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
}

fn mix(rgb: [u8; 3], grey: f32, share: f32) -> [u8; 3] {
    rgb.map(|part| (f32::from(part) * (1.0 - share) + grey * share) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::behaviours::catalogue::Behaviour;

    #[test]
    fn every_behaviour_has_a_colour_of_its_own() {
        let colours: std::collections::HashSet<_> =
            Behaviour::KINDS.iter().map(|kind| PALETTES[0][*kind]).collect();
        assert_eq!(colours.len(), Behaviour::KINDS.len());
    }
}
