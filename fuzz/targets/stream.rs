//! The input's length chooses the size of the chunks, and its first byte the format.
#![no_main]

use claimdown::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = if bytes.starts_with(b"{") { Format::Claims } else { Format::Markdown };
    claimdown_fuzz::promises::assert_streams(format, bytes, 1 + bytes.len() % 7 + bytes.len() / 24);
});
