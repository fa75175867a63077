//! What a program that uses the library can rely on.

mod extension;
mod simulation;
mod steering;
