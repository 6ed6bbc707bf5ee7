//! Slack messages in Block Kit's rich text, which is structured and so is not parsed again.

mod lean;
mod message;

use self::lean::Lean;
use self::message::{Message, SlackPart};
use super::flat::{
    BlockGroup, BlockWalk, BlockWriter, Flattener, Look, Prose, Rules, SpanRole, StyledText,
    Styles, pages,
};
use crate::tree::{Document, Element};

/// The most that any text object takes.
const MAX_TEXT_BYTES: usize = 3000;
const MAX_HEADER_BYTES: usize = 150;
/// What a person may type in one message, and so expects to read as one.
const SHORT_ANSWER_CHARACTERS: usize = 4000;

impl Document {
    /// The JSON bodies of the messages to post, in order, with unfurling off. They suit a webhook.
    /// For `chat.postMessage`, call [`Document::to_slack_in`].
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("Hi", &Default::default(), &Default::default())?;
    /// assert!(answer.document().to_slack()[0].contains(r#""unfurl_links":false"#));
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_slack(&self) -> Vec<String> {
        self.slack_with(&[])
    }

    /// As [`Document::to_slack`], for a channel, and as replies if `thread_ts` names a message.
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("Hi", &Default::default(), &Default::default())?;
    /// assert!(answer.document().to_slack_in("C123", None)[0].starts_with(r#"{"channel":"C123","#));
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_slack_in(&self, channel: &str, thread_ts: Option<&str>) -> Vec<String> {
        self.slack_with(&[("channel", Some(channel)), ("thread_ts", thread_ts)])
    }

    fn slack_with(&self, recipient: &[(&str, Option<&str>)]) -> Vec<String> {
        let flattener = Flattener::new(self, &Rules::CHAT);
        let mut slack = Slack {
            flattener,
            open: Vec::new(),
            item: None,
            message: Message::default(),
            content: String::new(),
            opening: pages::payload_opening(recipient),
            payloads: Vec::new(),
        };
        BlockWalk::new(flattener, &mut slack).document();
        let rich = slack.finish();
        let characters =
            || self.blocks().elements().map(|it| it.text().chars().count()).sum::<usize>();
        if rich.len() <= 1 || characters() > SHORT_ANSWER_CHARACTERS {
            return rich;
        }
        let mut lean = Lean::new(&mut slack);
        BlockWalk::new(flattener, &mut lean).document();
        lean.flush();
        Some(slack.finish()).filter(|lean| lean.len() == 1).unwrap_or(rich)
    }
}

struct Slack<'a> {
    flattener: Flattener<'a>,
    open: Vec<BlockGroup>,
    /// An item that has not had its bullet or number yet.
    item: Option<Option<u32>>,
    message: Message,
    /// The JSON of what the next part holds.
    content: String,
    opening: String,
    payloads: Vec<String>,
}

impl<'a> BlockWriter<'a> for Slack<'a> {
    fn enter(&mut self, group: BlockGroup) {
        if let BlockGroup::Item(number) = group {
            self.lone_bullet();
            self.item = Some(number);
        }
        self.open.push(group);
    }

    fn leave(&mut self, _: BlockGroup) {
        self.lone_bullet();
        self.open.pop();
        self.end_top_level_block();
    }

    fn prose(&mut self, kind: Prose, line: &StyledText<'a>) {
        let is_title = matches!(kind, Prose::Heading(1 | 2))
            && self.open.is_empty()
            && line.text().len() <= MAX_HEADER_BYTES
            && line.spans().all(|(_, look)| {
                look.role == SpanRole::Prose
                    && look.url.is_none()
                    && !look.style.has(Styles::STRUCK)
            });
        // Slack's lists count from 1.
        if self.item.take_if(|number| *number == Some(0)).is_some() {
            let mut numbered = StyledText::default();
            numbered.push("0. ", Look::default());
            numbered.append(line, 0..line.text().len(), Styles::default());
            return self.prose(kind, &numbered);
        }
        let style = if let Prose::Heading(_) = kind { Styles::STRONG } else { Styles::default() };
        pages::split(line, MAX_TEXT_BYTES, self.flattener, |piece| {
            let part = if is_title { SlackPart::Header } else { self.next_section() };
            let fits = piece.text().is_empty() || self.add(part, piece, style);
            if fits {
                self.summarize(piece);
            }
            fits
        });
    }

    fn code(&mut self, _: Option<&str>, code: &StyledText<'a>) {
        self.lone_bullet();
        pages::split(code, MAX_TEXT_BYTES, self.flattener, |piece| {
            self.add(SlackPart::Code, piece, Styles::default())
        });
    }

    fn table(&mut self, table: Element<'a>) {
        pages::table(table, self.flattener, self);
    }

    fn rule(&mut self) {
        self.lone_bullet();
        self.add(SlackPart::Divider, &StyledText::default(), Styles::default());
    }
}

impl<'a> Slack<'a> {
    fn next_section(&self) -> SlackPart {
        let is_quoted = self.open.contains(&BlockGroup::Quote);
        let Some(number) = self.item else { return SlackPart::Section { is_quoted } };
        let items = self.open.iter().filter(|it| matches!(it, BlockGroup::Item(_))).count();
        SlackPart::Item { number, indent: items - 1, is_quoted }
    }

    /// Gives an item that starts with no text its bullet.
    fn lone_bullet(&mut self) {
        if self.item.is_some() {
            self.add(self.next_section(), &StyledText::default(), Styles::default());
        }
    }

    /// Adds to this message or else to the next, and says whether either had room.
    fn add(&mut self, part: SlackPart, line: &StyledText<'_>, style: Styles) -> bool {
        message::content(part, line, style, &mut self.content);
        if !Message::could_hold(&self.content) {
            return false;
        }
        if !self.message.add(part, &self.content) {
            self.send();
            self.message.add(part, &self.content);
        }
        self.item = None;
        self.end_top_level_block();
        true
    }

    fn end_top_level_block(&mut self) {
        if self.open.is_empty() {
            self.message.end_block();
        }
    }

    fn summarize(&mut self, line: &StyledText<'a>) {
        if !self.message.summary.is_empty() {
            return;
        }
        // The summary has no styles and may be cut inside a word, so it is disarmed again as prose.
        let (text, mut start) = (line.text(), StyledText::default());
        for (text, look) in line.spans_in(0..text.floor_char_boundary(MAX_HEADER_BYTES)) {
            let is_ours = matches!(look.role, SpanRole::Chip | SpanRole::Mark);
            start.push(text, if is_ours { Look::of(look.role) } else { Look::default() });
        }
        self.flattener.disarm(&mut start);
        self.message.summary =
            start.text().to_owned() + if text.len() > MAX_HEADER_BYTES { " …" } else { "" };
    }

    fn send(&mut self) {
        if !self.message.is_empty() {
            let title = &self.flattener.document.labels().answer;
            self.payloads.push(self.message.take(&self.opening, title));
        }
    }

    fn finish(&mut self) -> Vec<String> {
        self.send();
        std::mem::take(&mut self.payloads)
    }
}
