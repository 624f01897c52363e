//! Memcheck follows undefined bits through every instruction, and reports a branch or an address
//! that depends on one. So a secret is marked as undefined.

use std::hint::black_box;

use vgzzq::memcheck::Memcheckable;

/// `value`, with all its bytes marked. What it points to is not.
pub fn hide<T>(value: T) -> T {
    let mut slot = [value];
    black_box(&mut slot).make_mem_undefined();
    black_box(&mut slot);
    let [value] = slot;
    value
}

fn is_secret<T>(value: T) -> bool {
    vgzzq::disable_error_reporting();
    let verdict = black_box(&[value]).check_mem_is_defined();
    vgzzq::enable_error_reporting();
    verdict.is_err()
}

/// The operations run so far, and what went wrong in them.
#[derive(Default)]
pub struct Tally {
    pub subject: String,
    pub operations: usize,
    pub leaks: Vec<String>,
    /// Results that no secret reached, which prove nothing.
    pub idle: Vec<String>,
}

impl Tally {
    /// Runs `operation`, whose result must depend on a secret and whose course must not.
    pub fn check<T>(&mut self, name: &str, operation: impl FnOnce() -> T) {
        let before = vgzzq::count_errors();
        let reached = is_secret(operation());
        self.record(name, vgzzq::count_errors() != before, reached);
    }

    fn record(&mut self, name: &str, leaked: bool, reached: bool) {
        self.operations += 1;
        for (list, listed) in [(&mut self.leaks, leaked), (&mut self.idle, !reached)] {
            if listed {
                list.push(format!("{}: {name}", self.subject));
            }
        }
    }
}

/// Checks each expression, under its own text.
macro_rules! check {
    ($tally:ident: $($operation:expr),+ $(,)?) => {
        $($tally.check(stringify!($operation), || $operation);)+
    };
}
pub(crate) use check;
