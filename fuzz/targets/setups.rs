#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ethereum_support::fuzzed::setups::run(bytes);
});
