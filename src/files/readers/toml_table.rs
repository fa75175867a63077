//! Fills parameters from a TOML table, and says on which line anything is wrong.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_hints;
use super::toml_precheck::{self, line_of};
use crate::error::{Error, ErrorKind};
use crate::files::foreign;
use crate::files::format::check_format;
use crate::params::spelling::Nearest;
use crate::params::{Params, Unit, Value, slips, spelling};
use crate::scene::address::Setting;
use crate::scene::data::{Scene, WorldSettings};
use crate::scene::group::Group;
use crate::text::shorten;

/// A file's text, ready to parse.
pub struct Source<'a> {
    pub name: &'a str,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &str) -> Result<Self, Error> {
        match toml_precheck::prepare(text) {
            Ok(prepared) => Ok(Self { name, text: prepared }),
            Err(refusal) => Err(unless_foreign(name, text, refusal.error.on_line(name, refusal.line))),
        }
    }

    pub fn parse(&self) -> Result<Spanned<DeTable<'_>>, Error> {
        DeTable::parse(&self.text)
            .map_err(|error| unless_foreign(self.name, &self.text, self.syntax_error(&error)))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line_number = line_of(&self.text, offset);
        // An error at the very end of a file is on a line with no text.
        let line = self.text.lines().nth(line_number - 1).unwrap_or("");
        let cause = toml_hints::hint(&self.text, offset, line).unwrap_or_else(|| error.message().to_owned());
        let message = format!("{cause}, in `{}`", shorten(line.trim()));
        Error::new(ErrorKind::Syntax, message).on_line(self.name, line_number)
    }
}

