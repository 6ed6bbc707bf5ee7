//! The review card as HTML.

use super::ReviewCard;
use super::card::{CardArgument, Piece};
use crate::render::html::{HtmlOptions, Writer};
use crate::render::markup::Markup;
use crate::render::page::{PAGE_STYLE, page};

impl ReviewCard {
    /// An HTML fragment for [`STYLESHEET`](crate::STYLESHEET). Put your own buttons after it.
    pub fn to_html(&self) -> String {
        self.write(Markup::default()).into_string()
    }

    /// The same as a self-contained document with a strict CSP.
    pub fn to_page(&self) -> String {
        page(&self.labels.title, PAGE_STYLE, |html| self.write(html))
    }

    fn write(&self, mut html: Markup) -> Markup {
        let labels = &self.labels;
        html.raw("<section class=\"cd-answer cd-approval\"").attribute("aria-label", &labels.title);
        html.raw("><p class=\"cd-title\">").text(&labels.title).raw(" <code>").text(&self.tool);
        html.raw("</code></p><p class=\"cd-operation\">").text(&self.operation).raw("</p><p>");
        html.text(&self.consequence).raw(" ");
        match self.reversible {
            true => html.raw("<span class=\"cd-mark cd-inferred\">").text(&labels.reversible),
            false => html.raw("<span class=\"cd-mark cd-unsupported\">").text(&labels.irreversible),
        };
        html.raw("</span></p>");
        if self.untrusted {
            html.raw("<p class=\"cd-untrusted\">").text(&labels.untrusted).raw("</p>");
        }
        html.raw("<dl>");
        self.arguments.iter().for_each(|argument| self.argument(argument, &mut html));
        html.raw("</dl>");
        if let Some(reason) = &self.reason {
            html.raw("<p class=\"cd-title\">").text(&labels.reason).raw("</p>");
            let options = HtmlOptions::default();
            let mut writer = Writer::new(html, reason.labels(), &options);
            writer.answer(reason);
            html = writer.html;
        }
        html.raw("<p class=\"cd-site\">").text(&labels.requester).raw(" ");
        pieces(&self.requester, &mut html);
        if let Some(revision) = &self.revision {
            pieces(revision, html.raw(", ").text(&labels.revision).raw(" "));
        }
        html.raw("</p></section>");
        html
    }

    fn argument(&self, argument: &CardArgument, html: &mut Markup) {
        html.raw("<dt><code>").text(&argument.name).raw("</code> ");
        match argument.generated {
            true => html.raw("<span class=\"cd-mark\">").text(&self.labels.generated),
            false => {
                html.raw("<span class=\"cd-mark cd-inferred\">").text(&self.labels.application)
            }
        };
        if let Some(requested) = &argument.requested {
            html.raw("</span> <span class=\"cd-mark\">")
                .text(&self.labels.clamped)
                .raw(" ")
                .text(requested);
        }
        // `bdo` keeps right-to-left letters from reordering the value.
        html.raw("</span></dt><dd><bdo dir=\"ltr\">");
        pieces(&argument.value, html);
        html.raw("</bdo></dd>");
    }
}

fn pieces(pieces: &[Piece], html: &mut Markup) {
    for piece in pieces {
        match piece {
            Piece::Text(text) => html.text(text),
            Piece::Hidden { hidden } => {
                html.raw("<span class=\"cd-hidden\">").text(hidden).raw("</span>")
            }
        };
    }
}
