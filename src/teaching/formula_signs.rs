//! The signs that a formula can name after a backslash.

#[rustfmt::skip]
pub const LETTERS: &[(&str, char)] = &[
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'),
    ("varepsilon", 'ε'), ("zeta", 'ζ'), ("eta", 'η'), ("theta", 'θ'), ("iota", 'ι'),
    ("kappa", 'κ'), ("lambda", 'λ'), ("mu", 'μ'), ("nu", 'ν'), ("xi", 'ξ'),
    ("pi", 'π'), ("rho", 'ρ'), ("sigma", 'σ'), ("tau", 'τ'), ("upsilon", 'υ'),
    ("phi", 'ϕ'), ("varphi", 'φ'), ("chi", 'χ'), ("psi", 'ψ'), ("omega", 'ω'),
    ("Gamma", 'Γ'), ("Delta", 'Δ'), ("Theta", 'Θ'), ("Lambda", 'Λ'), ("Xi", 'Ξ'),
    ("Pi", 'Π'), ("Sigma", 'Σ'), ("Upsilon", 'Υ'), ("Phi", 'Φ'), ("Psi", 'Ψ'),
    ("Omega", 'Ω'), ("infty", '∞'), ("partial", '∂'), ("nabla", '∇'), ("sum", '∑'),
    ("int", '∫'), ("circ", '∘'), ("degree", '°'), ("ldots", '…'), ("dots", '…'),
    ("|", '‖'),
];

#[rustfmt::skip]
pub const OPERATORS: &[(&str, char)] = &[
    ("times", '×'), ("cdot", '·'), ("div", '÷'), ("pm", '±'), ("le", '≤'),
    ("leq", '≤'), ("ge", '≥'), ("geq", '≥'), ("ne", '≠'), ("neq", '≠'),
    ("approx", '≈'), ("sim", '∼'), ("propto", '∝'), ("to", '→'), ("rightarrow", '→'),
    ("leftarrow", '←'), ("Rightarrow", '⇒'), ("perp", '⊥'),
];

pub const FUNCTIONS: &[&str] = &["sin", "cos", "tan", "exp", "ln", "log", "min", "max"];

/// In font sizes, as in TeX. The first is the space between words.
pub const SPACES: &[(&str, f32)] = &[(" ", 0.33), (",", 0.17), (";", 0.28), ("quad", 1.0), ("qquad", 2.0)];
