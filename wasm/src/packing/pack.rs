//! Runs in the build.

use lzma_rust2::{Lzma2Options, Lzma2Writer, LzmaOptions, Write};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{STREAMS, WINDOW_BYTES, interleave, trade_addresses};

/// How many bits of the last byte, and of the position, predict the next byte.
const MODELS: [(u32, u32); 4] = [(0, 0), (1, 0), (2, 0), ALIGNED];
const ALIGNED: (u32, u32) = (1, 2);

/// The length of each stream, then all of them as LZMA2.
#[wasm_bindgen]
pub fn pack(module: &[u8]) -> Vec<u8> {
    // The data's words may start at any of these.
    let with_data_from = |start: usize| {
        let mut data = module[start..].to_vec();
        trade_addresses(&mut data, true);
        (start, data)
    };
    let starts = (0..4).map(|offset| with_data_from(last_section(module) + offset));
    let (start, data) =
        starts.min_by_key(|(_, data)| chunks(data, ALIGNED).len()).unwrap_or_default();
    let (mut streams, mut code) =
        ([const { Vec::new() }; STREAMS], module[..start].iter().copied());
    interleave(|stream| code.next().inspect(|byte| streams[stream].push(*byte)));
    streams[STREAMS - 1] = data;

    let lengths = streams.iter().flat_map(|stream| (stream.len() as u32).to_le_bytes());
    let chunks = streams.iter().flat_map(|stream| {
        let tries = MODELS.iter().map(|model| chunks(stream, *model));
        tries.min_by_key(Vec::len).unwrap_or_default()
    });
    lengths.chain(chunks).chain([0]).collect()
}

/// LZMA2 without the zero that ends it, so that more can follow.
fn chunks(stream: &[u8], (lc, pb): (u32, u32)) -> Vec<u8> {
    let mut options = Lzma2Options::with_preset(9);
    let (dict_size, nice_len) = (WINDOW_BYTES, LzmaOptions::NICE_LEN_MAX);
    options.lzma_options = LzmaOptions { dict_size, nice_len, lc, pb, ..options.lzma_options };
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    let mut packed =
        writer.write_all(stream).and_then(|()| writer.finish()).expect("room in memory");
    packed.pop();
    packed
}

/// After an 8-byte header, each section has an id and a length of seven bits a byte.
fn last_section(module: &[u8]) -> usize {
    let next = |&start: &usize| {
        let width = 1 + module[start + 1..].iter().take_while(|byte| **byte >= 0x80).count();
        let digits = module[start + 1..][..width].iter();
        let length = digits.rfold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        Some(start + 1 + width + length).filter(|end| *end < module.len())
    };
    std::iter::successors(Some(8), next).last().unwrap_or_default()
}
