//! How large a search will be, from how it stands.

/// The exponents and the factor were fitted to searches of made-up positions and of openings, each
/// sampled as it went.
const NODES_POWER: f64 = 0.55;
const EFFORT_POWER: f64 = 0.64;
const FACTOR: f64 = 1.07;

/// The nodes that a search will probably go on for, after so many, if its root's lesser proof number
/// is `effort`. That number alone is far too low, since it knows nothing of surprises to come.
pub fn nodes_left(nodes: u64, effort: f32) -> u64 {
    (FACTOR * (nodes.max(1) as f64).powf(NODES_POWER) * f64::from(effort).powf(EFFORT_POWER)) as u64
}
