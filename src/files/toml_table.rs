//! Fills parameters from a TOML table, and says on which line anything is wrong.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::format::check_format;
use super::toml_precheck;
use crate::error::Error;
use crate::params::{Params, Value, spelling};
use crate::text::shorten;

/// A file's text, ready to parse.
pub struct Source<'a> {
    pub name: &'a str,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &str) -> Result<Self, Error> {
        let text = toml_precheck::prepare(text)
            .map_err(|(at, fault)| Error::at(name, Some(line_of(text, at)), fault))?;
        Ok(Self { name, text })
    }

    pub fn parse(&self) -> Result<Spanned<DeTable<'_>>, Error> {
        DeTable::parse(&self.text).map_err(|error| {
            let line = line_of(&self.text, error.span().map_or(0, |span| span.start));
            let text = self.text.lines().nth(line - 1).unwrap_or_default();
            let cause = toml_precheck::hint(text)
                .filter(|_| !error.message().contains("duplicate"))
                .unwrap_or(error.message());
            Error::at(self.name, Some(line), format!("{cause}, in `{}`", shorten(text.trim())))
        })
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    source: &'a Source<'a>,
    entries: &'a DeTable<'a>,
    start: usize,
}

impl<'a> Table<'a> {
    /// The top of a file, whose `format` must be one that this release reads.
    pub fn top(source: &'a Source<'a>, entries: &'a DeTable<'a>) -> Result<Self, Error> {
        let top = Self { source, entries, start: 0 };
        if let Some(format) = top.value("format")? {
            let number = format.number().ok_or_else(|| format.expected("a whole number").about("`format`"));
            number.and_then(check_format).map_err(|fault| top.error("format", fault))?;
        }
        Ok(top)
    }

    fn find(&self, key: &str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.entries.iter().find(|(name, _)| spelling::fold(name.get_ref()) == key).map(|(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// An error on the line of `key`, or of this table if it lacks the key.
    pub fn error(&self, key: &str, message: impl std::fmt::Display) -> Error {
        self.error_at(self.find(key).map_or(self.start, |value| value.span().start), message)
    }

    fn error_at(&self, offset: usize, message: impl std::fmt::Display) -> Error {
        Error::at(self.source.name, Some(line_of(&self.source.text, offset)), message)
    }

    pub fn value(&self, key: &str) -> Result<Option<Value>, Error> {
        self.find(key)
            .map(|value| plain(value.get_ref()).map_err(|fault| self.error(key, format!("`{key}`: {fault}"))))
            .transpose()
    }

    /// Sets every key as a parameter, except those that the caller reads `itself`.
    pub fn fill(&self, params: &mut dyn Params, itself: &[&str]) -> Result<(), Error> {
        let specs = params.specs();
        let known: Vec<&str> = itself.iter().copied().chain(specs.iter().map(|spec| &*spec.key)).collect();
        let mut seen = Vec::new();
        for (key, value) in self.entries {
            let here = |fault| self.error_at(key.span().start, fault);
            let index = spelling::choose("key", key.get_ref(), &known).map_err(here)?;
            if seen.contains(&index) {
                return Err(here(Error::from(format!(
                    "`{}` is given twice, in two spellings",
                    known[index]
                ))));
            }
            seen.push(index);
            if index >= itself.len() {
                let value = plain(value.get_ref())
                    .map_err(|fault| here(Error::from(format!("`{}`: {fault}", known[index]))))?;
                params.set(known[index], &value).map_err(here)?;
            }
        }
        Ok(())
    }

    pub fn filled<P: Params + Default>(&self, itself: &[&str]) -> Result<P, Error> {
        let mut params = P::default();
        self.fill(&mut params, itself).map(|()| params)
    }

    /// The tables under a key, whether written `[key]`, `[[key]]` or inline.
    pub fn tables(&self, key: &str) -> Result<Vec<Self>, Error> {
        let table = |value: &'a Spanned<DeValue<'a>>| match value.get_ref() {
            DeValue::Table(entries) => Ok(Self { source: self.source, entries, start: value.span().start }),
            _ => Err(self.error_at(
                value.span().start,
                format!("`{key}` takes tables, such as [[{key}]] or {{ key = value }}"),
            )),
        };
        match self.find(key) {
            None => Ok(Vec::new()),
            Some(value) => match value.get_ref() {
                DeValue::Array(items) => items.iter().map(table).collect(),
                _ => Ok(vec![table(value)?]),
            },
        }
    }

    /// Fills `params` from the one table under a key, if it is there.
    pub fn fill_from(&self, key: &str, params: &mut dyn Params) -> Result<(), Error> {
        match &self.tables(key)?[..] {
            [_, second, ..] => Err(second.error("", format!("there can be only one [{key}]"))),
            tables => tables.iter().try_for_each(|table| table.fill(params, &[])),
        }
    }

    /// The addresses and values under a key. `"car.mass" = 2` and `car.mass = 2` are the same.
    pub fn settings(&self, key: &str) -> Result<Vec<(String, Value)>, Error> {
        let mut settings = Vec::new();
        let mut to_do: Vec<(String, &DeTable)> =
            self.tables(key)?.iter().map(|table| (String::new(), table.entries)).collect();
        while let Some((prefix, entries)) = to_do.pop() {
            for (name, value) in entries {
                let address = format!("{prefix}{}", name.get_ref());
                match value.get_ref() {
                    DeValue::Table(inner) => to_do.push((address + ".", inner)),
                    other => settings.push((
                        address,
                        plain(other).map_err(|fault| self.error_at(value.span().start, fault))?,
                    )),
                }
            }
        }
        Ok(settings)
    }
}

fn plain(value: &DeValue) -> Result<Value, Error> {
    Ok(match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Boolean(on) => Value::Switch(*on),
        DeValue::Integer(whole) => Value::Number(
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::INFINITY, |it| it as f64),
        ),
        DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| plain(item.get_ref())).collect::<Result<_, _>>()?)
        }
        DeValue::Datetime(_) | DeValue::Table(_) => {
            return Err(Error::from(format!("a {} cannot stand here", value.type_str())));
        }
    })
}

/// A value as typed after `--set` or into the window: TOML if it is that, and otherwise bare text.
pub fn typed_value(text: &str) -> Value {
    let text = text.trim();
    let parsed = toml_precheck::prepare(&format!("x={text}"))
        .ok()
        .and_then(|it| plain(DeValue::parse(&it[2..]).ok()?.get_ref()).ok());
    parsed.or(text.parse().ok().map(Value::Number)).unwrap_or_else(|| Value::Text(text.into()))
}
