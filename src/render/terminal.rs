//! A terminal. The tree has no control character, so every escape sequence is written here.

use super::flat::margin::Margin;
use super::flat::{Context, Look, Reach, Role, Rules, Style, Walk, encoded_url};
use super::text::{Paint, Text};
use crate::tree::{Children, Document};

/// A wider line is no use, and tables are padded to it.
const MAX_WIDTH: usize = 500;

/// What a terminal can show. The default is 80 columns without colour.
#[derive(Debug, Clone, Copy, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Terminal {
    /// The columns that prose and tables are wrapped to. Code is never wrapped.
    pub width: usize,
    /// Whether to write escape sequences, for styles and for allowed links.
    pub color: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { width: 80, color: false }
    }
}

impl Document {
    /// The answer for a terminal, with its sources. For a stream, see
    /// [`LiveTerminal`](crate::LiveTerminal).
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("**Tides**", &Default::default(), &Default::default())?;
    /// let mut terminal = claimdown::Terminal::default();
    /// terminal.color = true;
    /// assert_eq!(answer.document().to_terminal(terminal), "\x1b[1mTides\x1b[m");
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_terminal(&self, terminal: Terminal) -> String {
        self.part_to_terminal(self.blocks(), true, terminal)
    }

    pub(crate) fn part_to_terminal(
        &self,
        blocks: Children<'_>,
        has_sources: bool,
        terminal: Terminal,
    ) -> String {
        // Terminals link URLs and mail addresses, but not a name such as `main.py`.
        let reach = Reach::Addresses;
        let rules =
            Rules { is_plain: !terminal.color, in_prose: reach, in_code: reach, ..Rules::TEXT };
        let context = Context { document: self, rules };
        let quote = if terminal.color { "\x1b[2m│\x1b[m " } else { "│ " };
        let margin = Margin::new("• ", quote, if has_sources { self.size_hint() } else { 0 });
        let (width, paint) =
            (Some(terminal.width.min(MAX_WIDTH)), terminal.color.then_some(paint as Paint));
        let mut text = Text { context, margin, width, paint };
        let mut walk = Walk::new(context, &mut text);
        walk.blocks(blocks);
        if has_sources {
            walk.sources();
        }
        text.margin.take()
    }
}

/// Only the terminal's own palette, which suits its background.
fn paint(text: &str, look: Look<'_>, is_heading: bool, out: &mut String) {
    let colour = match look.role {
        Role::Prose | Role::Allowed if is_heading => "35",
        Role::Prose | Role::Allowed | Role::Task => "",
        Role::Code | Role::Math => "32",
        Role::Chip => "36",
        Role::Mark => "33",
        Role::Destination | Role::Border => "2",
    };
    let is_label = look.url.is_some() && !matches!(look.role, Role::Chip | Role::Destination);
    let codes = [
        (!colour.is_empty(), colour),
        (is_heading || look.style.has(Style::STRONG), "1"),
        (look.style.has(Style::EMPHASIS), "3"),
        (is_label || look.style.has(Style::UNDERLINED), "4"),
        (look.style.has(Style::STRUCK), "9"),
    ];
    let start = out.len();
    for (_, code) in codes.iter().filter(|(is_on, _)| *is_on) {
        out.extend([if out.len() == start { "\x1b[" } else { ";" }, code]);
    }
    if out.len() == start {
        return out.push_str(text);
    }
    out.push('m');
    match look.url {
        Some(url) => out.extend(["\x1b]8;;", &encoded_url(url), "\x1b\\", text, "\x1b]8;;\x1b\\"]),
        None => out.push_str(text),
    }
    out.push_str("\x1b[m");
}
