//! The real page.

use std::path::Path;

use super::bridge::{self, Request};
use crate::app::platform::browser::Page;

pub struct WebPage;

impl Page for WebPage {
    fn choose_files(&self) {
        bridge::tell(&Request::ChooseFiles);
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        bridge::exchange(&Request::Download { name }, bytes);
    }

    fn copy_address(&self, fragment: &str, remark: &str) {
        bridge::tell(&Request::CopyAddress { fragment, remark });
    }

    fn download_page(&self, name: &str, fragment: &str) {
        bridge::tell(&Request::DownloadPage { name, fragment });
    }

    fn has_copy(&self, path: &Path) -> bool {
        bridge::ask::<Option<String>>(&Request::Read { key: &path.to_string_lossy() }).is_some()
    }
}
