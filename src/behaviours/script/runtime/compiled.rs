//! A text, made ready to run: checked, rewritten, compiled, and its constants worked out.

use std::sync::Arc;

use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Map, Scope};

use super::advice::run_errors::{ScriptInfo, run_error};
use super::advice::syntax_errors::compile_error;
use super::call::Call;
use super::library::guards::{Context, built_in_constants};
use super::sandbox::{ENGINE, PARSER, TEXTBOOK_ENGINE};
use super::source::cases::with_constants_written_out;
use super::source::helper;
use super::source::outline::Outline;
use super::source::rewrite::{Rewritten, rewrite};
use super::syntax::RHAI;
use super::{budget, console};
use crate::behaviours::script::lexer::code_tokens;
use crate::behaviours::support::output::ScriptError;
use crate::pasted::{self, SecondBlock};

/// Compiling has no limit of its own, and a scene file carries its scripts with it.
const MAX_SOURCE_BYTES: usize = 64 * 1024;

/// Whose maths a script runs with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maths {
    Portable,
    /// See [`TEXTBOOK_ENGINE`].
    System,
}

impl Maths {
    fn engine(self) -> &'static Engine {
        match self {
            Self::Portable => &ENGINE,
            Self::System => &TEXTBOOK_ENGINE,
        }
    }
}

#[derive(Debug)]
pub struct Compiled {
    maths: Maths,
    ast: AST,
    constants: Arc<Map>,
    pub info: ScriptInfo,
    /// What was printed outside the functions, to be shown once as the run begins.
    pub first_words: Vec<String>,
}

/// The text as it is, or else tidied as one that was pasted from a page; and only if it is well formed.
pub fn well_formed(source: &str) -> Result<String, ScriptError> {
    check_size(source)?;
    let as_it_is = check_syntax(source);
    if as_it_is.is_ok() {
        return as_it_is;
    }
    match pasted::tidy(source, &RHAI) {
        Ok(tidied) if tidied == source => as_it_is,
        Ok(tidied) => check_syntax(&tidied),
        Err(SecondBlock { line }) => Err(ScriptError::on_line(line, SecondBlock::ADVICE)),
    }
}

fn check_syntax(source: &str) -> Result<String, ScriptError> {
    let source = with_constants_written_out(source);
    check_size(&source)?;
    PARSER.compile(&source).map_err(|error| compile_error(&error, &source))?;
    if let Some(token) = code_tokens(&source).iter().find(|token| token.text.contains(helper::PREFIX)) {
        return Err(ScriptError::on_line(token.line, format!("`{}` is Steerlab's own", helper::PREFIX)));
    }
    Ok(source)
}

fn check_size(source: &str) -> Result<(), ScriptError> {
    if source.len() > MAX_SOURCE_BYTES {
        Err(ScriptError::new("a script is limited to 64 KB"))
    } else {
        Ok(())
    }
}

impl Compiled {
    pub fn new(outline: &Outline, maths: Maths) -> Result<Self, ScriptError> {
        let Rewritten { text, uses_top_names, .. } = rewrite(outline);
        let constants = built_in_constants();
        // Only the names matter here. Their values are given as the script runs.
        let mut known_names = Scope::new();
        for name in constants
            .keys()
            .map(|name| name.as_str())
            .chain(outline.top_names())
            .chain([helper::THIS, helper::SHARE])
        {
            known_names.push(name, ());
        }
        // Compiling works out sums of constants, which counts as work.
        budget::reset();
        let ast = maths.engine().compile_with_scope(&known_names, text);
        let mut compiled = Self {
            maths,
            ast: ast.map_err(|error| compile_error(&error, outline.source))?,
            constants: Arc::new(constants),
            info: ScriptInfo::of(outline),
            first_words: Vec::new(),
        };
        if uses_top_names {
            compiled.work_out_constants()?;
        }
        Ok(compiled)
    }

    /// Runs all that stands outside the functions, once.
    fn work_out_constants(&mut self) -> Result<(), ScriptError> {
        let mut statements_alone = self.ast.clone();
        let nothing = self.maths.engine().compile(format!("fn {}() {{}}", helper::PREFIX));
        statements_alone.combine(nothing.map_err(|error| compile_error(&error, ""))?);

        let mut scope = Scope::new();
        budget::reset();
        let options = self.options(None).eval_ast(true).rewind_scope(false);
        let engine = self.maths.engine();
        let result =
            engine.call_fn_with_options::<()>(options, &mut scope, &statements_alone, helper::PREFIX, ());
        self.first_words = console::take_lines();
        result.map_err(|error| run_error(*error, &self.info, 1))?;

        let mut constants = built_in_constants();
        for (name, value, _) in scope {
            constants.insert(name.into(), value);
        }
        self.constants = Arc::new(constants);
        Ok(())
    }

    fn options(&self, call: Option<&Arc<Call>>) -> CallFnOptions<'static> {
        let context = Context { constants: Arc::clone(&self.constants), call: call.cloned() };
        CallFnOptions::new().eval_ast(false).with_tag(context)
    }

    /// `call` is the vehicle that it is for, if it is for one.
    pub fn call(
        &self,
        function: &str,
        arguments: impl FuncArgs,
        call: Option<&Arc<Call>>,
    ) -> Result<Dynamic, ScriptError> {
        budget::reset();
        let engine = self.maths.engine();
        let result = engine.call_fn_with_options(
            self.options(call),
            &mut Scope::new(),
            &self.ast,
            function,
            arguments,
        );
        result.map_err(|error| run_error(*error, &self.info, self.info.line_of(function)))
    }
}
