//! What a search holds in memory: unsolved nodes, what is proven, and what it has learned.

pub mod bucket;
pub mod corrections;
pub mod lemmas;
pub mod outlines;
pub mod table;
