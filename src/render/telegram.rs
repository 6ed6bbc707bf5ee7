//! Telegram messages as text with entities. Nothing in them is parsed, so none can fail to parse.

use std::fmt::Write;
use std::ops::Range;

use super::flat::margin::{Bullets, Margin};
use super::flat::{
    BlockGroup, BlockWalk, BlockWriter, Flattener, Look, Mentions, Prose, Reach, Rules, SpanRole,
    StyledText, Styles, encoded_url, is_web_url, pages,
};
use super::json;
use crate::tree::{Document, Element};

/// In UTF-16 units.
const MAX_UNITS: usize = 4096;
/// Telegram drops entities past 100, and code that lost its entity would be linked. The rest are
/// left for a quote, and for those that Telegram finds by itself.
const MAX_ENTITIES: usize = 90;
/// Telegram documents no limit on a message's URLs, but refuses about 9,000 bytes of them.
const MAX_URL_BYTES: usize = 6000;
const STYLES: [(Styles, &str); 4] = [
    (Styles::STRONG, "bold"),
    (Styles::EMPHASIS, "italic"),
    (Styles::UNDERLINED, "underline"),
    (Styles::STRUCK, "strikethrough"),
];
const RULES: Rules = Rules {
    can_mask,
    mentions: Mentions::Handles,
    in_prose: Reach::Names,
    code_is_inert: true,
    ..Rules::CHAT
};

impl Document {
    /// The JSON bodies for `sendMessage`, in order, with previews off. Add the `chat_id`, or call
    /// [`Document::to_telegram_in`].
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("😀 **Hi**", &Default::default(), &Default::default())?;
    /// let entities = r#""entities":[{"type":"bold","offset":3,"length":2}]"#;
    /// assert!(answer.document().to_telegram()[0].contains(entities));
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_telegram(&self) -> Vec<String> {
        self.telegram_with(&[])
    }

    /// As [`Document::to_telegram`], for a chat's id or a channel's `@username`.
    ///
    /// ```
    /// let answer = claimdown::Answer::from_markdown("Hi", &Default::default(), &Default::default())?;
    /// assert!(answer.document().to_telegram_in("-100123")[0].starts_with(r#"{"chat_id":"-100123","#));
    /// # Ok::<(), claimdown::Error>(())
    /// ```
    pub fn to_telegram_in(&self, chat_id: &str) -> Vec<String> {
        self.telegram_with(&[("chat_id", Some(chat_id))])
    }

    fn telegram_with(&self, recipient: &[(&str, Option<&str>)]) -> Vec<String> {
        let flattener = Flattener::new(self, &RULES);
        let margin = Margin::new(Bullets::Dots, "", 2 * MAX_UNITS);
        let mut telegram = Telegram {
            flattener,
            draft: Draft { margin, entities: Vec::new(), size: Size::default() },
            quotes: 0,
            quote: None,
            opening: pages::payload_opening(recipient),
            payloads: Vec::new(),
        };
        BlockWalk::new(flattener, &mut telegram).document();
        telegram.send();
        telegram.payloads
    }
}

struct Telegram<'a> {
    flattener: Flattener<'a>,
    draft: Draft<'a>,
    /// How many quotes are open. Telegram nests none, so they share one entity.
    quotes: usize,
    /// The index of that entity, once this message has it.
    quote: Option<usize>,
    opening: String,
    payloads: Vec<String>,
}

/// The message so far.
struct Draft<'a> {
    margin: Margin,
    entities: Vec<Entity<'a>>,
    size: Size,
}

#[derive(Clone, Copy, Default)]
struct Size {
    /// How much of the text has been counted into `units`.
    bytes: usize,
    units: usize,
    url_bytes: usize,
}

struct Entity<'a> {
    kind: &'static str,
    /// In UTF-16 units.
    range: Range<usize>,
    url: Option<&'a str>,
    language: Option<String>,
}

impl<'a> BlockWriter<'a> for Telegram<'a> {
    fn enter(&mut self, group: BlockGroup) {
        self.quotes += usize::from(group == BlockGroup::Quote);
        self.draft.margin.enter(group);
    }

    fn leave(&mut self, group: BlockGroup) {
        if self.draft.margin.is_unstarted() {
            self.fit(|draft| draft.margin.lines(""));
        }
        self.draft.margin.leave(group);
        self.quotes -= usize::from(group == BlockGroup::Quote);
        self.quote = self.quote.filter(|_| self.quotes > 0);
    }

    fn prose(&mut self, kind: Prose, line: &StyledText<'a>) {
        let style = if let Prose::Heading(_) = kind { Styles::STRONG } else { Styles::default() };
        pages::split(line, pages::bytes_for(MAX_UNITS, line), self.flattener, |piece| {
            self.fit(|draft| draft.prose(piece, style))
        });
    }

    fn code(&mut self, language: Option<&str>, code: &StyledText<'a>) {
        pages::split(code, pages::bytes_for(MAX_UNITS, code), self.flattener, |piece| {
            self.fit(|draft| draft.code(language, piece.text()))
        });
    }

    fn table(&mut self, table: Element<'a>) {
        pages::table(table, self.flattener, self);
    }

    fn rule(&mut self) {
        self.fit(|draft| draft.margin.lines(pages::RULE));
        self.draft.margin.end_block();
    }
}

