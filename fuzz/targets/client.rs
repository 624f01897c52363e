#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ethereum_support::fuzzed::client::run(bytes);
});
