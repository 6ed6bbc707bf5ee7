#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| claimdown_fuzz::check(
    claimdown::Format::Markdown,
    bytes
));
