//! Roles, and the colours that each theme gives them.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::colour_distance::{Rgb, colour_blind_distance, distance};
use crate::behaviours::catalogue::Behaviour;
use crate::behaviours::script::Script;
use crate::params::{Choice, Colour, ParamType, Value, choice};
use crate::scene::group::Group;
use crate::scene::link::Link;
use crate::scene::machine::State;

choice! {
    pub enum Theme {
        Light = "light",
        Dark = "dark",
        Safe = "safe",
    }
}

/// The number of colours that headings are sorted into.
pub const HUES: u8 = 24;
/// A shape brighter than this, out of 255, needs an outline to show on light paper.
const PALE_BRIGHTNESS: f32 = 175.0;
/// Text brighter than this, out of 255, cannot be read on light paper.
const LEGIBLE_BRIGHTNESS: f32 = 105.0;
/// For a new behaviour that `assets/themes.toml` does not list yet. A test asks for its colour.
const UNLISTED: Rgb = [128; 3];
const BLACK: f32 = 0.0;
const WHITE: f32 = 255.0;
/// Two arrows are easy to tell apart from these distances in Oklab on: in the light theme, and in the safe
/// one for the colour-blind, who have less room to spare.
const APART: f32 = 0.15;
const APART_FOR_THE_COLOUR_BLIND: f32 = 0.095;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// A key of `assets/themes.toml`.
    Named(&'static str),
    /// Chosen by the scene, and the same in every theme.
    Own(Colour),
    Hue(u8),
}

/// What a shape's colour stands for. A [`Theme`] says how that looks.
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
    pub const FIELD: Self = Self::named("field");
    pub const CELL_ARROW: Self = Self::named("cell_arrow");
    pub const RESULT: Self = Self::named("result");
    pub const VELOCITY: Self = Self::named("velocity");
    pub const POSSIBLE: Self = Self::named("possible");
    pub const ZONE: Self = Self::named("zone");
    pub const OPEN_CELL: Self = Self::named("open_cell").faded(0.75);
    pub const CLOSED_CELL: Self = Self::named("closed_cell").faded(0.3);
    pub const WARNING: Self = Self::named("warning");
    /// What draws a vehicle in borrows the colour of cohesion.
    pub const INTEREST: Self = Self::named("cohesion");
    /// What drives a vehicle off borrows the colour of separation.
    pub const DANGER: Self = Self::named("separation");

    pub const fn named(name: &'static str) -> Self {
        Self::of(Role::Named(name))
    }

    const fn of(role: Role) -> Self {
        Self { role, opacity: 1.0, legible: false }
    }

    pub fn hue(hue: u8) -> Self {
        Self::of(Role::Hue(hue))
    }

    /// Before the scene's other links have their say.
    pub fn usual_for(link: &Link) -> Self {
        match link.settings.colour {
            Some(colour) => Self::of(Role::Own(colour)),
            // No theme knows another crate's kinds.
            None if matches!(link.behaviour, Behaviour::Custom(_)) => Self::named(Script::KIND),
            None => Self::named(link.behaviour.kind()),
        }
    }

    pub fn own(colour: Colour) -> Self {
        Self::of(Role::Own(colour))
    }

    pub fn of_group(group: &Group, index: usize) -> Self {
        const IN_TURN: [&str; 5] = ["group_0", "group_1", "group_2", "group_3", "group_4"];
        match group.colour {
            Some(colour) => Self::of(Role::Own(colour)),
            None => Self::named(IN_TURN[index % IN_TURN.len()]),
        }
    }

    /// `place` is the state's in its group.
    pub fn of_state(state: &State, place: usize) -> Self {
        const IN_TURN: [&str; 6] = ["state_0", "state_1", "state_2", "state_3", "state_4", "state_5"];
        state.colour.map_or(Self::named(IN_TURN[place % IN_TURN.len()]), Self::own)
    }

    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// The paper behind letters of this colour. It fades sooner than they do, or it would show as a ghost.
    pub fn halo(self) -> Self {
        Self::PAPER.faded(self.opacity * self.opacity)
    }

    pub fn legible(self) -> Self {
        Self { legible: true, ..self }
    }

    /// 1 or more if everyone can tell the two apart, in the theme that suits them.
    pub fn distinctness_from(self, other: Self) -> f32 {
        let usual = distance(Theme::Light.rgb(self.role), Theme::Light.rgb(other.role));
        let colour_blind = colour_blind_distance(Theme::Safe.rgb(self.role), Theme::Safe.rgb(other.role));
        (usual / APART).min(colour_blind / APART_FOR_THE_COLOUR_BLIND)
    }

    /// Whether it needs an outline to show on light paper.
    pub fn is_pale(self) -> bool {
        brightness(Theme::Light.rgb(self.role)) > PALE_BRIGHTNESS
    }
}

