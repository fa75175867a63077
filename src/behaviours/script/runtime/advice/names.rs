//! Advice on a variable, a property or a function that does not exist.

use std::collections::BTreeSet;

use super::habits;
use crate::behaviours::built_in::BuiltIn;
use crate::behaviours::script::runtime::registered::REGISTERED;
use crate::behaviours::script::vocabulary::{self, Entry, Owner};
use crate::params::spelling::{self, Nearest};
use crate::text::shorten;

const NOTHING_FOUND: &str = "nothing was found, so test for `!= ()` first";

/// `sort` is a sort of value in plain words.
fn owner_of(sort: &str) -> Owner {
    match sort {
        "`me`" => Owner::Me,
        "`world`" => Owner::World,
        "a neighbour" => Owner::Neighbour,
        "a vector" => Owner::Vector,
        "a list" => Owner::List,
        _ => Owner::Nobody,
    }
}

fn entries_of(owner: Owner) -> impl Iterator<Item = &'static Entry> + Clone {
    vocabulary::entries().filter(move |entry| entry.owner() == owner)
}

fn names_of(entries: impl Iterator<Item = &'static Entry>) -> Vec<&'static str> {
    let mut names: Vec<&str> = entries.map(Entry::name).collect();
    names.dedup();
    names
}

/// How a name is written, if it is known here in any spelling.
fn forms_of(name: &str, entries: impl Iterator<Item = &'static Entry>) -> Option<String> {
    let alike = entries.filter(|entry| habits::are_alike(entry.name(), name));
    let forms: Vec<String> = alike.map(|entry| format!("`{}`", entry.form)).collect();
    (!forms.is_empty()).then(|| format!("write {}", forms.join(" or ")))
}

/// The likeliest of some names, if any is likely, and then all of them.
pub fn choices(name: &str, intro: &str, names: &[&str]) -> String {
    let all = format!("{intro} {}", names.join(", "));
    match spelling::nearest(name, names) {
        Nearest::Likely(nearest) => format!("did you mean `{nearest}`? {all}"),
        Nearest::Unlikely(_) | Nearest::NoNames => format!("no name is like it. {all}"),
    }
}

/// `declared` are the variables of the whole script, whether in sight or not.
pub fn unknown_variable(name: &str, declared: &[&str], is_assigned: bool) -> String {
    let advice = if is_assigned {
        format!("make it first, with `let {name} = …;`")
    } else if ["me", "world"].contains(&name) {
        format!(
            "only `steer` is given it, so pass it on, as in `fn helper({name})`. A field's script has none"
        )
    } else if declared.contains(&name) {
        "a variable lasts from its `let` to the end of those braces, and other functions cannot see it"
            .to_owned()
    } else if let Some(forms) = forms_of(name, vocabulary::entries().filter(|entry| !entry.is_function())) {
        forms
    } else if let Some(habit) = habits::for_name(name) {
        habit.to_owned()
    } else if let Some(forms) = forms_of(name, vocabulary::entries()) {
        forms
    } else {
        choices(name, "The variables are", declared)
    };
    format!("there is no variable `{}` here: {advice}", shorten(name))
}

pub fn unknown_property(name: &str, sort: &str, is_assigned: bool) -> String {
    let owner = owner_of(sort);
    if sort == "nothing" {
        return format!("there is no `{}` to read: {NOTHING_FOUND}", shorten(name));
    }
    let advice = if sort == "a function" {
        "call it with brackets; for sliders, begin with `fn steer(me, world, sliders)`".to_owned()
    } else if let Some(forms) = forms_of(name, entries_of(owner)) {
        forms
    } else if matches!(owner, Owner::Me | Owner::Neighbour) && ["x", "y"].contains(&name) {
        format!("write `position.{name}`")
    } else if let Some(habit) = habits::for_name(name) {
        habit.to_owned()
    } else if owner == Owner::Me && is_assigned {
        format!(
            "keep a value of your own with `me.remember(\"{name}\", value)`, and `me.recall(\"{name}\", otherwise)`"
        )
    } else if owner == Owner::List && forms_of(name, entries_of(Owner::Neighbour)).is_some() {
        format!("take one of its items first, as in `list[0].{name}`, or loop with `for other in list`")
    } else if owner == Owner::Neighbour && forms_of(name, entries_of(Owner::Me)).is_some() {
        of_ones_own()
    } else if owner == Owner::Nobody {
        "is it what you took it for? `print(value)` shows".to_owned()
    } else {
        let available =
            choices(name, "It has", &names_of(entries_of(owner).filter(|entry| !entry.is_function())));
        match forms_of(name, vocabulary::entries()) {
            Some(forms) => format!("perhaps {forms}; {available}"),
            None => available,
        }
    };
    format!("{sort} has no `{}`: {advice}", shorten(name))
}

fn of_ones_own() -> String {
    let readable = names_of(entries_of(Owner::Neighbour)).join(", ");
    format!("only `me` has it. Of another vehicle, a script can read {readable}")
}

/// For a property that no sort of value has. `own_words` may name the script's sliders and fields.
pub fn property_of_nothing(name: &str, own_words: &BTreeSet<&str>) -> String {
    let mut known: Vec<&str> = names_of(vocabulary::entries().filter(|entry| !entry.is_function()));
    known.extend(own_words);
    let advice = if let Some(habit) = habits::for_name(name) {
        habit.to_owned()
    } else if let Some(forms) = forms_of(name, vocabulary::entries()) {
        forms
    } else if let Nearest::Likely(nearest) = spelling::nearest(name, &known) {
        format!("did you mean `{}`?", shorten(nearest))
    } else {
        let of_neighbours = names_of(entries_of(Owner::Neighbour)).join(", ");
        format!("a record has only the fields that it is given, and a neighbour has {of_neighbours}")
    };
    format!("nothing is called `.{}`: {advice}", shorten(name))
}

/// `sorts` are those of the arguments, beginning with whatever stood before the dot.
pub fn unknown_function(name: &str, sorts: &[&str], own_functions: &[&str]) -> String {
    let owner = sorts.first().map_or(Owner::Nobody, |sort| owner_of(sort));
    let is_method = matches!(owner, Owner::Me | Owner::World);
    let given = if is_method { &sorts[1..] } else { sorts };
    let callable = entries_of(owner).chain(entries_of(Owner::Nobody).filter(|_| owner != Owner::Nobody));

    let is_known = callable.clone().any(|entry| entry.name() == name);
    let advice = if let Some(habit) = habits::for_call(name, sorts.len()) {
        habit.to_owned()
    } else if sorts.first() == Some(&"a range") {
        "a range is no list, so go through it with `for i in 0..10 { list.push(…); }`".to_owned()
    } else if let Some(forms) = forms_of(name, callable.clone()) {
        format!("{forms}{}", advice_on_arguments(given))
    } else if owner == Owner::Neighbour && forms_of(name, entries_of(Owner::Me)).is_some() {
        of_ones_own()
    } else if let Some(habit) = habits::for_name(name) {
        habit.to_owned()
    } else if let Some(forms) = forms_of(name, vocabulary::entries()) {
        forms
    } else if BuiltIn::of_kind(name).is_ok() {
        format!("write `me.ask(\"{name}\")`")
    } else if !is_method && REGISTERED.has(name, true, None) {
        return format!("`{name}` cannot take these values: Rhai's manual says what it can");
    } else {
        let functions = if is_method { entries_of(owner).collect::<Vec<_>>() } else { callable.collect() };
        let names = names_of(functions.into_iter().filter(|entry| entry.is_function()));
        let own_functions = if is_method { &[] } else { own_functions };
        choices(name, "There are", &[own_functions, &names].concat())
    };
    if is_known && !given.is_empty() {
        format!("`{name}` cannot take {}: {advice}", given.join(" and "))
    } else {
        format!("there is no `{}(…)` here: {advice}", shorten(name))
    }
}

fn advice_on_arguments(sorts: &[&str]) -> String {
    if sorts.contains(&"nothing") {
        format!("; {NOTHING_FOUND}. `me.goal` is nothing unless the group has `goals`")
    } else if sorts.contains(&"a neighbour") || sorts.contains(&"`me`") {
        "; a vehicle's place is its `.position`".to_owned()
    } else if sorts.starts_with(&["a number", "a number"]) || sorts.contains(&"a list") {
        "; a point or a vector is written `vec(x, y)`".to_owned()
    } else {
        String::new()
    }
}

pub fn unknown_operation(operator: &str, sorts: &[&str]) -> String {
    let has = |sort| sorts.contains(&sort);
    let advice = if operator.starts_with('^') {
        "for a power, write `x ** 2`"
    } else if has("nothing") {
        "a search found nothing, or an `if` has no `else`, or a function does not end on its value"
    } else if has("a neighbour") || has("`me`") {
        "use its `.position`, or another of its values"
    } else if sorts == ["a vector", "a vector"] {
        "write `dot(a, b)`, or `vec(a.x * b.x, a.y * b.y)`"
    } else if has("a vector") && has("a number") {
        "use `vec(x, y)` for both, or the vector's `.length`; a sum of vectors begins as `vec(0, 0)`"
    } else if has("a list") {
        "a vector is written `vec(x, y)`, and a list is filled by `list.pad(count, item)`"
    } else if has("true or false") {
        "write `if test { 1 } else { 0 }`"
    } else if operator == "!" {
        "compare it, as in `x == 0` or `hit == ()`"
    } else {
        "`print(value)` shows what each is"
    };
    format!("`{operator}` does not work on {}: {advice}", sorts.join(" and "))
}
