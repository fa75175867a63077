//! What a script shows: its working, its marks, and its vehicle's colour and label.

use glam::Vec2;
use rhai::{Array, Dynamic, Engine, FUNC_TO_STRING, ImmutableString, NativeCallContext};

use super::bindings::Me;
use crate::behaviours::script::runtime::values::{
    Outcome, as_number, as_vector, distance, finite, number, quoted, runtime_error,
};
use crate::explain::{Label, Note};
use crate::params::{Colour, ParamType, Value, spelling};
use crate::text::{printable, shorten};

/// Each can be seen on both the light and the dark stage.
const COLOURS: [(&str, u32); 14] = [
    ("red", 0xd7301f),
    ("orange", 0xf08c00),
    ("yellow", 0xe6c200),
    ("green", 0x2f9e44),
    ("teal", 0x0c8599),
    ("cyan", 0x22b8cf),
    ("blue", 0x1c64d9),
    ("purple", 0x7b3fc4),
    ("magenta", 0xcc2fb0),
    ("pink", 0xf06595),
    ("brown", 0x8d5a2b),
    ("grey", 0x868e96),
    ("black", 0x212529),
    ("white", 0xf8f9fa),
];

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("note", note_value)
        .register_fn("point", note_point)
        .register_fn("line", note_line)
        .register_fn("circle", note_circle)
        .register_fn("set_label", set_label)
        .register_set("label", set_label);
    for spelling in ["colour", "color"] {
        engine
            .register_fn(format!("set_{spelling}"), set_colour)
            .register_fn(format!("set_{spelling}"), mix_colour)
            .register_fn(format!("set_{spelling}"), mix_listed_colour)
            .register_set(spelling, set_colour)
            .register_set(spelling, mix_listed_colour);
    }
    // Rhai prints whatever a function called `print` gives.
    engine
        .register_fn("print", |context: NativeCallContext, a: Dynamic, b: Dynamic| joined(&context, [a, b]))
        .register_fn("print", |context: NativeCallContext, a: Dynamic, b: Dynamic, c: Dynamic| {
            joined(&context, [a, b, c])
        })
        .register_fn(
            "print",
            |context: NativeCallContext, a: Dynamic, b: Dynamic, c: Dynamic, d: Dynamic| {
                joined(&context, [a, b, c, d])
            },
        );
}

fn as_text(context: &NativeCallContext, value: Dynamic) -> Outcome<ImmutableString> {
    context.call_native_fn(FUNC_TO_STRING, (value,))
}

fn joined<const N: usize>(context: &NativeCallContext, values: [Dynamic; N]) -> Outcome<String> {
    let texts = values.into_iter().map(|value| as_text(context, value));
    Ok(texts.collect::<Outcome<Vec<_>>>()?.join(" "))
}

/// Gives the value back, so that it can be wrapped round part of a formula.
fn note_value(context: NativeCallContext, me: &mut Me, text: &str, value: Dynamic) -> Outcome<Dynamic> {
    let measured = if let Some(vector) = as_vector(&value) {
        me.call.note(|| Note::Vector(label(text), vector));
        Some(vector.length())
    } else if let Some(number) = as_number(&value) {
        me.call.note(|| Note::Number(label(text), number));
        Some(number)
    } else {
        let written = as_text(&context, value.clone())?;
        me.call.note(|| Note::Remark(format!("{}: {}", label(text), shorten(&written)).into()));
        // The mean is then the share of vehicles for which it is true.
        value.as_bool().ok().map(f32::from)
    };
    me.call.measure(text, measured.filter(|number| number.is_finite()));
    Ok(value)
}

fn note_point(me: &mut Me, text: &str, point: Vec2) -> Outcome<Vec2> {
    let point = finite(point)?;
    me.call.note(|| Note::Point(label(text), point));
    Ok(point)
}

fn note_line(me: &mut Me, from: Vec2, to: Vec2) -> Outcome<()> {
    let from = finite(from)?;
    let to = finite(to)?;
    me.call.note(|| Note::Line(from, to));
    Ok(())
}

fn note_circle(me: &mut Me, text: &str, centre: Vec2, radius: Dynamic) -> Outcome<()> {
    let centre = finite(centre)?;
    let radius = distance(&radius)?;
    me.call.note(|| Note::Zone(label(text), centre, radius));
    Ok(())
}

fn label(text: &str) -> Label {
    shorten(text).into()
}

fn set_label(context: NativeCallContext, me: &mut Me, value: Dynamic) -> Outcome<()> {
    let text = printable(&shorten(&as_text(&context, value)?));
    me.call.effects().state.shown.label = (!text.trim().is_empty()).then(|| text.into());
    Ok(())
}

fn set_colour(me: &mut Me, name: ImmutableString) -> Outcome<()> {
    let folded = spelling::fold(&name).replace("gray", "grey");
    let colour = match COLOURS.iter().find(|(known, _)| *known == folded) {
        Some((_, number)) => {
            let [_, red, green, blue] = number.to_be_bytes();
            Colour([red, green, blue])
        }
        None => Colour::from_value(&Value::Text(folded)).map_err(|_| {
            let names = COLOURS.map(|(known, _)| known).join(", ");
            runtime_error(format!("{} is no colour: use \"#rrggbb\", or one of {names}", quoted(&name)))
        })?,
    };
    me.call.effects().state.shown.colour = Some(colour);
    Ok(())
}

fn mix_colour(me: &mut Me, red: Dynamic, green: Dynamic, blue: Dynamic) -> Outcome<()> {
    // The cast keeps it from 0 to 255.
    let channel = |value| number(value).map(|number| number.round() as u8);
    me.call.effects().state.shown.colour = Some(Colour([channel(&red)?, channel(&green)?, channel(&blue)?]));
    Ok(())
}

fn mix_listed_colour(me: &mut Me, channels: Array) -> Outcome<()> {
    match <[Dynamic; 3]>::try_from(channels) {
        Ok([red, green, blue]) => mix_colour(me, red, green, blue),
        Err(_) => Err(runtime_error("a colour has three numbers: red, green and blue, each up to 255")),
    }
}
