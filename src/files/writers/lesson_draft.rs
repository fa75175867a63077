//! A lesson that is being changed in the window.
//!
//! It is kept as the tables of its file, so comments stay where they were written. After each change the
//! page is read back from its table, so what is on show is what the saved file will give. A change that
//! would not read back is refused.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use toml_edit::{DocumentMut, Table, value};

use super::comments;
use super::page_toml::{Capture, put_in_view, put_unless_default, write_capture};
use super::table_editing::{get, number_tables, put, take_tables};
use super::table_lists::put_tables;
use crate::error::{Error, ErrorKind};
use crate::files::format::FORMAT;
use crate::files::packet::Files;
use crate::files::readers::lesson_reader;
use crate::files::readers::page_files::{origin_among, plain_path};
use crate::files::readers::toml_table::{self, Source};
use crate::params::{ParamType, Params, Value};
use crate::teaching::lesson::{Lesson, Page};

/// As in an email, and short enough for any editor.
const BASE64_LINE: usize = 76;

#[derive(Clone)]
pub struct LessonDraft {
    /// The file without its pages and enclosed files.
    head: DocumentMut,
    /// Never empty, once the draft is on show.
    pages: Vec<Arc<DraftPage>>,
    /// Those of each `[[file]]`, by its name.
    file_comments: BTreeMap<String, Vec<String>>,
}

struct DraftPage {
    table: Table,
    page: Page,
    /// Those that it names.
    files: Files,
}

/// A change to one page.
pub enum PageEdit {
    /// Keys of [`Page`], set together.
    Keys(Vec<(&'static str, Value)>),
    /// The addresses of the sliders on its slide.
    Sliders(Vec<String>),
    Stage(Box<Capture>),
}

impl LessonDraft {
    /// It has no page yet.
    pub fn new() -> Self {
        let mut head = DocumentMut::new();
        put(head.as_table_mut(), "format", &FORMAT.to_value());
        Self { head, pages: Vec::new(), file_comments: BTreeMap::new() }
    }

    pub fn of(lesson: &Lesson) -> Result<Self, Error> {
        let mut head: DocumentMut =
            lesson.text.parse().map_err(|cause| Error::new(ErrorKind::Syntax, cause))?;
        let mut pages = Vec::new();
        for table in take_tables(&mut head, "page") {
            pages.push(read_back(table, &lesson.files)?);
        }
        let mut file_comments = BTreeMap::new();
        for table in take_tables(&mut head, "file") {
            if let Some(Value::Text(name)) = get(&table, "name") {
                file_comments.insert(plain_path(&name), comments::comments_in(&table));
            }
        }
        put(head.as_table_mut(), "format", &FORMAT.to_value());
        Ok(Self { head, pages, file_comments })
    }

    /// To put on the stage. It has no text: [`Self::to_toml`] gives that.
    pub fn lesson(&self) -> Lesson {
        let pages = self.pages.iter().map(|draft| draft.page.clone()).collect();
        Lesson { title: self.title(), pages, ..Lesson::default() }
    }

    pub fn title(&self) -> String {
        match get(self.head.as_table(), "title") {
            Some(Value::Text(title)) => title,
            Some(_) | None => String::new(),
        }
    }

    pub fn set_title(&mut self, title: &str) {
        put(self.head.as_table_mut(), "title", &Value::Text(title.to_owned()));
    }

    /// With no `capture`, it is a page of words.
    pub fn insert(
        &mut self,
        index: usize,
        keys: Vec<(&'static str, Value)>,
        capture: Option<&Capture>,
    ) -> Result<(), Error> {
        lesson_reader::check_page_count(self.pages.len() + 1)?;
        let mut table = Table::new();
        let mut files = self.files();
        put_keys(&mut table, &keys)?;
        if let Some(capture) = capture {
            write_capture(&mut table, capture, &mut files);
        }
        self.pages.insert(index, read_back(table, &files)?);
        Ok(())
    }

    pub fn edit(&mut self, index: usize, edit: &PageEdit) -> Result<(), Error> {
        let old = &self.pages[index].table;
        let mut table = old.clone();
        let mut files = self.files();
        match edit {
            PageEdit::Keys(keys) => put_keys(&mut table, keys)?,
            PageEdit::Sliders(addresses) => put_in_view(&mut table, "sliders", &addresses.to_value()),
            PageEdit::Stage(capture) => write_capture(&mut table, capture, &mut files),
        }
        comments::keep_those_of(old, &mut table);
        self.pages[index] = read_back(table, &files)?;
        Ok(())
    }

    pub fn move_page(&mut self, from: usize, to: usize) -> Result<(), Error> {
        self.check_index(from.max(to))?;
        let page = self.pages.remove(from);
        self.pages.insert(to, page);
        Ok(())
    }

    pub fn remove(&mut self, index: usize) -> Result<(), Error> {
        lesson_reader::check_page_count(self.pages.len() - 1)?;
        self.check_index(index)?;
        self.pages.remove(index);
        Ok(())
    }

    fn check_index(&self, index: usize) -> Result<(), Error> {
        if index < self.pages.len() { Ok(()) } else { Err(Error::invalid("that page is not there")) }
    }

    /// The whole lesson, with every file that it names enclosed.
    pub fn to_toml(&self) -> String {
        let mut document = self.head.clone();
        put_tables(&mut document, "page", self.pages.iter().map(|draft| draft.table.clone()).collect());
        let files = self.files();
        put_tables(
            &mut document,
            "file",
            files.iter().map(|(name, bytes)| self.file_table(name, bytes)).collect(),
        );
        number_tables(&mut document, &mut 0);
        document.to_string()
    }

    fn files(&self) -> Files {
        self.pages.iter().flat_map(|draft| draft.files.clone()).collect()
    }

    fn file_table(&self, name: &str, bytes: &[u8]) -> Table {
        let mut table = Table::new();
        table["name"] = value(name);
        match std::str::from_utf8(bytes) {
            Ok(text) => table["text"] = value(text),
            Err(_) => {
                let bytes_a_line = BASE64_LINE / 4 * 3;
                let lines: String =
                    bytes.chunks(bytes_a_line).map(|line| STANDARD.encode(line) + "\n").collect();
                table["base64"] = value(lines);
            }
        }
        comments::put_above(
            &mut table,
            self.file_comments.get(name).into_iter().flatten().map(String::as_str),
        );
        table
    }
}

fn put_keys(table: &mut Table, keys: &[(&str, Value)]) -> Result<(), Error> {
    for (key, value) in keys {
        put_unless_default(table, key, value, &Page::default().spec(key)?.default);
    }
    Ok(())
}

fn read_back(table: Table, files: &Files) -> Result<Arc<DraftPage>, Error> {
    let read = || {
        let source = Source::new("page", &comments::text_of("page", &table))?;
        let entries = source.parse()?;
        lesson_reader::read(toml_table::Table::top(&source, entries.get_ref())?, &origin_among(files.clone()))
    };
    // The user has seen no such text, and its line numbers would mean nothing.
    let mut lesson = read().map_err(|error| Error::new(error.kind(), error.cause()))?;
    Ok(Arc::new(DraftPage { table, page: lesson.pages.remove(0), files: lesson.files }))
}
