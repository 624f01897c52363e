//! The figures of Aranha et al., ePrint 2012/232.

/// The columns of its tables.
pub const THREADS: [usize; 4] = [1, 2, 4, 8];

/// The order of the pairings within each curve.
pub const KINDS: [&str; 2] = ["optimal ate", "β-Weil"];

/// Table 8: speed-ups over the serial KSS optimal ate pairing, from operation counts. The curves
/// are KSS, BN, BLS12 and BLS24.
pub const TABLE_8: [[[f64; 4]; 2]; 4] = [
    [[1.00, 1.17, 1.28, 1.33], [0.47, 0.91, 1.54, 2.51]],
    [[1.02, 1.36, 1.61, 1.76], [0.41, 0.81, 1.42, 2.16]],
    [[1.26, 1.56, 1.76, 1.88], [0.64, 1.25, 2.20, 3.29]],
    [[0.93, 1.05, 1.12, 1.14], [0.40, 0.78, 1.49, 2.39]],
];

/// Table 10, on Sandy Bridge: millions of cycles. A row with fewer figures lacks its first columns,
/// and the last column is the paper's estimate.
pub const TABLE_10: [[&[f64]; 2]; 4] = [
    [&[17.73, 15.76, 14.95, 14.52], &[11.36, 6.97]],
    [&[17.43, 13.00, 10.98, 10.05], &[12.58, 8.45]],
    [&[14.08, 11.41, 10.11, 9.48], &[14.58, 8.13, 5.47]],
    [&[19.97, 18.27, 17.21, 16.86], &[13.75, 7.90]],
];

/// A cell of Table 10.
pub fn cycles(curve: usize, kind: usize, column: usize) -> Option<f64> {
    let row = TABLE_10[curve][kind];
    Some(row[(column + row.len()).checked_sub(THREADS.len())?])
}
