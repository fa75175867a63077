//! The files and folders that systems and editors leave about, which no student meant to hand in.

/// In small letters.
const NAMES: [&str; 24] = [
    // macOS
    ".ds_store",
    "__macosx",
    ".localized",
    "icon\r",
    ".spotlight-v100",
    ".fseventsd",
    ".temporaryitems",
    ".appledouble",
    // Windows
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    "system volume information",
    // Linux, editors and version control
    ".directory",
    "lost+found",
    ".git",
    ".gitignore",
    ".gitattributes",
    ".gitkeep",
    ".svn",
    ".vscode",
    ".idea",
    ".ipynb_checkpoints",
    "__pycache__",
];
/// macOS's notes about a file, a waste basket, and the locks of Office, LibreOffice and Emacs.
const BEGINNINGS: [&str; 5] = ["._", ".trash", "~$", ".~lock.", ".#"];
/// Vim's and Kate's working copies, and Windows' mark on a download.
const ENDINGS: [&str; 4] = [".swp", ".swo", ".kate-swp", "zone.identifier"];

/// `name` is that of one file or folder, without those that it is in.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    NAMES.contains(&name.as_str())
        || BEGINNINGS.iter().any(|beginning| name.starts_with(beginning))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
