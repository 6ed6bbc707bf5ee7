//! Discord messages, with embeds suppressed and no mentions.

use super::flat::margin::Margin;
use super::flat::{Container, Context, Line, Prose, Rules, Surface, Walk, pages};
use super::json;
use super::markdown::write_prose;
use super::markdown_inline::Dialect;
use crate::tree::{Document, Element};

/// Discord counts characters. UTF-16 units are never fewer.
const MAX_UNITS: usize = 2000;

impl Document {
    /// The JSON bodies of the messages to create, in order. Each has at most 2,000 characters.
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("Hi", &Default::default(), &Default::default())?;
    /// let payload = r#"{"content":"Hi","flags":4,"allowed_mentions":{"parse":[]}}"#;
    /// assert_eq!(answer.document().to_discord(), [payload]);
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_discord(&self) -> Vec<String> {
        let context = Context { document: self, rules: Rules::CHAT };
        let margin = Margin::new("- ", "> ", 2 * MAX_UNITS);
        let mut discord = Discord { context, margin, units: 0, payloads: Vec::new() };
        Walk::new(context, &mut discord).document();
        discord.send();
        discord.payloads
    }
}

struct Discord<'a> {
    context: Context<'a>,
    margin: Margin,
    /// The length of the message so far.
    units: usize,
    payloads: Vec<String>,
}

impl<'a> Surface<'a> for Discord<'a> {
    fn enter(&mut self, container: Container) {
        self.margin.enter(container);
    }

    fn leave(&mut self, container: Container) {
        if self.margin.is_unstarted() {
            self.fit(|margin| margin.lines(""));
        }
        self.margin.leave(container);
    }

    fn prose(&mut self, kind: Prose, line: &Line<'a>) {
        pages::split(line, most_bytes(line), self.context, |piece| {
            self.fit(|margin| write_prose(kind, piece, Dialect::Discord, margin))
        });
    }

    fn code(&mut self, language: Option<&str>, code: &Line<'a>) {
        pages::split(code, most_bytes(code), self.context, |piece| {
            // Any three backticks end the block, and there is no escape for them.
            let mut code = std::borrow::Cow::from(piece.text());
            while code.contains("```") {
                code = code.replace("```", "`` `").into();
            }
            self.fit(|margin| {
                // The margin would be part of the code.
                if margin.is_unstarted() {
                    margin.lines("");
                }
                margin.out.extend(["```", language.unwrap_or_default(), "\n", &code, "\n```\n"]);
                margin.end_block();
            })
        });
    }

    fn table(&mut self, table: Element<'a>) {
        pages::table(table, self.context, self);
    }

    fn rule(&mut self) {
        self.fit(|margin| margin.lines("──────────"));
        self.margin.end_block();
    }
}

impl Discord<'_> {
    /// Writes in this message or else in the next, and says whether either had room.
    fn fit(&mut self, write: impl Fn(&mut Margin)) -> bool {
        let (start, state) = (self.margin.out.len(), self.margin.state);
        write(&mut self.margin);
        let added = &self.margin.out[start..];
        let units = added.chars().count()
            + added.bytes().map(|byte| u32::from(byte >= 0xf0)).sum::<u32>() as usize;
        if self.units + units <= MAX_UNITS {
            self.units += units;
            return true;
        }
        self.margin.out.truncate(start);
        self.margin.state = state;
        if units > MAX_UNITS || start == 0 {
            return false;
        }
        self.send();
        self.fit(write)
    }

    fn send(&mut self) {
        let content = self.margin.out.trim_end();
        if !content.is_empty() {
            let mut payload = String::with_capacity(content.len() + content.len() / 8 + 64);
            payload.push_str("{\"content\":");
            json::string(content, &mut payload);
            // The flag is SUPPRESS_EMBEDS.
            self.payloads.push(payload + r#","flags":4,"allowed_mentions":{"parse":[]}}"#);
        }
        self.margin.out.clear();
        self.units = 0;
    }
}

/// About how many of a line's bytes fill a message.
fn most_bytes(line: &Line<'_>) -> usize {
    let text = line.text();
    if text.len() <= MAX_UNITS {
        MAX_UNITS
    } else {
        (MAX_UNITS as u64 * text.len() as u64 / text.chars().count() as u64) as usize
    }
}
