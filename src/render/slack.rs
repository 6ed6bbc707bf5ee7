//! Slack messages in Block Kit's rich text, which is structured and so is not parsed again.

use std::fmt::Write;

use super::flat::{
    Container, Context, Line, Look, Prose, Role, Rules, Style, Surface, Walk, encoded_url, pages,
};
use super::json;
use crate::tree::{Document, Element};

const MAX_BLOCKS: usize = 50;
/// The most that any text object takes.
const MAX_TEXT_BYTES: usize = 3000;
/// Slack documents no limit on a message's blocks, but refuses them at about 13,000 characters.
const MAX_JSON_BYTES: usize = 11_000;
const MAX_HEADER_BYTES: usize = 150;
const MAX_INDENT: usize = 4;
const SETTINGS: &str =
    r#""unfurl_links":false,"unfurl_media":false,"parse":"none","link_names":false,"mrkdwn":false"#;

impl Document {
    /// The JSON bodies of the messages to post, in order, with unfurling off. For
    /// `chat.postMessage`, add the `channel`.
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("Hi", &Default::default(), &Default::default())?;
    /// assert!(answer.document().to_slack()[0].contains(r#""unfurl_links":false"#));
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_slack(&self) -> Vec<String> {
        let context = Context { document: self, rules: Rules::CHAT };
        let mut slack = Slack {
            context,
            open: Vec::new(),
            item: None,
            message: Message::default(),
            element: String::new(),
            payloads: Vec::new(),
        };
        Walk::new(context, &mut slack).document();
        slack.send();
        slack.payloads
    }
}

struct Slack<'a> {
    context: Context<'a>,
    open: Vec<Container>,
    /// An item that has not had its bullet or number yet.
    item: Option<Option<u32>>,
    message: Message,
    /// The JSON of the next block, or of the next element of a rich text block.
    element: String,
    payloads: Vec<String>,
}

#[derive(Default)]
struct Message {
    blocks: String,
    count: usize,
    /// Whether the last block is rich text that the same list or quote may go on in.
    is_joinable: bool,
    /// What a notification shows.
    summary: String,
}