impl<'a> Telegram<'a> {
    /// Writes in this message or else in the next, and says whether either had room.
    fn fit(&mut self, write: impl Fn(&mut Draft<'a>)) -> bool {
        let draft = &mut self.draft;
        let (before, count, state) = (draft.size, draft.entities.len(), draft.margin.state);
        write(draft);
        let (units, url_bytes) = (draft.units(), draft.size.url_bytes);
        let fits = |units, entities, url_bytes| {
            units <= MAX_UNITS && entities <= MAX_ENTITIES && url_bytes <= MAX_URL_BYTES
        };
        if fits(units, draft.entities.len(), url_bytes) {
            self.cover_by_quote(before, count);
            return true;
        }
        let fits_alone = before.bytes > 0
            && fits(
                units - before.units,
                draft.entities.len() - count,
                url_bytes - before.url_bytes,
            );
        draft.margin.out.truncate(before.bytes);
        draft.entities.truncate(count);
        (draft.size, draft.margin.state) = (before, state);
        if fits_alone {
            self.send();
        }
        fits_alone && self.fit(write)
    }

    /// Puts what was written after `before` in the open quote, if there is one.
    fn cover_by_quote(&mut self, before: Size, first_entity: usize) {
        if self.quotes == 0 {
            return;
        }
        let Draft { margin, entities, size } = &mut self.draft;
        let written = &margin.out[before.bytes..];
        if written.trim().is_empty() {
            return;
        }
        let start = before.units + written.len() - written.trim_start_matches('\n').len();
        let end = size.units - "\n".len();
        match self.quote {
            Some(index) => entities[index].range.end = end,
            None => {
                entities.insert(first_entity, Entity::new("blockquote", start..end));
                self.quote = Some(first_entity);
            }
        }
    }

    fn send(&mut self) {
        let Draft { margin, entities, size } = &mut self.draft;
        let text = margin.out.strip_suffix('\n').unwrap_or_default();
        if !text.trim().is_empty() {
            let mut payload = String::with_capacity(2 * text.len() + size.url_bytes);
            payload.extend([&self.opening, "\"text\":"]);
            json::string(text, &mut payload);
            payload.push_str(",\"entities\":");
            json::list(entities.iter(), &mut payload);
            self.payloads.push(payload + r#","link_preview_options":{"is_disabled":true}}"#);
        }
        margin.out.clear();
        entities.clear();
        (*size, self.quote) = (Size::default(), None);
    }
}

impl<'a> Draft<'a> {
    fn prose(&mut self, line: &StyledText<'a>, style: Styles) {
        self.margin.start_line();
        for (text, look) in line.spans() {
            let start = self.units();
            // Telegram cannot style code. A lost strike would reverse the meaning, so it gets tildes.
            let is_code = look.is_code() && look.url.is_none();
            let strike = if is_code && look.style.has(Styles::STRUCK) { "~~" } else { "" };
            self.margin.out.push_str(strike);
            for (index, row) in text.split('\n').enumerate() {
                if index > 0 {
                    self.margin.out.push('\n');
                    self.margin.start_line();
                }
                self.margin.out.push_str(row);
            }
            self.margin.out.push_str(strike);
            let range = start..self.units();
            match is_code {
                true => self.entities.push(Entity::new("code", range)),
                false => self.style(range, look.with(style)),
            }
        }
        self.margin.out.push('\n');
        self.margin.end_block();
    }

    fn style(&mut self, range: Range<usize>, look: Look<'a>) {
        if let Some(url) = look.url {
            self.size.url_bytes += encoded_url(url).len();
            self.entities
                .push(Entity { url: Some(url), ..Entity::new("text_link", range.clone()) });
        }
        let look = if look.role == SpanRole::Mark { look.with(Styles::EMPHASIS) } else { look };
        let styles = STYLES.iter().filter(|(style, _)| look.style.has(*style));
        self.entities.extend(styles.map(|(_, kind)| Entity::new(kind, range.clone())));
    }

    fn code(&mut self, language: Option<&str>, code: &str) {
        // The margin would be part of the code.
        if self.margin.is_unstarted() {
            self.margin.lines("");
        }
        if !self.margin.out.is_empty() {
            self.margin.out.push('\n');
        }
        let start = self.units();
        self.margin.out.push_str(code);
        let range = start..self.units();
        if !range.is_empty() {
            self.entities
                .push(Entity { language: language.map(Into::into), ..Entity::new("pre", range) });
        }
        self.margin.out.push('\n');
        self.margin.end_block();
    }

    /// The length of the text.
    fn units(&mut self) -> usize {
        let counted = std::mem::replace(&mut self.size.bytes, self.margin.out.len());
        self.size.units += pages::utf16_length(&self.margin.out[counted..]);
        self.size.units
    }
}

impl Entity<'_> {
    fn new(kind: &'static str, range: Range<usize>) -> Self {
        Self { kind, range, url: None, language: None }
    }
}

impl json::Json for Entity<'_> {
    fn write(&self, out: &mut String) {
        let (kind, offset, length) = (self.kind, self.range.start, self.range.len());
        let _ = write!(out, r#"{{"type":"{kind}","offset":{offset},"length":{length}"#);
        self.url.map(encoded_url).as_deref().write_field(",\"url\":", out);
        self.language.as_deref().write_field(",\"language\":", out);
        out.push('}');
    }
}

/// Telegram refuses a whole message for a link that is not to the web, or whose host has no dot.
fn can_mask(_: &str, url: &str) -> bool {
    is_web_url(url) && url.split('/').nth(2).is_some_and(|host| host.contains('.'))
}
