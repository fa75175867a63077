//! Random numbers, which belong to a vehicle and a step, and noise, which belongs to nobody.

use std::f32::consts::TAU;

use fastnoise_lite::FastNoiseLite;
use glam::{Vec2, Vec3};
use rhai::{Dynamic, Engine, NativeCallContext};

use super::bindings::Me;
use super::guards::Context;
use crate::behaviours::script::runtime::values::{Outcome, as_vector, number, runtime_error};
use crate::math::random::Rng;

/// Noise is alike at all the corners of its lattice, where whole numbers such as ids would fall.
const OFF_THE_LATTICE: Vec3 = Vec3::new(0.371, 0.613, 0.197);
/// Noise repeats after this, which keeps the lattice's own numbers in range.
const NOISE_PERIOD: f32 = 1e6;

type Draw = fn(&mut Rng, &[Dynamic]) -> Outcome<Dynamic>;

pub fn register(engine: &mut Engine) {
    for (name, draw) in [("random", random as Draw), ("gaussian", gaussian)] {
        engine
            .register_fn(name, move |me: Me| draw(&mut me.call.effects().rng, &[]))
            .register_fn(name, move |me: Me, a: Dynamic| draw(&mut me.call.effects().rng, &[a]))
            .register_fn(name, move |me: Me, a: Dynamic, b: Dynamic| {
                draw(&mut me.call.effects().rng, &[a, b])
            })
            .register_fn(name, move |context: NativeCallContext| without_me(&context, draw, &[]))
            .register_fn(name, move |context: NativeCallContext, a: Dynamic| without_me(&context, draw, &[a]))
            .register_fn(name, move |context: NativeCallContext, a: Dynamic, b: Dynamic| {
                without_me(&context, draw, &[a, b])
            });
    }
    engine
        .register_fn("noise", |x: Dynamic| noise(&[x]))
        .register_fn("noise", |x: Dynamic, y: Dynamic| noise(&[x, y]))
        .register_fn("noise", |x: Dynamic, y: Dynamic, z: Dynamic| noise(&[x, y, z]));
}

fn without_me(context: &NativeCallContext, draw: Draw, arguments: &[Dynamic]) -> Outcome<Dynamic> {
    let running = context.tag().and_then(Dynamic::read_lock::<Context>);
    match running.as_ref().and_then(|running| running.call.as_ref()) {
        Some(call) => draw(&mut call.effects().rng, arguments),
        None => Err(runtime_error(
            "chance belongs to a vehicle, so it works only in `steer`: here, use `noise(x, y)`",
        )),
    }
}

fn random(rng: &mut Rng, arguments: &[Dynamic]) -> Outcome<Dynamic> {
    if let [only] = arguments
        && let Ok(items) = only.as_array_ref()
    {
        let place = (rng.between(0.0, items.len() as f32) as usize).min(items.len().saturating_sub(1));
        return items
            .get(place)
            .cloned()
            .ok_or_else(|| runtime_error("the list is empty, so nothing can be picked"));
    }
    let [low, high] = match arguments {
        [] => [0.0, 1.0],
        [high] => [0.0, number(high)?],
        [low, high, ..] => [number(low)?, number(high)?],
    };
    Ok(Dynamic::from(rng.between(low, high)))
}

/// By the method of Box and Muller.
fn gaussian(rng: &mut Rng, arguments: &[Dynamic]) -> Outcome<Dynamic> {
    let mean = arguments.first().map_or(Ok(0.0), number)?;
    let deviation = arguments.get(1).map_or(Ok(1.0), number)?;
    let above_zero = 1.0 - rng.between(0.0, 1.0);
    let radius = (-2.0 * libm::logf(above_zero)).sqrt();
    Ok(Dynamic::from(mean + deviation * radius * libm::cosf(rng.between(0.0, TAU))))
}

fn noise(arguments: &[Dynamic]) -> Outcome<f32> {
    let mut coordinates = Vec::new();
    for argument in arguments {
        match as_vector(argument) {
            Some(Vec2 { x, y }) => coordinates.extend([x, y]),
            None => coordinates.push(number(argument)?),
        }
    }
    if coordinates.len() > 3 || !coordinates.iter().all(|coordinate| coordinate.is_finite()) {
        return Err(runtime_error("`noise` takes up to three finite numbers, of which a vector is two"));
    }
    coordinates.resize(3, 0.0);
    let Vec3 { x, y, z } = Vec3::from_slice(&coordinates) % NOISE_PERIOD + OFF_THE_LATTICE;
    let mut noise = FastNoiseLite::new();
    // Simplex noise turns about twice within its own unit.
    noise.set_frequency(Some(0.5));
    Ok(((noise.get_noise_3d(x, y, z) + 1.0) / 2.0).clamp(0.0, 1.0))
}
