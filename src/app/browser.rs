//! The app in a browser: starting it, and its loop of frames. `web/start.js` calls it.

use std::sync::Arc;

use macroquad::miniquad::{self, conf};

use super::action::{Action, BrowserAction};
use super::app::App;
use super::engine::client::Engine;
use super::engine::runner::Threading;
use super::platform::browser::Browser;
use super::platform::storage::UserData;
use super::platform::web::bridge::{self, PageClock, Request, Status};
use super::platform::web::input::{Input, News, PageKeyboard, Start};
use super::platform::web::local_storage::LocalStorage;
use super::platform::web::page::WebPage;
use super::state::State;
use super::state::panels::Switch;
use super::ui::widgets::rects;
use super::ui::{screen, style};
use super::update::{self, Services};
use crate::files::fragment::Fragment;
use crate::files::origin::Origin;
use crate::files::overrides::Overrides;
use crate::files::packet::Files;

/// The seconds for which long work may hold up a frame.
const SLICE: f64 = 0.04;
/// The bridge to egui divides the wheel's pixels by this.
const PIXELS_A_LINE: f32 = 30.0;

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn steerlab_start() {
    macroquad::Window::from_config(conf::Conf { high_dpi: true, icon: None, ..Default::default() }, frames());
}

async fn frames() {
    // Only now, since miniquad has set a hook of its own.
    std::panic::set_hook(Box::new(|panic| bridge::tell(&Request::Crash { message: &panic.to_string() })));
    egui_macroquad::cfg(|ctx| ctx.options_mut(|options| options.line_scroll_speed = PIXELS_A_LINE));
    let mut tab = Tab::start();
    loop {
        egui_macroquad::ui(|ctx| tab.frame(ctx));
        egui_macroquad::draw();
        macroquad::window::next_frame().await;
    }
}

struct Tab {
    app: App,
    browser: Arc<Browser>,
    keyboard: PageKeyboard,
    /// What the page was last told.
    status: Status,
    fragment: Option<Fragment>,
}

impl Tab {
    fn start() -> Self {
        let Start { opens_on, fragment, copy, tab, is_touchscreen } = bridge::ask(&Request::Start);
        if is_touchscreen {
            egui_macroquad::cfg(screen::note_touchscreen);
        }
        let browser = Browser::new(Box::new(WebPage));
        let clock = Arc::new(PageClock);
        let (engine, empty_frame) = Engine::start(clock.clone(), Threading::Sliced(SLICE));
        let user_data = tab.map(|tab| Box::new(LocalStorage { tab }) as Box<dyn UserData>);
        let services =
            Services { engine, clock, storage: browser.clone(), user_data, browser: Some(browser.clone()) };
        let first = update::load(&*browser, &Origin::Bundled("seek"), &Overrides::default());
        let first = first.expect("a bundled scene opens");
        let keyboard = PageKeyboard::default();
        let mut app =
            App::new(services, Box::new(keyboard.clone()), empty_frame, first, Overrides::default());

        // Whatever is opened, the page's own scene or lesson is then in a menu.
        if let Some(opens_on) = opens_on
            && fragment.as_ref() != Some(&opens_on)
        {
            app.apply(Action::Browser(BrowserAction::GoTo(opens_on)));
        }
        if let Some(fragment) = fragment {
            app.apply(Action::Browser(BrowserAction::GoTo(fragment)));
        }
        if let Some(copy) = copy {
            app.apply(Action::Browser(BrowserAction::Resume(copy)));
        }
        Self { app, browser, keyboard, status: Status::default(), fragment: None }
    }

    fn frame(&mut self, ctx: &egui::Context) {
        let Input { pixel_ratio, wants_report, gestures, news } = bridge::ask(&Request::Input);
        let pixels = miniquad::window::screen_size().into();
        ctx.set_pixels_per_point(style::pixels_a_point(
            pixels,
            pixel_ratio,
            self.app.state().settings.text_size,
        ));
        if wants_report {
            rects::keep(ctx);
        }
        self.keyboard.add(gestures);
        self.app.frame(ctx);
        // After the frame, so that what is kept on leaving has the last key in it.
        for item in news {
            self.app.apply(Action::Browser(action_for(item)));
        }

        copy_text(ctx);
        self.show_status(wants_report);
        if wants_report {
            bridge::exchange(&Request::Report, self.app.report(ctx).to_string().as_bytes());
        }
    }

    fn show_status(&mut self, wants_report: bool) {
        let state = self.app.state();
        let fragment = update::as_opened(state, &self.browser);
        if fragment != self.fragment
            && let Some(new) = &fragment
        {
            let is_same = self.fragment.as_ref().is_some_and(|old| old.destination == new.destination);
            let destination = (!is_same).then(|| new.destination.to_string());
            bridge::tell(&Request::ShowAddress { destination, page: new.page });
        }
        self.fragment = fragment;
        let status = status_of(state, wants_report);
        if status != self.status {
            bridge::tell(&Request::ShowStatus(&status));
            self.status = status;
        }
    }
}

fn action_for(news: News) -> BrowserAction {
    match news {
        News::Address { fragment } => BrowserAction::GoTo(fragment),
        News::Upload { files } => {
            let mut taken = Files::new();
            for file in files {
                taken.insert(
                    file.name,
                    bridge::exchange(&Request::TakeFile { number: file.number }, &[]).into(),
                );
            }
            BrowserAction::Upload(taken)
        }
        News::FullScreen { is_on } => BrowserAction::NoteFullScreen(is_on),
        News::Leaving => BrowserAction::KeepWork,
        News::Notice { text } => BrowserAction::Notify(Ok(text)),
        News::Trouble { text } => BrowserAction::Notify(Err(text)),
    }
}

/// miniquad's own clipboard panics on a text with a zero in it.
fn copy_text(ctx: &egui::Context) {
    for command in ctx.output_mut(|output| std::mem::take(&mut output.commands)) {
        if let egui::OutputCommand::CopyText(text) = command {
            bridge::tell(&Request::CopyText { text: &text });
        }
    }
}

fn status_of(state: &State, wants_report: bool) -> Status {
    let copy = match state.draft_on_show() {
        Some(draft) => draft.copy_path(),
        None => state.documents.open_copy_path(),
    };
    Status {
        title: state.documents.open().name().to_owned(),
        is_typing: state.keys_are_text(),
        is_full_screen: state.panels.is_on(Switch::FullScreen),
        would_lose_work: state.export.is_some() || state.has_work_without_a_copy(),
        // Whoever reads the report is promised frames.
        is_at_rest: state.is_at_rest() && !wants_report,
        is_marking: state.panels.is_on(Switch::Marks),
        copy: copy.map(|path| path.to_string_lossy().into_owned()),
    }
}
