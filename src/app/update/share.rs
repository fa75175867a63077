//! Passing on what is on the stage: as a link, or as a copy of the page.

use super::drafts;
use super::run::catch_up;
use super::services::Services;
use super::sliders::accept_or_report;
use crate::app::platform::browser::Browser;
use crate::app::state::State;
use crate::app::state::document::DocumentKind;
use crate::app::state::target::TargetMode;
use crate::error::Error;
use crate::files::fragment::{Destination, Fragment};
use crate::files::origin::Origin;
use crate::files::packet::PackedFile;
use crate::files::writers::scene_writer;

/// Firefox opens no address of over a megabyte, and Chromium none of over two.
const MAX_LINK_LETTERS: usize = 1_000_000;
const WITHOUT_TYPING: &str = "It has the script that is running, without the typing that is not applied yet.";

pub fn copy_link(state: &mut State, services: &mut Services) {
    let Some(browser) = services.browser.clone() else { return };
    settle(state, services);
    let fragment = match (as_drafted(state, services), as_opened(state, &browser)) {
        (Some(Err(error)), _) => return state.notices.notify_error(error),
        (Some(Ok(fragment)), _) => fragment,
        (None, Some(fragment)) if !is_changed(state) => fragment,
        (None, _) => as_changed(state),
    };
    let text = fragment.to_string();
    if text.len() > MAX_LINK_LETTERS {
        state.notices.notify_error("This is too large for a link. Save it as a web page instead.");
        return;
    }
    let mut remarks = Vec::new();
    if state.presenting().is_some() && fragment.page.is_none() {
        remarks.push("It has the changed scene without the lesson. Restore the page to link to that.");
    }
    if has_typing(state) {
        remarks.push(WITHOUT_TYPING);
    }
    remarks.extend(left_out_of_the_run(state));
    browser.page.copy_address(&text, &remarks.join(" "));
}

/// A lesson goes whole, as it is written.
pub fn save_web_page(state: &mut State, services: &mut Services) {
    let Some(browser) = services.browser.clone() else { return };
    settle(state, services);
    let (fragment, is_lesson) = match (as_drafted(state, services), as_opened(state, &browser)) {
        (Some(Err(error)), _) => return state.notices.notify_error(error),
        (Some(Ok(fragment)), _) => (fragment, true),
        (None, Some(fragment)) if state.presenting().is_some() => (fragment, true),
        (None, Some(fragment)) if !is_changed(state) => (fragment, false),
        (None, _) => (as_changed(state), false),
    };
    let origin = state.documents.open().origin().name();
    let stem = std::path::Path::new(&origin).file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{}.html", if is_lesson { &stem } else { state.documents.open().name() });
    browser.page.download_page(&name, &fragment.to_string());
    if is_lesson && is_changed(state) {
        state.notices.notify(format!("Saved {name}, with the lesson as it is written"));
    } else if let Some(remark) = left_out_of_the_run(state) {
        state.notices.notify(format!("Saved {name}. {remark}"));
    } else {
        state.notices.notify(format!("Saved {name}"));
    }
    if has_typing(state) {
        state.notices.notify_error(format!("Saved {name}. {WITHOUT_TYPING}"));
    }
}

/// The lesson on show, if it is being edited or has been.
fn as_drafted(state: &mut State, services: &mut Services) -> Option<Result<Fragment, Error>> {
    let name = format!("{}.toml", state.draft_on_show()?.name());
    let page = state.presenting().map(|lesson| lesson.index() + 1);
    let file = drafts::as_one_file(state, services, &name);
    Some(file.map(|file| Fragment { destination: Destination::Packed(file), page }))
}

fn settle(state: &mut State, services: &mut Services) {
    accept_or_report(state, services);
    catch_up(state, services);
    state.notices.dismiss_news();
}

/// What is plain on the stage, and so would be taken to go with the scene.
fn left_out_of_the_run(state: &State) -> Option<&'static str> {
    let is_as_on_its_slide = state.presenting().is_some() && !is_changed(state);
    if state.frame.other.is_some() && !is_as_on_its_slide {
        Some("It has B alone. A lesson's page can carry a comparison.")
    } else if state.target.mode() == TargetMode::Pinned {
        Some("It has the target as the scene begins, without the pin.")
    } else {
        None
    }
}

fn has_typing(state: &State) -> bool {
    !state.documents.open().unapplied_drafts().is_empty()
}

/// What leads to the document on the stage, without the changes made to it. Recovered work has nothing.
pub fn as_opened(state: &State, browser: &Browser) -> Option<Fragment> {
    let document = state.documents.open();
    let page = match document.kind() {
        DocumentKind::Page(index) => Some(index + 1),
        DocumentKind::Bundled | DocumentKind::SceneFile | DocumentKind::Recording(_) => None,
        DocumentKind::FormerPage | DocumentKind::Recovered(_) => return None,
    };
    let destination = match document.origin() {
        Origin::Bundled(name) => Destination::Bundled(name),
        Origin::File(path) => Destination::Packed(browser.kept(path)?),
        // A lesson that is in no file yet.
        Origin::Packed(file) if file.bytes().is_empty() => return None,
        Origin::Packed(file) => Destination::Packed(file.clone()),
        Origin::Nowhere => return None,
    };
    Some(Fragment { destination, page })
}

/// On a slide, a click that selects a vehicle is not worth leaving the lesson behind for.
fn is_changed(state: &State) -> bool {
    let document = state.documents.open();
    let has_own_view = state.presenting().is_none() && state.scene_to_save().view != document.latest().view;
    document.is_changed() || has_own_view
}

fn as_changed(state: &State) -> Fragment {
    let (text, _) = scene_writer::to_one_file(&state.scene_to_save(), "");
    let name = format!("{}.toml", state.documents.open().name());
    Fragment { destination: Destination::Packed(PackedFile::alone(&name, text.as_bytes())), page: None }
}
