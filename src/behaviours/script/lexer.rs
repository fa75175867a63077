//! Splits a script's text into tokens. It accepts any text, since the editor colours it as it is typed.

/// The words that the language keeps for itself.
pub const KEYWORDS: [&str; 22] = [
    "fn", "private", "let", "const", "if", "else", "switch", "for", "in", "while", "loop", "do", "until",
    "break", "continue", "return", "throw", "try", "catch", "true", "false", "this",
];

/// The longest come first. Some are other languages', so that a message can name them whole.
const SYMBOLS: [&str; 35] = [
    "===", "!==", "**=", "<<=", ">>=", "..=", "...", "#{", "?[", "?.", "??", "..", "==", "!=", "<=", ">=",
    "=>", "->", "&&", "||", "**", "<<", ">>", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "::", ":=",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Keyword,
    Name,
    Number,
    /// Anything in quotes, or a piece of it between two `${…}`.
    Text,
    Comment,
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn opens_bracket(&self) -> bool {
        self.kind == TokenKind::Symbol && ["(", "[", "{", "#{", "?[", "${"].contains(&self.text)
    }

    pub fn closes_bracket(&self) -> bool {
        self.kind == TokenKind::Symbol && [")", "]", "}"].contains(&self.text)
    }
}

/// All but the white space.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer { source, position: 0, line: 1, open_braces: Vec::new(), tokens: Vec::new() };
    while let Some(letter) = lexer.rest().chars().next() {
        lexer.read_token(letter);
    }
    lexer.tokens
}

/// The same without the comments.
pub fn code_tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = tokens(source);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    tokens
}

#[derive(PartialEq)]
enum Brace {
    Code,
    /// A `${` in a text between backticks, which goes on after its `}`.
    InText,
}

struct Lexer<'a> {
    source: &'a str,
    position: usize,
    line: usize,
    open_braces: Vec<Brace>,
    tokens: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    fn skip(&mut self, length: usize) {
        self.line += self.rest()[..length].matches('\n').count();
        self.position += length;
    }

    fn take(&mut self, kind: TokenKind, length: usize) {
        self.tokens.push(Token { kind, text: &self.rest()[..length], start: self.position, line: self.line });
        self.skip(length);
    }

    fn read_token(&mut self, letter: char) {
        let rest = self.rest();
        if letter.is_whitespace() {
            self.skip(letter.len_utf8());
        } else if rest.starts_with("//") || (self.position == 0 && rest.starts_with("#!")) {
            self.take(TokenKind::Comment, line_length(rest));
        } else if rest.starts_with("/*") {
            self.take(TokenKind::Comment, block_comment_length(rest));
        } else if letter == '"' || letter == '\'' {
            self.take(TokenKind::Text, quoted_length(rest, letter));
        } else if letter == '`' {
            self.read_between_backticks("`".len());
        } else if let Some(length) = raw_text_length(rest) {
            self.take(TokenKind::Text, length);
        } else if letter.is_ascii_digit() {
            self.take(TokenKind::Number, number_length(rest));
        } else if is_in_word(letter) {
            let length = word_length(rest);
            let is_keyword = KEYWORDS.contains(&&rest[..length]);
            self.take(if is_keyword { TokenKind::Keyword } else { TokenKind::Name }, length);
        } else {
            self.read_symbol(letter);
        }
    }

    fn read_symbol(&mut self, letter: char) {
        let rest = self.rest();
        let known = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
        let length = known.map_or(letter.len_utf8(), |symbol| symbol.len());
        self.take(TokenKind::Symbol, length);
        match &rest[..length] {
            "{" | "#{" => self.open_braces.push(Brace::Code),
            "}" => {
                let closed = self.open_braces.pop();
                if closed == Some(Brace::InText) {
                    self.read_between_backticks(0);
                }
            }
            _ => {}
        }
    }

    /// Up to the closing backtick or the next `${`, looking from `offset` on.
    fn read_between_backticks(&mut self, mut offset: usize) {
        let rest = self.rest();
        while let Some(letter) = rest[offset..].chars().next() {
            let ahead = &rest[offset..];
            if ahead.starts_with("``") || ahead.starts_with("\\${") {
                offset += 2;
            } else if letter == '`' {
                return self.take(TokenKind::Text, offset + 1);
            } else if ahead.starts_with("${") {
                self.take(TokenKind::Text, offset);
                self.open_braces.push(Brace::InText);
                return self.take(TokenKind::Symbol, "${".len());
            } else {
                offset += letter.len_utf8();
            }
        }
        self.take(TokenKind::Text, offset);
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn word_length(text: &str) -> usize {
    text.find(|letter| !is_in_word(letter)).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// These comments nest.
fn block_comment_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut depth = 0;
    let mut offset = 0;
    while offset < bytes.len() {
        if bytes[offset..].starts_with(b"/*") {
            depth += 1;
            offset += 2;
        } else if bytes[offset..].starts_with(b"*/") {
            depth -= 1;
            offset += 2;
            if depth == 0 {
                break;
            }
        } else {
            offset += 1;
        }
    }
    offset
}

/// A quote that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (offset, letter) in text.char_indices().skip(1) {
        if is_escaped {
            // A backslash may carry a text on to the next line, which Windows begins with two characters.
            is_escaped = letter == '\r';
        } else if letter == quote {
            return offset + 1;
        } else if letter == '\n' {
            return offset;
        } else {
            is_escaped = letter == '\\';
        }
    }
    text.len()
}

