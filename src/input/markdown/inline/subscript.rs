//! Tells subscripts, arrays and intervals from citation markers, by what stands around them.

use std::ops::Range;

/// No rule looks further to either side, so that a line of markers takes linear time.
const CONTEXT_BYTES: usize = 64;
const MAX_ARRAY_NAMES: usize = 64;

/// No sentence has these words.
const USUAL_ARRAYS: &[&str] = &["arr", "args", "argv", "dp", "lst", "nums"];
const BEFORE_NAMES: [&str; 5] = ["=", "] +", "] *", "self.", "this."];
/// After these, even `[1]` is an array.
const BEFORE_ARRAYS: [&str; 4] = ["=", "∈", "Input:", "Output:"];
/// After these, `[1, 5]` is an interval or an array.
const BEFORE_VALUES: &[&str] =
    &["range", "interval", "array", "list", "vector", "shape", "between", "within", "returns"];
const BEFORE_VALUES_IN_CJK: [&str; 6] = ["区间", "范围", "区間", "範囲", "구간", "범위"];
/// "The values lie in [1, 5]", but not "shown in [1, 5]".
#[rustfmt::skip]
const BEFORE_IN: &[&str] = &[
    "lie", "lies", "is", "be", "are", "fall", "falls", "value", "values", "number", "numbers",
    "integer", "integers", "score", "scores",
];

/// The words of a block that have been used as arrays.
#[derive(Debug, Clone, Default)]
pub(in crate::input::markdown) struct ArrayNames(Vec<String>);

impl ArrayNames {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|known| known == word)
    }

    fn add(&mut self, word: &str) {
        if !word.is_empty() && self.len() < MAX_ARRAY_NAMES && !self.has(word) {
            self.0.push(word.to_owned());
        }
    }
}

/// What one run has shown to be code so far.
pub(super) struct Subscripts<'a> {
    text: &'a str,
    names: &'a mut ArrayNames,
    /// Just after the last subscript, such as `[i]` in `grid[i][1]`.
    subscript_end: Option<usize>,
    /// Just after the last array, such as `[1, 2]` in `[[1, 2], [3, 4]]`.
    array_end: Option<usize>,
}

impl<'a> Subscripts<'a> {
    pub fn new(text: &'a str, names: &'a mut ArrayNames) -> Self {
        Self { text, names, subscript_end: None, array_end: None }
    }

    /// Whether the bracket at `at` is a subscript, whatever it holds.
    pub fn is_known(&self, at: usize) -> bool {
        let word = glued_word(self.before(at));
        self.subscript_end == Some(at) || word.bytes().any(|it| it == b'_') || self.names.has(word)
    }

    /// Notes a bracket that is no marker, and gives whether it is a subscript. `[0]` or a name
    /// there shows that the word before it is an array.
    pub fn open(&mut self, at: usize) -> bool {
        let word = glued_word(self.before(at));
        if !self.text[at + 1..].starts_with(|c| matches!(c, '1'..='9' | '[' | '^')) {
            self.names.add(word);
        }
        !word.is_empty() || self.subscript_end == Some(at)
    }

    pub fn close(&mut self, at: usize) {
        self.subscript_end = Some(at + 1);
    }

    /// Whether these brackets, which hold only numbers, are code or mathematics.
    pub fn is_code(&mut self, brackets: Range<usize>, is_group: bool) -> bool {
        let before = self.before(brackets.start);
        let after =
            &self.text[brackets.end..self.text.floor_char_boundary(brackets.end + CONTEXT_BYTES)];
        let word = glued_word(before);
        if !word.is_empty() && is_subscript(&before[..before.len() - word.len()], word, after) {
            self.names.add(word);
            return true;
        }
        let last = before.trim_ascii_end();
        let is_in_or_after = |end: usize| {
            end > brackets.start || matches!(&self.text[end..brackets.start], "," | ", ")
        };
        let is_array = self.array_end.is_some_and(is_in_or_after)
            || BEFORE_ARRAYS.iter().any(|it| last.ends_with(it))
            || ends_call(before)
            || is_group
                && (introduces_values(last)
                    || last.ends_with('[') && after.starts_with(',')
                    || before.ends_with('(') && is_in_call(before));
        if is_array {
            self.array_end = Some(brackets.end);
        }
        is_array
    }

