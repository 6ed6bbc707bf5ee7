//! HTML that a model was asked to write. ammonia builds its tree as a browser would and narrows it,
//! and the result goes through the checker as any other input does.

mod survey;
mod tokens;
mod write;

use std::sync::LazyLock;

use self::survey::{CONTAINERS, FORMATS, SHALLOW, Survey};
use super::Reading;
use crate::error::Result;

/// A later tag can move what came before it, so nothing settles before the end.
pub(super) fn read(is_unfinished: bool, reading: &mut Reading<'_>) -> Result {
    static NARROWER: LazyLock<ammonia::Builder<'static>> = LazyLock::new(|| {
        let mut builder = ammonia::Builder::empty();
        builder
            .add_tags(FORMATS)
            .add_tags(CONTAINERS)
            .add_tags(SHALLOW)
            .add_generic_attributes(["id"]);
        builder.link_rel(None);
        builder
    });
    let mut survey = Survey::of(&without_fence(reading.input), reading.out)?;
    let narrowed = NARROWER.clean(&std::mem::take(&mut survey.html)).to_string();
    write::write(&narrowed, &survey.found, is_unfinished, reading)
}

/// Models often put the whole of it in a code fence. Spaces take its place, so that offsets hold.
fn without_fence(input: &str) -> std::borrow::Cow<'_, str> {
    let fenced = crate::unicode::without_bom(input).trim_start().strip_prefix("```");
    let Some(body) =
        fenced.map(|rest| rest.trim_start_matches(|c: char| c == '`' || c.is_ascii_alphabetic()))
    else {
        return input.into();
    };
    let html = " ".repeat(input.len() - body.len()) + body.trim_end().trim_end_matches('`');
    html.into()
}
