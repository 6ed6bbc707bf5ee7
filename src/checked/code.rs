//! The words after a code block's opening fence.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::Text;
use crate::policy::Policy;

const MAX_LANGUAGE_BYTES: usize = 32;

/// Languages that no common renderer draws or runs. Mermaid, Graphviz, Vega, SVG, HTML and TeX are
/// left out, since chat front ends preview them.
static PLAIN_LANGUAGES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("languages.txt").split_ascii_whitespace().collect());

/// What the model wrote after a code block's opening fence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CodeInfo {
    language: Option<String>,
    is_plain: bool,
    caption: Option<Text<'static>>,
}

impl CodeInfo {
    pub(crate) fn new(info: &Text<'_>, policy: &Policy) -> Self {
        let info = info.as_str().trim();
        let (first, rest) = info.split_once([' ', '\t', ':', ',']).unwrap_or((info, ""));
        let is_language = (1..=MAX_LANGUAGE_BYTES).contains(&first.len())
            && first.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#._-".contains(&byte));
        let language = is_language.then(|| first.to_ascii_lowercase());
        let is_plain = language.as_deref().is_some_and(|language| {
            PLAIN_LANGUAGES.contains(language) || policy.names_fence_language(language)
        });
        let caption = if is_language { rest.trim_start() } else { info };
        let caption = (!caption.is_empty()).then(|| Text::of_record(caption));
        Self { language, is_plain, caption }
    }

    /// Whether another renderer may be told the language: it will only colour the code.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_plain
    }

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