impl<'a> Surface<'a> for Slack<'a> {
    fn enter(&mut self, container: Container) {
        if let Container::Item(number) = container {
            self.lone_bullet();
            self.item = Some(number);
        }
        self.message.is_joinable &= !self.open.is_empty();
        self.open.push(container);
    }

    fn leave(&mut self, _: Container) {
        self.lone_bullet();
        self.open.pop();
    }

    fn prose(&mut self, kind: Prose, line: &Line<'a>) {
        let is_title = matches!(kind, Prose::Heading(1 | 2))
            && self.open.is_empty()
            && line.text().len() <= MAX_HEADER_BYTES
            && line.spans().all(|(_, look)| {
                look.role == Role::Prose && look.url.is_none() && !look.style.has(Style::STRUCK)
            });
        if is_title {
            self.element
                .push_str(r#"{"type":"header","text":{"type":"plain_text","emoji":false,"text":"#);
            json::string(line.text(), &mut self.element);
            self.element.push_str("}}");
            self.add(false);
            return self.summarize(line);
        }
        let style = if let Prose::Heading(_) = kind { Style::STRONG } else { Style::default() };
        pages::split(line, MAX_TEXT_BYTES, self.context, |piece| {
            let fits = piece.text().is_empty() || self.section(piece, style);
            if fits {
                self.summarize(piece);
            }
            fits
        });
    }

    fn code(&mut self, _: Option<&str>, code: &Line<'a>) {
        self.lone_bullet();
        pages::split(code, MAX_TEXT_BYTES, self.context, |piece| {
            self.element.push_str(r#"{"type":"rich_text_preformatted","elements":["#);
            element(
                if piece.text().is_empty() { " " } else { piece.text() },
                Look::default(),
                &mut self.element,
            );
            self.element.push_str("]}");
            self.add(true)
        });
    }

    fn table(&mut self, table: Element<'a>) {
        pages::table(table, self.context, self);
    }

    fn rule(&mut self) {
        self.element.push_str(r#"{"type":"divider"}"#);
        self.add(false);
    }
}

impl<'a> Slack<'a> {
    fn section(&mut self, line: &Line<'_>, style: Style) -> bool {
        let is_quoted = self.open.contains(&Container::Quote);
        let out = &mut self.element;
        if let Some(number) = self.item {
            let items = self.open.iter().filter(|it| matches!(it, Container::Item(_))).count();
            out.push_str(r#"{"type":"rich_text_list","style":"#);
            match number {
                Some(number) => {
                    _ = write!(out, r#""ordered","offset":{}"#, number.saturating_sub(1))
                }
                None => out.push_str("\"bullet\""),
            }
            if items > 1 {
                let _ = write!(out, r#","indent":{}"#, MAX_INDENT.min(items - 1));
            }
            out.extend([if is_quoted { r#","border":1"# } else { "" }, r#","elements":["#]);
        }
        let kind = if is_quoted && self.item.is_none() { "quote" } else { "section" };
        out.extend([r#"{"type":"rich_text_"#, kind, r#"","elements":["#]);
        for (text, look) in line.spans() {
            element(text, look.with(style), out);
            out.push(',');
        }
        out.pop();
        out.push_str(if self.item.is_some() { "]}]}" } else { "]}" });
        let fits = self.add(true);
        self.item = self.item.filter(|_| !fits);
        fits
    }

    /// Gives an item that starts with no text its bullet.
    fn lone_bullet(&mut self) {
        if self.item.is_some() {
            let mut blank = Line::default();
            blank.push(" ", Look::default());
            self.section(&blank, Style::default());
        }
    }

    /// Moves `element` into this message or else the next, and says whether it fitted.
    fn add(&mut self, is_rich_text: bool) -> bool {
        let fits = self.element.len() <= MAX_JSON_BYTES;
        if fits {
            let joins =
                |message: &Message| is_rich_text && message.is_joinable && !self.open.is_empty();
            let is_full = self.message.count == MAX_BLOCKS && !joins(&self.message);
            let joins = joins(&self.message);
            if is_full || self.message.blocks.len() + self.element.len() > MAX_JSON_BYTES {
                self.send();
            }
            let message = &mut self.message;
            if joins && message.count > 0 {
                message.blocks.truncate(message.blocks.len() - "]}".len());
                message.blocks.extend([",", &self.element, "]}"]);
            } else {
                let (opener, closer) = if is_rich_text {
                    (r#"{"type":"rich_text","elements":["#, "]}")
                } else {
                    ("", "")
                };
                message.blocks.extend([
                    if message.count > 0 { "," } else { "" },
                    opener,
                    &self.element,
                    closer,
                ]);
                message.count += 1;
            }
            message.is_joinable = is_rich_text;
        }
        self.element.clear();
        fits
    }

    fn summarize(&mut self, line: &Line<'a>) {
        if !self.message.summary.is_empty() {
            return;
        }
        // As prose, whatever it was: this text has no structure, and it may be cut inside a word.
        let (text, mut start) = (line.text(), Line::default());
        for (text, look) in line.spans_in(0..text.floor_char_boundary(MAX_HEADER_BYTES)) {
            start.push(text, if look.role == Role::Chip { look } else { Look::default() });
        }
        self.context.disarm(&mut start);
        self.message.summary =
            start.text().to_owned() + if text.len() > MAX_HEADER_BYTES { " …" } else { "" };
    }

    fn send(&mut self) {
        let Message { blocks, count, summary, .. } = &self.message;
        if *count > 0 {
            let summary =
                if summary.is_empty() { &self.context.document.labels().answer } else { summary };
            let mut payload = String::with_capacity(blocks.len() + 400);
            payload.push_str("{\"text\":");
            json::string(&html_escape::encode_text(summary), &mut payload);
            payload.extend([",\"blocks\":[", blocks, "],", SETTINGS, "}"]);
            self.payloads.push(payload);
        }
        self.message.blocks.clear();
        self.message =
            Message { blocks: std::mem::take(&mut self.message.blocks), ..Message::default() };
    }
}

fn element(text: &str, look: Look<'_>, out: &mut String) {
    match look.url {
        Some(url) => {
            out.push_str(r#"{"type":"link","url":"#);
            json::string(&encoded_url(url), out);
            out.push_str(r#","text":"#);
        }
        None => out.push_str(r#"{"type":"text","text":"#),
    }
    json::string(text, out);
    let styles = [
        (look.style.has(Style::STRONG), "\"bold\":true"),
        (look.style.has(Style::EMPHASIS) || look.role == Role::Mark, "\"italic\":true"),
        (look.style.has(Style::STRUCK), "\"strike\":true"),
        (look.is_code(), "\"code\":true"),
    ];
    let start = out.len();
    for (_, style) in styles.iter().filter(|(is_on, _)| *is_on) {
        out.extend([if out.len() == start { ",\"style\":{" } else { "," }, style]);
    }
    out.push_str(if out.len() == start { "}" } else { "}}" });
}
