//! The routes, over real sockets.

mod client;
mod games;
mod guards;
mod proofs;
mod puzzles;
mod searches;
