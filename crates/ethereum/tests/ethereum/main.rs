//! All the tests, in one binary.

mod bad_input;
mod client;
mod corpus;
mod differential;
mod early;
mod kzg;
mod precompiles;
mod setup;
mod signatures;
mod support;
mod vectors;
