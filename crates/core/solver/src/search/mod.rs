//! The search, and the state that its threads work on. Start with [`dfpn`].

mod advice;
pub mod audit;
pub mod checkpoint;
pub mod dfpn;
pub mod expand;
pub mod history;
mod lemmas;
mod offers;
pub mod record;
pub mod shared;
pub mod spill;
pub mod worker;