impl Theme {
    /// Red, green, blue and opacity.
    pub fn colour(self, colour: ColourRole) -> [u8; 4] {
        let mut rgb = self.rgb(colour.role);
        if colour.legible && self != Self::Dark {
            let excess = (1.0 - LEGIBLE_BRIGHTNESS / brightness(rgb)).max(0.0);
            rgb = mix(rgb, BLACK, excess);
        }
        let [red, green, blue] = rgb;
        [red, green, blue, (colour.opacity * 255.0) as u8]
    }

    fn rgb(self, role: Role) -> Rgb {
        match role {
            Role::Named(name) => PALETTES[self as usize].get(name).copied().unwrap_or(UNLISTED),
            Role::Own(Colour(rgb)) => rgb,
            Role::Hue(hue) => self.colour_wheel(hue),
        }
    }

    /// Red, green and blue each rise and fall once round the wheel, out of phase.
    fn colour_wheel(self, hue: u8) -> Rgb {
        let angle = TAU * f32::from(hue) / f32::from(HUES);
        let middle = if self == Self::Dark { 165.0 } else { 110.0 };
        // The safe wheel runs from orange to blue and from dark to light, never from red to green.
        let phases = if self == Self::Safe { [0.0, 1.2, 2.6] } else { [0.0, 2.094, 4.189] };
        phases.map(|phase| (middle + 90.0 * (angle - phase).cos()) as u8)
    }
}

type Palette = HashMap<String, Rgb>;
/// One table of `assets/themes.toml`: a name, and a colour such as `#fbfaf6`.
type ThemeTable = HashMap<String, String>;

/// In the order of [`Theme`]'s variants.
static PALETTES: LazyLock<Vec<Palette>> = LazyLock::new(|| {
    let tables: HashMap<String, ThemeTable> =
        toml::from_str(include_str!("../../../assets/themes.toml")).expect("the built-in themes are TOML");
    Theme::ALL.iter().map(|&theme| palette(theme, &tables[theme.word()], &tables["light"])).collect()
});

/// A theme lists only where it differs from the light one. What the dark one leaves out is lightened.
fn palette(theme: Theme, own: &ThemeTable, light: &ThemeTable) -> Palette {
    let mut palette = Palette::new();
    for (name, light_colour) in light {
        let rgb = match own.get(name) {
            Some(own_colour) => parse(own_colour),
            None if theme == Theme::Dark => mix(parse(light_colour), WHITE, 0.3),
            None => parse(light_colour),
        };
        palette.insert(name.clone(), rgb);
    }
    palette
}

fn parse(text: &str) -> Rgb {
    let Colour(rgb) = Colour::from_value(&Value::Text(text.to_owned())).expect("a built-in colour is valid");
    rgb
}

/// As the eye weighs it, from 0 to 255.
fn brightness([red, green, blue]: Rgb) -> f32 {
    0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
}

/// Moves a colour a `fraction` of the way to a grey.
fn mix(rgb: Rgb, grey: f32, fraction: f32) -> Rgb {
    rgb.map(|part| (f32::from(part) * (1.0 - fraction) + grey * fraction) as u8)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_behaviour_has_a_colour_of_its_own() {
        let light = &PALETTES[Theme::Light as usize];
        let colours: HashSet<Rgb> = Behaviour::KINDS.iter().map(|kind| light[*kind]).collect();
        assert_eq!(colours.len(), Behaviour::KINDS.len());
    }
}
