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

/// A long search with no favourite goes on ten times longer for each so many empty cells beyond a few.
const CELLS_PER_TENFOLD: f64 = 15.0;
const FEW_CELLS: u32 = 62;
/// There is no favourite while the greater proof number is within so many times the lesser.
const CLOSE_LEAD: f64 = 8.0;
/// Shorter searches often find one and end soon after.
const LONG_SEARCH: f64 = 20_000.0;
/// Searches that ended had settled at least this share of their nodes, nearly all along.
const SETTLED_SHARE: f64 = 0.2;
/// Too few with a lower share have ended for a fit. This only puts them out of reach.
const UNSETTLED_POWER: i32 = 5;
/// Thousands of years.
const MOST_NODES: f64 = 1e15;

/// How the search of one position stands.
pub(crate) struct Standing {
    pub nodes: u64,
    /// The root's lesser proof number, and its greater one.
    pub efforts: [f32; 2],
    /// The root's empty cells.
    pub free: u32,
    /// The share of the nodes that are settled.
    pub settled: f64,
}

impl Standing {
    /// [`nodes_left`], and more where there is no end in sight.
    pub fn nodes_left(&self) -> u64 {
        let [lesser, greater] = self.efforts;
        let closeness = (CLOSE_LEAD * f64::from(lesser / greater)).min(1.0);
        let length = 1.0 / (1.0 + (LONG_SEARCH / self.nodes.max(1) as f64).powi(3));
        let tenfolds = f64::from(self.free.saturating_sub(FEW_CELLS)) / CELLS_PER_TENFOLD;
        let doubt = 10f64.powf(tenfolds * closeness * length);
        let distance = (SETTLED_SHARE / self.settled).max(1.0).powi(UNSETTLED_POWER);
        (nodes_left(self.nodes, lesser) as f64 * doubt * distance).min(MOST_NODES) as u64
    }
}
