//! The names that are written into a script. No script may use one itself.

pub const PREFIX: &str = "__steerlab";
/// `(value)`: a decimal that is whole, as a whole number. Any other decimal is an error.
pub const WHOLE: &str = "__steerlab_whole";
/// `(value, "variable")`: the same for an index, which reads the variable without copying it.
pub const INDEX: &str = "__steerlab_index";
/// `(value)`: the same for a `switch`, where any other decimal stays as it is.
pub const CASE: &str = "__steerlab_case";
/// `(name)`: a type's name, which is the same for both kinds of number.
pub const TYPE: &str = "__steerlab_type";
/// `(value)`: charges for its size, and gives it back.
pub const WEIGH: &str = "__steerlab_weigh";
/// `(value)`: charges for a call that may have made a long list, and gives its result back.
pub const BULK: &str = "__steerlab_bulk";
/// `(variable)`: nothing. Reading the variable is what is charged for.
pub const TOUCH: &str = "__steerlab_touch";
/// A variable that stands for `this`, which Rhai lets nobody watch.
pub const THIS: &str = "__steerlab_this";
/// A variable that is read outside the functions, to let them see the constants so far.
pub const SHARE: &str = "__steerlab_share";
/// `(line)`: the loop on that line begins.
pub const LOOP: &str = "__steerlab_loop";
/// `(line)`: the loop on that line goes round.
pub const ROUND: &str = "__steerlab_round";
/// `("message")`: stops the script.
pub const REFUSE: &str = "__steerlab_refuse";
