//! The flags of the commands that run the solver or the player, and how a search's end is told.

use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hexproof_operations::json::merged;
use hexproof_operations::{Budget, Search};
use hexproof_records::words::{counted, grouped};
use hexproof_simd::Isa;
use hexproof_solver::{AuditCounts, Technique, Techniques};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::limits::Limits;
use crate::output::{present, seconds};
use crate::signals::stoppable;
use crate::status::Status;

pub const SEED_HELP: &str = "Repeats the mistakes of a weak level, and the choice of an opening";

#[derive(clap::Args)]
pub struct SearchArguments {
    #[command(flatten)]
    limits: Limits,
    /// Check each deduction against minimax as it is made. Very slow
    #[arg(long, help_heading = "Diagnosis")]
    audit: bool,
    #[arg(skip)]
    audited: Arc<Mutex<AuditCounts>>,
    #[command(flatten)]
    engine: EngineArguments,
}

#[derive(clap::Args)]
pub struct Visits {
    /// Search each position for this many visits, with no time limit unless one is given. With
    /// --threads 1 the result repeats exactly
    #[arg(long, value_name = "N")]
    pub visits: Option<NonZeroU32>,
}

impl Visits {
    pub fn limit(&self, budget: Budget) -> Budget {
        let most_visits = self.visits.map_or(u32::MAX, NonZeroU32::get);
        Budget { most_visits, counts_visits: self.visits.is_some(), ..budget }
    }
}

// Switches that change only the speed.
#[derive(clap::Args)]
#[command(next_help_heading = "Diagnosis")]
pub struct EngineArguments {
    /// Switch techniques off, to see what they are worth
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',', value_parser = technique_parser())]
    without: Vec<Technique>,
    /// The vector instructions to use: plain, avx2, avx2-vnni, avx512, neon or neon-dot [default: the fastest here]
    #[arg(long, value_name = "NAME", value_parser = parse_isa)]
    simd: Option<Isa>,
}

fn technique_parser() -> impl TypedValueParser<Value = Technique> {
    PossibleValuesParser::new(Technique::ALL.iter().map(|technique| technique.name())).try_map(
        |name| Technique::ALL.iter().copied().find(|t| t.name() == name).ok_or("no such technique"),
    )
}

fn parse_isa(name: &str) -> Result<Isa, String> {
    let available = Isa::available();
    let names: Vec<_> = available.iter().map(|isa| isa.name()).collect();
    let found = available.iter().copied().find(|isa| isa.name() == name);
    found.ok_or_else(|| format!("this processor has {}", names.join(", ")))
}

impl EngineArguments {
    pub fn isa(&self) -> Isa {
        self.simd.unwrap_or_else(Isa::best)
    }

    /// The flags that would set these switches again.
    pub fn to_flags(&self) -> Vec<String> {
        let without =
            self.without.iter().map(|technique| format!("--without={}", technique.name()));
        without.chain(self.simd.map(|isa| format!("--simd={}", isa.name()))).collect()
    }
}

impl Deref for SearchArguments {
    type Target = Limits;

    fn deref(&self) -> &Limits {
        &self.limits
    }
}

impl SearchArguments {
    /// As [`Limits::budget`].
    pub fn budget(&self) -> Budget {
        let mut budget = self.limits.budget();
        let options = &mut budget.options;
        (options.audit, options.audited) = (self.audit, self.audited.clone());
        options.techniques =
            self.engine.without.iter().fold(Techniques::ALL, |on, &t| on.without(t));
        options.isa = self.engine.isa();
        budget
    }

    pub fn start(&self) -> Result<Budget> {
        stoppable(self.budget())
    }

    /// Prints a result, with what the audit has met since the last one.
    pub fn present(
        &self,
        object: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        if !self.audit {
            return present(self.json, object, text);
        }
        let AuditCounts { confirmed, too_large } = std::mem::take(&mut *self.audited.lock());
        let audit = json!({ "audit": { "confirmed": confirmed, "too_large": too_large } });
        let (confirmed, left) = (grouped(confirmed), grouped(too_large));
        let line = format!(
            "Audit: minimax confirmed {confirmed} deductions; {left} were too large for it.\n"
        );
        present(self.json, || merged(object(), audit), || text() + &line)
    }
}

/// How a command is to end, once it has printed what its search found.
pub fn ending(search: Search) -> Result<Status> {
    search.failure.map_or(Ok(Status::done_if(search.report.is_complete)), |error| Err(error.into()))
}

/// The closing lines for people: how a search ended, and what it cost.
pub fn footer(search: &Search) -> String {
    let report = &search.report;
    let cost =
        format!("{} in {} s", counted(report.nodes as usize, "node"), seconds(search.elapsed));
    let mut text = match (report.is_complete, search.was_stopped) {
        (true, _) => format!("{cost}.\n"),
        _ if search.failure.is_some() => format!("Stopped by the disk after {cost}.\n"),
        (false, true) => format!("Interrupted after {cost}.\n"),
        (false, false) => format!("Stopped by the time limit after {cost}.\n"),
    };
    if report.earlier_nodes > 0 {
        text += &format!("Earlier runs took {} nodes.\n", grouped(report.earlier_nodes));
    }
    if report.is_resuming {
        text += "The checkpoint was still being read, so this run has added nothing to it.\n";
    } else if search.is_saved && !report.is_complete {
        text += "The same command goes on from here.\n";
    }
    text
}
