//! Code, whose characters never change apart from the removal of hidden ones.

use super::{Checker, Raw, Text};
use crate::error::Result;
use crate::tree::Kind;

const MAX_LANGUAGE_BYTES: usize = 32;

/// What the model wrote after a code block's opening fence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CodeInfo {
    language: Option<String>,
    caption: Option<Text<'static>>,
}

impl CodeInfo {
    /// The language, in lower case: ASCII letters, digits and `+#._-` only, so it is safe in a
    /// class name.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// Any other words, such as a file name. They are the model's text.
    pub fn caption(&self) -> Option<&str> {
        self.caption.as_ref().map(Text::as_str)
    }
}

impl Checker {
    pub fn open_code_block(&mut self, info: &Raw<'_>) -> Result {
        let cleaned = self.clean(info)?;
        self.budget.output(2 * cleaned.as_str().len(), &self.limits)?;
        let info = cleaned.as_str().trim();
        let (first, rest) = info.split_once([' ', '\t', ':', ',']).unwrap_or((info, ""));
        let is_language = (1..=MAX_LANGUAGE_BYTES).contains(&first.len())
            && first.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#._-".contains(&byte));
        let caption = if is_language { rest.trim_start() } else { info };
        self.open_block(Kind::CodeBlock(Box::new(CodeInfo {
            language: is_language.then(|| first.to_ascii_lowercase()),
            caption: (!caption.is_empty()).then(|| Text::clean(caption, None).0.into_owned()),
        })))
    }

    /// Adds to the open code block.
    pub fn code_text(&mut self, raw: &Raw<'_>) -> Result {
        let text = self.clean(raw)?;
        self.append(&text)
    }

    /// Adds the line breaks and the indentation that come before a line of code.
    pub fn code_space(&mut self, newlines: usize, spaces: usize) -> Result {
        (0..newlines).try_for_each(|_| self.append(&Text::NEWLINE))?;
        (0..spaces).try_for_each(|_| self.append(&Text::SPACE))
    }

    pub fn inline_code(&mut self, raw: &Raw<'_>) -> Result {
        self.open_inline(Kind::Code)?;
        self.code_text(raw)?;
        self.close();
        self.show_content();
        Ok(())
    }
}
