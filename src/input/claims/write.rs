//! Gives the checker the events of a block or an entry.

use super::Reading;
use super::fields::{Fields, Shape};
use super::json::JsonString;
use crate::check::{Evidence, Layout, Raw, within, without_unfinished_sequence};
use crate::error::Result;
use crate::input::markdown::read_field;
use crate::tree::{Kind, Stance};
use crate::unicode::unix_lines;

/// How much of an object has arrived.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrived {
    Whole,
    SomeFields,
    PartOfText,
}

/// Writes what `fields` can show. A quotation, a formula, a row and a refusal wait to be whole.
pub(super) fn object(fields: &Fields, arrived: Arrived, reading: &mut Reading<'_>) -> Result {
    let (Some(shape), Some(text)) = (fields.shape, &fields.text) else { return Ok(()) };
    let limits = *reading.out.policy().limits();
    let text = match shape {
        Shape::Heading => limited(text, limits.heading_chars, "heading_chars", reading.input),
        Shape::Gap => limited(text, limits.gap_chars, "gap_chars", reading.input),
        _ => limited(text, limits.field_chars, "field_chars", reading.input),
    }?;
    let is_growing = arrived == Arrived::PartOfText;
    match (shape, fields) {
        (Shape::Claim, _) => claim(fields, &text, is_growing, reading),
        (Shape::Item, _) => {
            reading.out.open_block(Kind::Item { number: None, checked: None })?;
            claim(fields, &text, is_growing, reading).map(|()| reading.out.close())
        }
        (Shape::Heading, &Fields { level: Some(level), .. }) => {
            inline_block(Kind::Heading { level }, &text, is_growing, reading)
        }
        (Shape::Gap, _) => inline_block(Kind::Gap, &text, is_growing, reading),
        (Shape::Code, _) => code(fields, &text, arrived, reading),
        _ if arrived != Arrived::Whole => Ok(()),
        (Shape::Math, _) => {
            reading.out.open_block(Kind::Paragraph)?;
            reading.out.formula(&text, Layout::Display).map(|()| reading.out.close())
        }
        (Shape::Quote, Fields { evidence: Some(Evidence { ids, range }), .. }) => {
            reading.out.quotation(&Raw::new(&ids[0].0, range.clone()), &text)
        }
        (Shape::Refusal, &Fields { reason: Some(reason), .. }) => {
            reading.out.refusal(reason, &text)
        }
        _ => Ok(()),
    }
}

/// Opens a list, or a table up to its body, if `block` says enough. Returns how many elements
/// that opened.
pub(super) fn open_container(block: &Fields, reading: &mut Reading<'_>) -> Result<usize> {
    match (block.shape, block.ordered, &block.cells) {
        (Some(Shape::List), Some(ordered), _) => {
            reading.out.open_block(Kind::List { start: ordered.then_some(1) }).map(|()| 1)
        }
        (Some(Shape::Table), _, Some(columns)) => {
            let limit = reading.out.policy().limits().heading_chars;
            for kind in [Kind::Table, Kind::TableHead, Kind::Row] {
                reading.out.open_block(kind)?;
            }
            for column in columns {
                let name = limited(column, limit, "heading_chars", reading.input)?;
                inline_block(Kind::Cell { header: true, align: None }, &name, false, reading)?;
            }
            reading.out.close();
            reading.out.close();
            reading.out.open_block(Kind::TableBody).map(|()| 2)
        }
        _ => Ok(0),
    }
}

pub(super) fn entry(entry: &Fields, block: &Fields, reading: &mut Reading<'_>) -> Result {
    let (Some(cells), Some(evidence)) = (&entry.cells, &entry.evidence) else {
        return object(entry, Arrived::Whole, reading);
    };
    let limit = reading.out.policy().limits().field_chars;
    let width = cells.len().max(block.cells.as_ref().map_or(0, Vec::len)).max(1);
    reading.out.open_block(Kind::Row)?;
    for column in 0..width {
        reading.out.open_block(Kind::Cell { header: false, align: None })?;
        if let Some(cell) = cells.get(column) {
            read_field(&limited(cell, limit, "field_chars", reading.input)?, false, reading)?;
        }
        if column + 1 == width {
            reading.out.evidence(Stance::Stated, evidence)?;
        }
        reading.out.close();
    }
    reading.out.close();
    Ok(())
}

fn claim(fields: &Fields, text: &Raw<'_>, is_growing: bool, reading: &mut Reading<'_>) -> Result {
    let stance = fields.stance.unwrap_or(Stance::Stated);
    reading.out.open_claim(stance, fields.evidence.as_ref())?;
    read_field(text, is_growing, reading)?;
    if let Some(evidence) = &fields.evidence {
        reading.out.evidence(stance, evidence)?;
    }
    reading.out.close();
    Ok(())
}

fn code(fields: &Fields, text: &Raw<'_>, arrived: Arrived, reading: &mut Reading<'_>) -> Result {
    let limit = reading.out.policy().limits().heading_chars;
    let language =
        fields.language.as_ref().map(|it| limited(it, limit, "heading_chars", reading.input));
    reading.out.open_code_block(&language.unwrap_or(Ok(Raw::new("", 0..0)))?)?;
    let code = unix_lines(text.text);
    let code = if arrived == Arrived::Whole { &*code } else { without_unfinished_sequence(&code) };
    reading.out.code_text(&Raw::new(code.trim_end_matches(['\n', '\r']), text.range.clone()))?;
    if arrived == Arrived::Whole {
        reading.out.close();
    }
    Ok(())
}

fn inline_block(kind: Kind, text: &Raw<'_>, is_growing: bool, reading: &mut Reading<'_>) -> Result {
    reading.out.open_block(kind)?;
    read_field(text, is_growing, reading)?;
    reading.out.close();
    Ok(())
}

fn limited<'a>(
    string: &'a JsonString,
    limit: usize,
    setting: &str,
    input: &'a str,
) -> Result<Raw<'a>> {
    let raw = string.raw(input);
    if raw.text.len() > limit {
        let what = match setting {
            "heading_chars" => "characters in a heading, column name or language",
            "gap_chars" => "characters in a gap",
            _ => "characters in one field",
        };
        within(raw.text.chars().count(), limit, what, setting)?;
    }
    Ok(raw)
}
