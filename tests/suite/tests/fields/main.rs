//! A user's own prime fields and towers, against big integers.

mod prime;
mod towers;
