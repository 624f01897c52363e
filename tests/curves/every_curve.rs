//! The whole suite on every built-in curve, and on toy curves of both signs and both twists.

use suite::curve_suite as further_curve;

include!("all.rs");
