//! Refuses a text that is too large to be valid, before it is parsed. What has a limit is counted. Beyond
//! that, each table and list has room for the tokens of the largest valid one, and what overflows is surplus.

use std::collections::HashMap;

use super::toml_syntax::TABLES;
use crate::error::{Error, ErrorKind};
use crate::params::spelling::{self, fold};
use crate::scene::limits::{self, Limit};
use crate::text::shorten;

/// So much is cheap to parse, and the reader then says better what is wrong with it.
const MAX_SURPLUS: usize = 20_000;
/// Tokens for a point, a region or a header.
const SMALL_ROOM: usize = 32;
/// Tokens for the keys of a table, or for a list of texts.
const ROOM: usize = 512;
/// Tokens for the keys of a behaviour, which as a script may declare thousands.
const BEHAVIOUR_ROOM: usize = 50_000;
/// Tokens for the addresses of one claim or page: several for each value that a scene can have.
const ADDRESS_ROOM: usize = 1_000_000;
/// Tokens for the longest item of a list, `[1.5, 1.5, 1.5, 1.5,],`.
const ITEM_ROOM: usize = 19;

/// What matters of a dotted key.
#[derive(Clone, Default)]
pub struct Name {
    /// Its last part, folded.
    pub last: String,
    /// Whether it is, or is within, a table of addresses.
    pub is_address: bool,
}

impl Name {
    pub fn push(&mut self, part: &str) {
        // An address in quotes has dots of its own.
        let last = part.rsplit_once('.').map_or(part, |(_, last)| last);
        self.last = fold(&shorten(last));
        self.is_address |= matches!(self.last.as_str(), "set" | "control" | "compare");
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    #[default]
    Table,
    List,
    /// A list in a list, whose tokens count toward the outer one.
    Item,
}

#[derive(Default)]
struct Scope {
    shape: Shape,
    name: Name,
    /// The tokens that it may still take.
    room: usize,
    commas: usize,
    /// Whether it lists the corners of a wall or an obstacle.
    is_solid: bool,
}

pub struct Sizes {
    /// That of the last header.
    table: Scope,
    /// Lists and inline tables, the innermost last.
    open: Vec<Scope>,
    address_room: usize,
    surplus: usize,
    /// How many tables of each limited name have come.
    tables: HashMap<String, usize>,
    solid_corners: usize,
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            table: Scope { room: ROOM, ..Scope::default() },
            open: Vec::new(),
            address_room: ADDRESS_ROOM,
            surplus: 0,
            tables: HashMap::new(),
            solid_corners: 0,
        }
    }
}

impl Sizes {
    pub fn begin_header(&mut self) {
        self.table = Scope { room: SMALL_ROOM, ..Scope::default() };
    }

    pub fn end_header(&mut self, name: &Name) -> Result<(), Error> {
        self.table = self.begin_table(name.clone())?;
        Ok(())
    }

    pub fn open_inline_table(&mut self, key: &Name) -> Result<(), Error> {
        let name = match self.open.last_mut() {
            Some(list) if list.shape != Shape::Table => {
                // For its closing brace and its comma, which come once it has closed.
                list.room += 2;
                list.name.clone()
            }
            Some(_) | None => self.in_context(key),
        };
        let table = self.begin_table(name)?;
        self.open.push(table);
        Ok(())
    }