    fn before(&self, at: usize) -> &'a str {
        &self.text[self.text.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES))..at]
    }
}

/// The identifier that ends `before`. Underscores at its edges are emphasis.
fn glued_word(before: &str) -> &str {
    let length = before.bytes().rev().take_while(|byte| is_identifier(*byte)).count();
    let word = &before[before.len() - length..];
    if word.ends_with('_') { "" } else { word.trim_start_matches('_') }
}

fn is_identifier(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether `word[1]` is code, given what stands before the word and after the brackets.
fn is_subscript(before: &str, word: &str, after: &str) -> bool {
    let is_name = word.starts_with(|c: char| c.is_ascii_lowercase());
    after.trim_ascii_start().starts_with('=')
        || is_name
            && (is_variable(before, word)
                || USUAL_ARRAYS.contains(&word)
                || BEFORE_NAMES.iter().any(|it| before.trim_ascii_end().ends_with(it))
                || is_in_call(before)
                || goes_on_as_code(after))
}

/// A lone letter. `a` to `d` name options, and a letter after a number is a unit.
fn is_variable(before: &str, word: &str) -> bool {
    matches!(word.as_bytes(), [b'e'..=b'z'])
        && (before.is_empty() || before.ends_with([' ', '(', '+', '*']))
        && !before.trim_ascii_end().ends_with(|c: char| c.is_ascii_digit())
}

/// Whether the last parenthesis opens the arguments of a function, as in `print(`.
fn is_in_call(before: &str) -> bool {
    memchr::memrchr2(b'(', b')', before.as_bytes()).is_some_and(|at| {
        before.as_bytes()[at] == b'('
            && glued_word(&before[..at]).starts_with(|c: char| c.is_ascii_lowercase())
    })
}

/// `pair()` and `line.split(",")`. In `word(meaning)[1]` the marker cites.
fn ends_call(before: &str) -> bool {
    before.strip_suffix(')').is_some_and(|it| it.ends_with(['(', '"', '\'']) && is_in_call(it))
}

/// `.strip()`, `["key"]`, `[i]`, ` += 1` and ` + other[`.
fn goes_on_as_code(after: &str) -> bool {
    let name_before = |text: &str, end: u8| {
        text.starts_with(|c: char| c.is_ascii_lowercase())
            && text.bytes().find(|it| !is_identifier(*it)) == Some(end)
    };
    match after.trim_ascii_start().as_bytes() {
        [b'[', b'"' | b'\'', ..] | [b'[', b'0' | b'i' | b'j', b']', ..] => after.starts_with('['),
        [b'.', ..] => after.strip_prefix('.').is_some_and(|method| name_before(method, b'(')),
        [b'+' | b'-' | b'*' | b'/' | b'!' | b'<' | b'>', b'=', ..] => true,
        [b'+' | b'*', b' ', ..] => name_before(&after.trim_ascii_start()[2..], b'['),
        _ => false,
    }
}

fn introduces_values(before: &str) -> bool {
    let mut words = before.rsplit(' ').filter(|word| !word.is_empty());
    let is_among = |word: &str, list: &[&str]| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let last = words.next().unwrap_or_default().trim_end_matches(':');
    let is_bounded = |subject: &str| {
        subject.trim_matches(['*', '$', '`']).chars().count() == 1 || is_among(subject, BEFORE_IN)
    };
    is_among(last, BEFORE_VALUES)
        || BEFORE_VALUES_IN_CJK.iter().any(|word| last.ends_with(word))
        || last == "in" && words.next().is_some_and(is_bounded)
}