/// What is wrong with one line does not matter, if the whole is another sort of file.
fn unless_foreign(name: &str, text: &str, error: Error) -> Error {
    match foreign::identify(text) {
        Some(foreign) => foreign.about(name),
        None => error,
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    source: &'a Source<'a>,
    entries: &'a DeTable<'a>,
    /// Where it begins in the text, in bytes.
    start: usize,
    /// Of the world that it is part of, for errors.
    unit: Unit,
}

impl<'a> Table<'a> {
    /// The tables inside it have that unit too.
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// The top of a file, whose `format` must be one that this release reads.
    pub fn top(source: &'a Source<'a>, entries: &'a DeTable<'a>) -> Result<Self, Error> {
        let top = Self { source, entries, start: 0, unit: Unit::Pixels };
        if let Some(format) = top.value("format")? {
            let Some(number) = format.number() else {
                return Err(top.about_key("format", format.expected_number("a whole number")));
            };
            check_format(number).map_err(|error| top.at_key("format", error))?;
        }
        Ok(top)
    }

    fn find(&self, key: &str) -> Option<&'a Spanned<DeValue<'a>>> {
        let (_, value) = self.entries.iter().find(|(name, _)| spelling::fold(name.get_ref()) == key)?;
        Some(value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// The text of the whole file.
    pub fn file_text(&self) -> &'a str {
        &self.source.text
    }

    /// Refuses a file that has nothing in it.
    pub fn check_not_empty(&self) -> Result<(), Error> {
        if self.source.text.trim().is_empty() {
            Err(foreign::empty().about(self.source.name))
        } else {
            Ok(())
        }
    }

    /// As the file spells them.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.entries.keys().map(|key| key.get_ref().as_ref())
    }

    /// Puts an error on the line where this table begins.
    pub fn at_start(&self, error: Error) -> Error {
        self.at_offset(self.start, error)
    }

    /// Puts an error on the line of `key`, or of this table if it lacks the key.
    pub fn at_key(&self, key: &str, error: Error) -> Error {
        match self.find(key) {
            Some(value) => self.at_offset(value.span().start, error),
            None => self.at_start(error),
        }
    }

    /// Like [`Self::at_key`], and names the key as well.
    pub fn about_key(&self, key: &str, error: Error) -> Error {
        self.at_key(key, error.about(format_args!("`{key}`")))
    }

    fn at_offset(&self, offset: usize, error: Error) -> Error {
        error.on_line(self.source.name, line_of(&self.source.text, offset))
    }

    pub fn value(&self, key: &str) -> Result<Option<Value>, Error> {
        let Some(found) = self.find(key) else { return Ok(None) };
        let value = to_value(found.get_ref()).map_err(|error| self.about_key(key, error))?;
        Ok(Some(value))
    }

    /// Sets every key as a parameter, except those that the caller reads itself.
    pub fn fill(&self, params: &mut dyn Params, callers_keys: &[&str]) -> Result<(), Error> {
        match self.fill_what_fits(params, callers_keys, 1).pop() {
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }

    /// Like [`Self::fill`], but goes on past a key that cannot be set. Gives each of those with its error.
    pub fn fill_what_fits(
        &self,
        params: &mut dyn Params,
        callers_keys: &[&str],
        max_errors: usize,
    ) -> Vec<(&'a str, Error)> {
        let specs = params.specs();
        let mut known = callers_keys.to_vec();
        known.extend(specs.iter().map(|spec| &*spec.key));
        let mut seen = Vec::new();
        let mut set = |written_key: &str, value: &DeValue| {
            let Some(index) = spelling::position(written_key, known.iter().copied()) else {
                return Err(unknown_key(written_key, &known));
            };
            let key = known[index];
            if seen.contains(&index) {
                return Err(Error::invalid(format!("`{key}` is given twice, in two spellings")));
            }
            seen.push(index);
            if index < callers_keys.len() {
                return Ok(());
            }
            let value = to_value(value).map_err(|error| error.about(format_args!("`{key}`")))?;
            self.unit.set(params, key, &value)
        };
        let mut errors = Vec::new();
        for (key, value) in self.entries {
            if errors.len() == max_errors {
                break;
            }
            let outcome = set(key.get_ref(), value.get_ref());
            if let Err(error) = outcome {
                errors.push((key.get_ref().as_ref(), self.at_offset(key.span().start, error)));
            }
        }
        errors
    }

    pub fn filled<P: Params + Default>(&self, callers_keys: &[&str]) -> Result<P, Error> {
        let mut params = P::default();
        self.fill(&mut params, callers_keys)?;
        Ok(params)
    }

    /// The tables under a key, whether written `[key]`, `[[key]]` or inline.
    pub fn tables(&self, key: &str) -> Result<Vec<Self>, Error> {
        let Some(value) = self.find(key) else { return Ok(Vec::new()) };
        if let DeValue::Array(items) = value.get_ref() {
            items.iter().map(|item| self.inner_table(key, item)).collect()
        } else {
            Ok(vec![self.inner_table(key, value)?])
        }
    }

    fn inner_table(&self, key: &str, value: &'a Spanned<DeValue<'a>>) -> Result<Self, Error> {
        let start = value.span().start;
        let DeValue::Table(entries) = value.get_ref() else {
            let message = match key {
                "target" => {
                    "`target` is a table here, such as [target] with position = [x, y] below it. The mouse \
                             moves it without being named"
                        .to_owned()
                }
                "vehicles" => {
                    "`vehicles` takes tables, such as [{ position = [x, y] }]; for a number, write `count`"
                        .to_owned()
                }
                "behaviour" => {
                    "`behaviour` takes tables, such as [[group.behaviour]] with kind = \"seek\" below it"
                        .to_owned()
                }
                "state" => {
                    "`state` takes tables, such as [[group.state]] with name = \"patrol\" below it".to_owned()
                }
                _ => format!("`{key}` takes tables, such as [[{key}]] or {{ key = value }}"),
            };
            return Err(self.at_offset(start, Error::invalid(message)));
        };
        Ok(Self { entries, start, ..*self })
    }

    /// Fills `params` from the one table under a key, if it is there.
    pub fn fill_from(&self, key: &str, params: &mut dyn Params) -> Result<(), Error> {
        match &self.tables(key)?[..] {
            [] => Ok(()),
            [table] => table.fill(params, &[]),
            [_, second, ..] => Err(second.at_start(Error::invalid(format!("there can be only one [{key}]")))),
        }
    }

    /// The addresses and values under a key. `"car.mass" = 2` and `car.mass = 2` are the same.
    pub fn settings(&self, key: &str) -> Result<Vec<Setting>, Error> {
        let mut settings = Vec::new();
        // Each table that is yet to be read, with the start of the addresses in it.
        let mut to_do: Vec<(String, &DeTable)> = Vec::new();
        for table in self.tables(key)? {
            to_do.push((String::new(), table.entries));
        }
        while let Some((prefix, entries)) = to_do.pop() {
            for (name, written) in entries {
                let address = format!("{prefix}{}", name.get_ref());
                if let DeValue::Table(inner) = written.get_ref() {
                    to_do.push((address + ".", inner));
                } else {
                    let here = |error| self.at_offset(written.span().start, error);
                    settings.push((address, to_value(written.get_ref()).map_err(here)?));
                }
            }
        }
        Ok(settings)
    }
}

/// A key belongs to the last header above it, so a good key often lands in the wrong table.
fn unknown_key(key: &str, known: &[&str]) -> Error {
    let is_key_of = |params: &dyn Params| params.spec(key).is_ok();
    let home = match spelling::fold(key).as_str() {
        "behaviour" => "after a [[group]], written [[group.behaviour]]",
        "kind" | "weight" | "target" => "under a [[group.behaviour]]",
        name if name == "vehicles" || is_key_of(&Group::default()) => {
            "under a [[group]], above its behaviours"
        }
        _ if is_key_of(&WorldSettings::default()) => "under [world]",
        _ if is_key_of(&Scene::default()) => "at the top, above every header",
        _ => return spelling::unknown("key", key, known),
    };
    let meant = match spelling::nearest(key, known) {
        Nearest::Likely(nearest) => Some(nearest),
        Nearest::Unlikely(_) | Nearest::NoNames => known.iter().copied().find(|known| known.ends_with(key)),
    };
    let key = shorten(key);
    let message = match meant {
        Some(meant) => format!("unknown key `{key}`: did you mean `{meant}`? Or else it belongs {home}"),
        None => {
            format!("unknown key `{key}` here: it belongs {home}. The keys here are {}", known.join(", "))
        }
    };
    Error::new(ErrorKind::UnknownName, message)
}

/// A number that cannot be held becomes one that no range admits, and is refused there by name.
fn to_value(value: &DeValue) -> Result<Value, Error> {
    match value {
        DeValue::String(text) => Ok(Value::Text(text.to_string())),
        DeValue::Boolean(on) => Ok(Value::Switch(*on)),
        DeValue::Integer(digits) => {
            let whole = i64::from_str_radix(digits.as_str(), digits.radix());
            Ok(Value::Number(whole.map_or(f64::INFINITY, |whole| whole as f64)))
        }
        DeValue::Float(digits) => Ok(Value::Number(digits.as_str().parse().unwrap_or(f64::NAN))),
        DeValue::Array(items) => {
            let items: Result<Vec<Value>, Error> =
                items.iter().map(|item| to_value(item.get_ref())).collect();
            Ok(Value::List(items?))
        }
        DeValue::Table(entries) if entries.keys().any(|key| key.get_ref() == "x") => {
            Err(Error::invalid(slips::POINT))
        }
        DeValue::Datetime(_) | DeValue::Table(_) => {
            Err(Error::invalid(format!("a {} cannot stand here", value.type_str())))
        }
    }
}

/// A value as typed after `--set` or into the window: TOML if it is that, and otherwise bare text.
pub fn typed_value(text: &str) -> Value {
    let text = text.trim();
    if let Some(value) = value_if_toml(text) {
        return value;
    }
    // Rust reads a few numbers that TOML does not, such as `.5`.
    match text.parse() {
        Ok(number) => Value::Number(number),
        Err(_) => Value::Text(text.into()),
    }
}

fn value_if_toml(text: &str) -> Option<Value> {
    // The precheck reads whole lines.
    const KEY: &str = "x=";
    let line = toml_precheck::prepare(&format!("{KEY}{text}")).ok()?;
    let parsed = DeValue::parse(&line[KEY.len()..]).ok()?;
    to_value(parsed.get_ref()).ok()
}