    pub fn open_list(&mut self, key: &Name) -> Result<(), Error> {
        let owner = self.open.last().unwrap_or(&self.table);
        if owner.shape != Shape::Table {
            self.solid_corners += usize::from(owner.is_solid);
            self.open.push(Scope { shape: Shape::Item, ..Scope::default() });
            // A wall has at least half as many segments as corners.
            return limits::SOLIDS.check(self.solid_corners / 2);
        }
        let room = match limit_of_list(&key.last) {
            Some(limit) => limit.max() * ITEM_ROOM + SMALL_ROOM,
            None if matches!(key.last.as_str(), "sliders" | "may_change" | "choices" | "recent") => ROOM,
            None => SMALL_ROOM,
        };
        let name = self.in_context(key);
        let is_solid = !name.is_address && matches!(owner.name.last.as_str(), "wall" | "obstacle");
        self.open.push(Scope { shape: Shape::List, name, room, commas: 0, is_solid });
        Ok(())
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    /// A list has at least as many items as commas. The exact limits are applied to the scene.
    pub fn count_comma(&mut self) -> Result<(), Error> {
        let Some(list) = self.open.last_mut() else { return Ok(()) };
        list.commas += 1;
        match limit_of_list(&list.name.last) {
            Some(limit) => limit.check(list.commas),
            None => Ok(()),
        }
    }

    /// `key` is the one that the token is in, or belongs to.
    pub fn count_token(&mut self, key: &Name) -> Result<(), Error> {
        let innermost = self.open.iter_mut().rfind(|scope| scope.shape != Shape::Item);
        let scope = innermost.unwrap_or(&mut self.table);
        let is_address = scope.shape == Shape::Table && (scope.name.is_address || key.is_address);
        let room = if is_address { &mut self.address_room } else { &mut scope.room };
        if *room > 0 {
            *room -= 1;
            return Ok(());
        }
        self.surplus += 1;
        if self.surplus > MAX_SURPLUS { Err(too_large(scope)) } else { Ok(()) }
    }

    fn in_context(&self, key: &Name) -> Name {
        let owner = self.open.last().unwrap_or(&self.table);
        Name { last: key.last.clone(), is_address: key.is_address || owner.name.is_address }
    }

    fn begin_table(&mut self, name: Name) -> Result<Scope, Error> {
        let mut table = Scope { name, ..Scope::default() };
        if table.name.is_address {
            return Ok(table);
        }
        let name = table.name.last.as_str();
        if matches!(name, "claim" | "page") {
            self.address_room = ADDRESS_ROOM;
        }
        if name == "group" {
            self.tables.remove("behaviour");
        }
        if let Some(limit) = limit_of_tables(name) {
            let count = self.tables.entry(name.to_owned()).or_default();
            *count += 1;
            limit.check(*count)?;
        } else if name != "claim" {
            // A valid file has a few thousand of the other tables at most.
            self.surplus += 1;
        }
        table.room = match name {
            "behaviour" => BEHAVIOUR_ROOM,
            "vehicles" | "obstacle" | "wall" => 2 * SMALL_ROOM,
            _ if TABLES.contains(&name) => ROOM,
            _ => 0,
        };
        if self.surplus > MAX_SURPLUS { Err(too_large(&table)) } else { Ok(table) }
    }
}

fn limit_of_tables(name: &str) -> Option<Limit> {
    match name {
        "vehicles" => Some(limits::VEHICLES),
        "group" => Some(limits::GROUPS),
        "behaviour" => Some(limits::LINKS),
        "obstacle" | "wall" => Some(limits::SOLIDS),
        "path" => Some(limits::PATHS),
        "field" => Some(limits::FIELDS),
        _ => None,
    }
}

fn limit_of_list(key: &str) -> Option<Limit> {
    match key {
        "points" => Some(limits::POINTS),
        "hills" => Some(limits::HILLS),
        "painted" => Some(limits::STROKES),
        _ => None,
    }
}

fn too_large(scope: &Scope) -> Error {
    let name = scope.name.last.as_str();
    let message = if scope.shape == Shape::List {
        format!("`{name}` is over the limit of what it can hold: is it the right key, and is its `]` there?")
    } else if name.is_empty() {
        "over the limit of keys and values that a scene can have".to_owned()
    } else if TABLES.contains(&name) || scope.name.is_address {
        format!("over the limit of keys and tables that a scene can have under `{name}`")
    } else {
        return spelling::unknown("table", name, &TABLES);
    };
    Error::new(ErrorKind::OverLimit, message)
}
