//! Runs wherever a module starts, so its own size counts.

use lzma_rust2::{Lzma2Reader, Read};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{STREAMS, WINDOW_BYTES, interleave, trade_addresses};

#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Vec<u8> {
    let (lengths, chunks) = packed.split_at(4 * STREAMS);
    let (mut places, mut end) = ([const { 0..0 }; STREAMS], 0);
    for (place, length) in places.iter_mut().zip(lengths.as_chunks().0) {
        *place = end..end + u32::from_le_bytes(*length) as usize;
        end = place.end;
    }
    let mut streams = vec![0; end];
    Lzma2Reader::new(chunks, WINDOW_BYTES, None)
        .read_exact(&mut streams)
        .expect("what `pack` wrote");

    // The data is in its place already.
    trade_addresses(&mut streams[places[STREAMS - 1].clone()], false);
    let mut module = streams.clone();
    let mut code = module.iter_mut();
    interleave(|stream| {
        let byte = streams[places[stream].next()?];
        code.next().map(|slot| *slot = byte).and(Some(byte))
    });
    module
}
