//! Modules travel inside scripts as LZMA, which is a fifth smaller than gzip would make them.
//!
//! Only the build's own output is ever unpacked, so a failure here is a broken package.

use wasm_bindgen::prelude::wasm_bindgen;

/// The bits of the last byte that predict the next. These three suit WASM, which has no alignment.
const CONTEXT_BITS: u32 = 4;
const POSITION_BITS: u32 = 0;
const WINDOW_BYTES: u32 = 1 << 20;

/// The module's length, then raw LZMA.
#[cfg(feature = "pack")]
#[wasm_bindgen]
pub fn pack(module: &[u8]) -> Vec<u8> {
    use lzma_rust2::{LzmaOptions, LzmaWriter, Write};

    let options = LzmaOptions {
        dict_size: WINDOW_BYTES,
        lc: CONTEXT_BITS,
        lp: POSITION_BITS,
        pb: POSITION_BITS,
        nice_len: LzmaOptions::NICE_LEN_MAX,
        ..LzmaOptions::with_preset(9)
    };
    let length = (module.len() as u32).to_le_bytes().to_vec();
    let mut writer = LzmaWriter::new_no_header(length, &options, false).expect("valid options");
    writer.write_all(module).and_then(|()| writer.finish()).expect("room in memory")
}

#[cfg(feature = "unpack")]
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Vec<u8> {
    use lzma_rust2::{LzmaReader, Read};

    let (length, packed) = packed.split_first_chunk().expect("a length");
    let length = u32::from_le_bytes(*length);
    let mut module = vec![0; length as usize];
    LzmaReader::new(
        packed,
        length.into(),
        CONTEXT_BITS,
        POSITION_BITS,
        POSITION_BITS,
        WINDOW_BYTES,
        None,
    )
    .and_then(|mut reader| reader.read_exact(&mut module))
    .expect("what `pack` wrote");
    module
}
