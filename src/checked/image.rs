//! What is left of an image.

use super::{CitedSource, Target};
use crate::sources::Sources;

/// The place of an image, which is never loaded. The model's URL is not kept.
#[derive(Debug, Clone, PartialEq)]
pub struct Image(Option<Box<CitedSource>>);

impl Image {
    pub(crate) fn new(target: &Target<'_>, sources: &Sources) -> Self {
        let record = target.record();
        Self(record.map(|record| Box::new(CitedSource::unlisted(sources.record(record)))))
    }

    /// The record whose URL the image has, so that an application can show its own figure.
    pub fn source(&self) -> Option<&CitedSource> {
        self.0.as_deref()
    }
}
