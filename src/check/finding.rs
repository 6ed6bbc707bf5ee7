//! What the checks found, in three forms: for logs, for the model, and restricted.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// Something that the model attempted and the checks stopped or marked. It holds no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    code: FindingCode,
    /// Where it starts in the input, in UTF-8 bytes.
    start: usize,
    /// Where it ends in the input, in UTF-8 bytes.
    end: usize,
}

/// The kind of a [`Finding`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingCode {
    /// An image. Its alt text shows.
    Image,
    /// A link that the policy does not allow. Its label and host show as text.
    LinkRefused,
    /// A link whose label names another host than its destination.
    MisleadingLabel,
    /// A tag that a browser would act on. It shows as text, or in HTML input is removed.
    RawHtml,
    /// A citation of an id that no record has.
    UnknownSource,
    /// A claim that cites no record.
    UnsupportedClaim,
    /// A quotation that is not in its record.
    QuoteMismatch,
    /// Hidden or control characters. They were removed.
    HiddenCharacters,
    /// An answer that was cut off.
    Incomplete,
    /// A provider's citation of a place that is not in the text. It shows after the answer.
    MisplacedCitation,
    /// The provider reported a refusal, or that its filter stopped the answer.
    Declined,
    /// A stored answer whose evidence the reader may no longer see.
    Withheld,
}

impl FindingCode {
    /// The code as it is spelled in JSON.
    pub fn as_str(self) -> &'static str {
        self.words()[0]
    }

    /// The code, what happened, and the rule for the model.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Image => ["image", "an image was not loaded", "Use no images"],
            Self::LinkRefused => [
                "link_refused",
                "the policy does not allow this link",
                "Remove links that are not allowed",
            ],
            Self::MisleadingLabel => [
                "misleading_label",
                "the link's label names another host",
                "Do not label a link with another site's name",
            ],
            Self::RawHtml => ["raw_html", "active HTML was made inert", "Use no HTML tags"],
            Self::UnknownSource => [
                "unknown_source",
                "no record has the cited id",
                "Cite only the ids of the sources that you were given",
            ],
            Self::UnsupportedClaim => [
                "unsupported_claim",
                "the claim cites no record",
                "Give each claim a source, or leave it out",
            ],
            Self::QuoteMismatch => [
                "quote_mismatch",
                "the quotation is not in its record",
                "Copy quotations exactly from their source, in whole words",
            ],
            Self::HiddenCharacters => [
                "hidden_characters",
                "hidden characters were removed",
                "Use no invisible or control characters",
            ],
            Self::Incomplete => [
                "incomplete",
                "the answer was cut off",
                "Finish the answer, and make it shorter if needed",
            ],
            Self::MisplacedCitation => [
                "misplaced_citation",
                "a citation's place is not in the text",
                "Cite each source beside what it supports",
            ],
            Self::Declined => [
                "declined",
                "the model or its provider declined",
                "Answer what you can, and say what you leave out",
            ],
            Self::Withheld => [
                "withheld",
                "the stored answer may not be shown",
                "Answer from the sources that you are given now",
            ],
        }
    }
}

impl Finding {
    pub(super) fn new(code: FindingCode, range: Range<usize>) -> Self {
        Self { code, start: range.start, end: range.end }
    }

    /// The kind of finding.
    pub fn code(&self) -> FindingCode {
        self.code
    }

    /// Its place in the input, in bytes.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// What to tell the model: the rule and the place.
    pub fn retry_message(&self) -> String {
        format!("{} (bytes {} to {} of your answer).", self.code.words()[2], self.start, self.end)
    }

    /// One line for each kind of finding, at its first place.
    pub(crate) fn retry_message_for_all(findings: &[Self]) -> Option<String> {
        let mut firsts: Vec<&Self> = Vec::new();
        for finding in findings {
            if firsts.iter().all(|first| first.code != finding.code) {
                firsts.push(finding);
            }
        }
        let lines: String = firsts.iter().map(|it| format!("\n- {}", it.retry_message())).collect();
        (!firsts.is_empty()).then(|| format!("Answer again, following these rules:{lines}"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [code, what, _] = self.code.words();
        write!(f, "{code}: {what} (bytes {}..{})", self.start, self.end)
    }
}

/// Model text that is withheld from readers and logs: a refused URL, a guessed id, the words of a
/// false quotation, or a refusal's detail. It is not cleaned.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// A finding's code, or `refusal`.
    pub code: &'static str,
    /// Where it starts in the input, in UTF-8 bytes.
    pub start: usize,
    /// Where it ends in the input, in UTF-8 bytes.
    pub end: usize,
    /// The model's text.
    pub detail: String,
}