/// Of `#"…"#`, with any number of `#`.
fn raw_text_length(text: &str) -> Option<usize> {
    const MAX_HASHES: usize = 255;
    let hashes = text.bytes().take(MAX_HASHES).take_while(|&byte| byte == b'#').count();
    let inside = text[hashes..].strip_prefix('"')?;
    let closing = format!("\"{}", &text[..hashes]);
    match inside.find(&closing) {
        Some(end) => Some(end + 2 * closing.len()),
        None => Some(text.len()),
    }
}

/// The point in `1..5` or `1.abs()` is not the number's.
fn number_length(text: &str) -> usize {
    let mut length = word_length(text);
    if let Some(decimals) = text[length..].strip_prefix('.')
        && !decimals.starts_with(|letter: char| letter == '.' || letter == '_' || letter.is_alphabetic())
    {
        length += ".".len() + word_length(decimals);
    }
    let has_exponent = text[..length].ends_with('e') && !text.starts_with("0x");
    if has_exponent && let Some(exponent) = text[length..].strip_prefix(['+', '-']) {
        length += "+".len() + word_length(exponent);
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Seed;

    fn texts(source: &str) -> Vec<&str> {
        tokens(source).iter().map(|token| token.text).collect()
    }

    #[test]
    fn a_point_belongs_to_a_number_only_where_it_is_a_decimal_point() {
        assert_eq!(
            texts("0..2.5 1.abs() 3. 1.5e-3"),
            ["0", "..", "2.5", "1", ".", "abs", "(", ")", "3.", "1.5e-3"]
        );
    }

    #[test]
    fn code_inside_a_text_is_code_and_a_text_that_looks_like_code_is_text() {
        assert_eq!(texts("`a ${ b[0] } c`"), ["`a ", "${", "b", "[", "0", "]", "}", " c`"]);
        assert_eq!(
            texts(r##""\" // [" #"a"b"# /* /* */ */ x"##),
            [r#""\" // [""#, r##"#"a"b"#"##, "/* /* */ */", "x"]
        );
    }

    #[test]
    fn any_text_is_split_with_nothing_lost_but_white_space() {
        let pieces =
            ["`", "${", "}", "\"", "'", "\\", "/*", "*/", "//", "\n", "#", "1", ".", "e", "é", "🦊", " "];
        let mut rng = Seed(1).rng();
        for _ in 0..2000 {
            let source: String = (0..12).map(|_| rng.pick(&pieces)).collect();
            let dense = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(dense(&texts(&source).concat()), dense(&source));
        }
    }
}
