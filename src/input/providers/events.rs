//! Cuts bytes into JSON objects: one body, an array, one event a line, or server-sent events.

use serde_json::{Deserializer, Value};

use super::invalid;
use crate::error::Result;

/// An unfinished event up to this size is tried again for every chunk.
const EAGER_BYTES: usize = 2048;
/// A longer one waits until it has grown by this fraction, so that small chunks are not quadratic.
const LAZY_FRACTION: usize = 16;

const BOM: &[u8] = "\u{feff}".as_bytes();
/// What may stand before an event, and whether the rest of its line goes with it.
const FRAMING: [(&[u8], bool); 7] = [
    (BOM, false),
    (b"data:", false),
    (b"[DONE]", false),
    (b"event:", true),
    (b"id:", true),
    (b"retry:", true),
    (b":", true),
];

#[derive(Default)]
pub(super) struct Events {
    buffer: Vec<u8>,
    at: usize,
    /// The bytes that have left the buffer.
    dropped: usize,
    /// How much was unread when it last proved too little.
    tried: usize,
}

impl Events {
    pub fn push(&mut self, chunk: &[u8]) {
        self.buffer.drain(..self.at);
        self.dropped += std::mem::take(&mut self.at);
        self.buffer.extend_from_slice(chunk);
    }

    pub fn is_drained(&self) -> bool {
        self.at == self.buffer.len()
    }

    pub fn next(&mut self, is_last: bool) -> Result<Option<Value>> {
        let unread = self.buffer.len() - self.at;
        if !is_last && self.tried > EAGER_BYTES && unread < self.tried + self.tried / LAZY_FRACTION
        {
            return Ok(None);
        }
        let event = self.read(is_last)?;
        self.tried = if event.is_some() { 0 } else { self.buffer.len() - self.at };
        Ok(event)
    }

    fn read(&mut self, is_last: bool) -> Result<Option<Value>> {
        loop {
            let rest = self.buffer[self.at..].trim_ascii_start();
            self.at = self.buffer.len() - rest.len();
            if rest.starts_with(b"{") {
                return self.object();
            }
            self.at += match FRAMING.iter().find(|(start, _)| rest.starts_with(start)) {
                Some((start, false)) => start.len(),
                Some((_, true)) => match memchr::memchr2(b'\n', b'\r', rest) {
                    Some(line) => line,
                    None if is_last => rest.len(),
                    None => return Ok(None),
                },
                None if FRAMING.iter().any(|(start, _)| start.starts_with(rest)) => {
                    return Ok(None);
                }
                None if b"[,]".contains(&rest[0]) => 1,
                None => return Err(self.malformed()),
            };
        }
    }

    fn object(&mut self) -> Result<Option<Value>> {
        let mut values = Deserializer::from_slice(&self.buffer[self.at..]).into_iter();
        match values.next() {
            Some(Ok(event)) => {
                self.at += values.byte_offset();
                Ok(Some(event))
            }
            // A file that was cut inside a string often gains a final line break.
            Some(Err(_)) if is_unfinished(self.buffer[self.at..].trim_ascii_end()) => Ok(None),
            _ => Err(self.malformed()),
        }
    }

    fn malformed(&self) -> crate::Error {
        let at = self.dropped + self.at;
        invalid(format!("expected a provider's response at byte {at}: a JSON object in UTF-8"))
    }
}

fn is_unfinished(json: &[u8]) -> bool {
    serde_json::from_slice::<Value>(json).is_err_and(|cause| cause.is_eof())
}
