//! A small macroquad game: lead the dog with the mouse, and herd the sheep into the pen.
//!
//! The game owns its vehicles, and takes only the forces from Steerlab.
//!
//! ```text
//! cargo run --release --example game --no-default-features
//! ```

use macroquad::prelude::*;
use steerlab::steering::{self, Memory};
use steerlab::{Vec2, Vehicle};

const FIELD: Vec2 = Vec2::new(800.0, 600.0);
const PEN: Rect = Rect { x: 580.0, y: 200.0, w: 200.0, h: 200.0 };
const SHEEP: u8 = 24;
/// Every step is as long, so that the game is the same on any screen.
const DT: f32 = 1.0 / 60.0;
/// After a hitch, the game slows down sooner than leap.
const LONGEST_FRAME: f32 = 0.1;

struct Game {
    dog: Vehicle,
    flock: Vec<Vehicle>,
    /// One for each sheep.
    memories: Vec<Memory>,
}

impl Game {
    fn new() -> Self {
        let mut dog = Vehicle::new(Vec2::new(60.0, 300.0), Vec2::ZERO);
        dog.max_speed = 320.0;
        dog.max_force = 1200.0;
        dog.response_time = 0.1;

        let mut flock = Vec::new();
        for number in 0..SHEEP {
            let place = Vec2::new(f32::from(number % 6), f32::from(number / 6));
            let mut sheep = Vehicle::new(Vec2::new(250.0, 240.0) + place * 36.0, Vec2::ZERO);
            sheep.max_speed = 110.0;
            flock.push(sheep);
        }
        Self { dog, flock, memories: (0..SHEEP).map(|seed| Memory::new(seed.into())).collect() }
    }

    /// All the forces are found before anything moves, so that no sheep has a head start.
    fn step(&mut self, mouse: Vec2) {
        let mut forces = Vec::new();
        for (sheep, memory) in self.flock.iter().zip(&mut self.memories) {
            let fear = steering::flee(sheep, self.dog.position, 130.0);
            let room = steering::separation(sheep, &self.flock, 28.0);
            let company = steering::cohesion(sheep, &self.flock, 140.0);
            let fence = steering::contain(sheep, FIELD, 20.0);
            let grazing = steering::wander(sheep, 200.0, memory, DT);
            let laziness = steering::cruise(sheep, 0.0);
            forces.push(fear + room + 0.1 * company + 2.0 * fence + 0.05 * grazing + 0.4 * laziness);
        }
        for (sheep, force) in self.flock.iter_mut().zip(forces) {
            sheep.advance(force, DT);
        }
        self.dog.advance(steering::arrive(&self.dog, mouse, 130.0), DT);
    }

    fn penned(&self) -> usize {
        self.flock.iter().filter(|sheep| PEN.contains(sheep.position)).count()
    }

    fn draw(&self) {
        clear_background(DARKGREEN);
        draw_rectangle_lines(PEN.x, PEN.y, PEN.w, PEN.h, 6.0, BEIGE);
        for sheep in &self.flock {
            draw_animal(sheep, WHITE);
        }
        draw_animal(&self.dog, ORANGE);
        draw_text(format!("Penned {} / {SHEEP}", self.penned()), 16.0, 36.0, 36.0, WHITE);
    }
}

fn draw_animal(animal: &Vehicle, colour: Color) {
    let head = animal.position + animal.heading * animal.radius;
    draw_circle(animal.position.x, animal.position.y, animal.radius, colour);
    draw_circle(head.x, head.y, animal.radius / 2.0, BLACK);
}

#[macroquad::main("Sheepdog")]
async fn main() {
    let mut game = Game::new();
    let mut seconds_due = 0.0;
    loop {
        seconds_due += get_frame_time().min(LONGEST_FRAME);
        while seconds_due >= DT {
            game.step(mouse_position().into());
            seconds_due -= DT;
        }
        game.draw();
        next_frame().await;
    }
}
