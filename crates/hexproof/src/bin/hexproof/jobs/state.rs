//! How a task stands.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Proved,
    NotNeeded,
    Running,
    Waiting,
    Stopped,
    OutOfTime,
    Refused,
}

impl State {
    pub const ALL: [State; 7] = {
        use State::*;
        [Proved, NotNeeded, Running, Waiting, Stopped, OutOfTime, Refused]
    };
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            State::Proved => "proved",
            State::NotNeeded => "not needed",
            State::Running => "running",
            State::Waiting => "waiting",
            State::Stopped => "stopped",
            State::OutOfTime => "out of time",
            State::Refused => "refused",
        })
    }
}
