//! Finds the claims and experiments that a save has set aside as comments, so that the next save can keep them.

/// Begins a block, which runs to the next line that is not a comment.
pub const HEADING: &str = "# Set aside, since it no longer fits the scene: ";

/// A file's text without its blocks, and the blocks.
pub fn split_off(text: &str) -> (String, Vec<String>) {
    let mut rest = String::new();
    let mut blocks = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if !line.starts_with(HEADING) {
            rest += line;
            rest += "\n";
            continue;
        }
        let mut block = format!("{line}\n");
        while let Some(comment) = lines.next_if(|next| next.starts_with('#') && !next.starts_with(HEADING)) {
            block += comment;
            block += "\n";
        }
        blocks.push(block);
        // The blank line before a block goes with it.
        if rest.ends_with("\n\n") {
            rest.pop();
        }
    }
    (rest, blocks)
}
