//! What a script's text says that it may do, besides giving a force.

#[derive(Debug, Default)]
pub struct Traits {
    /// The labels under which it notes values that can be measured.
    pub noted_labels: Vec<String>,
    /// Whether it may change the weights of its chain, and so must run before the other links.
    pub sets_weights: bool,
    /// Whether it may colour or label its vehicle.
    pub sets_looks: bool,
}
