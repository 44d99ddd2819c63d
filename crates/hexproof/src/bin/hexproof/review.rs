//! `hexproof review`.

mod saving;
mod tally;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use hexproof_files as files;
use hexproof_operations::json::{merged, review_json};
use hexproof_operations::outside;
use hexproof_player::{GameReview, Mistake};
use hexproof_records::Record;
use serde_json::json;

use crate::destination::Force;
use crate::given::{self, Given, Origin};
use crate::input::PositionArguments;
use crate::kind::Kind;
use crate::library::LibraryArguments;
use crate::output::{harmless, present, print_json};
use crate::outside::{OutsideArguments, as_estimator, warn_of_failure};
use crate::search::{SearchArguments, Visits};
use crate::status::{Status, complain};
use tally::{Subject, Tally};

#[derive(clap::Args)]
#[command(
    mut_arg("words", |words| words.help("A game: a size and moves, a link or a file; or files and folders")),
    mut_arg("time_limit", |limit| limit.help("Stop after this long on each game, and print what is known")),
)]
pub struct Arguments {
    #[command(flatten)]
    record: PositionArguments,
    /// Review every game of a collection, not only the first. A folder, --player and --puzzles imply this
    #[arg(long)]
    each: bool,
    /// Review only the games of this player, and sum them up. A colour will do for a name
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write each game, with comments and the better lines as variations, to this SGF file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the proven mistakes, or those of --player, to this SGF file as puzzles
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The second player may swap. A record whose first stone is swapped implies this
    #[arg(long)]
    swap_rule: bool,
    #[command(flatten)]
    outside: OutsideArguments,
    #[command(flatten)]
    visits: Visits,
    #[command(flatten)]
    library: LibraryArguments,
    #[command(flatten)]
    search: SearchArguments,
}

/// A game with its review.
struct Reviewed {
    origin: Origin,
    record: Record,
    review: GameReview,
    mistakes: Vec<Mistake>,
    /// Whose estimates it has, if there is a choice.
    byline: String,
}

impl Arguments {
    /// Whether it asks for all the games that there are, and not for one.
    fn is_series(&self) -> bool {
        let words = self.record.parts().0;
        let is_typed =
            || hexproof_records::read(&words.join(" ".as_ref()).to_string_lossy()).is_ok();
        let has_files = Path::new(&words[0]).is_dir()
            || words.iter().filter(|word| Path::new(word).exists()).count() > 1;
        self.each || self.player.is_some() || self.puzzles.is_some() || has_files && !is_typed()
    }

    fn read(&self) -> Result<Vec<Given>> {
        if self.is_series() {
            return given::read(&self.record);
        }
        let advice = "; --game N takes another, and --each takes all";
        let (record, shows_swap_rule) = self.record.read_game_or(advice)?;
        let origin = Origin { file: None, game: None };
        Ok(vec![Given { origin, title: None, record: Ok(record), shows_swap_rule }])
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { force, search, .. } = arguments;
    let mut games = arguments.read()?;
    if let (Some(out), Some(puzzles)) = (&arguments.out, &arguments.puzzles) {
        let name = out.display();
        ensure!(!files::is_same(out, puzzles), "{name}: --out and --puzzles need a file each");
    }
    let prepare = |path: &Option<PathBuf>, kind| {
        let words = arguments.record.parts().0.iter().map(Path::new);
        let inputs = given::files_of(&games).map(Path::new).chain(words);
        path.as_ref().map(|path| force.destination(path, kind, inputs)).transpose()
    };
    let out = prepare(&arguments.out, if games.len() > 1 { Kind::REVIEWS } else { Kind::REVIEW })?;
    let puzzles = prepare(&arguments.puzzles, Kind::MISTAKES)?;
    let subject = Subject::of(arguments.player.as_deref(), &games)?;
    games.retain(|game| game.record.as_ref().map_or(true, |record| subject.plays_in(record)));

    let size =
        if let [Given { record: Ok(only), .. }] = &games[..] { Some(only.size()) } else { None };
    let library = arguments.library.for_playing(size, search.memory)?;
    let analyst = arguments.outside.start()?;
    let (count, is_series) = (games.len(), arguments.is_series());
    let (mut done, mut status) = (Vec::new(), Status::Done);
    let mut was_cut_short = search.time_limit == Some(Duration::ZERO);
    for (Given { origin, record, shows_swap_rule, .. }, number) in games.into_iter().zip(1..) {
        let mut budget = arguments.visits.limit(search.start()?);
        budget.options.library.clone_from(&library);
        let result = record.and_then(|record| {
            let has_swap_rule = arguments.swap_rule || shows_swap_rule;
            Ok((outside::review(&record, has_swap_rule, as_estimator(&analyst), &budget)?, record))
        });
        let place = if is_series { origin.json() } else { json!({}) };
        match result.map_err(|error| origin.placed(error)) {
            Ok(((review, credit), record)) => {
                warn_of_failure(&credit);
                let (mistakes, byline) = (review.mistakes(), arguments.outside.byline(&credit));
                let object =
                    || merged(place, arguments.outside.credited(review_json(&review), &credit));
                let text = || match count {
                    1 => text::describe(&review, &mistakes) + &byline,
                    _ => {
                        let place = harmless(&origin.place().unwrap_or_default());
                        format!("{place}: {}\n", text::headline(&review))
                    }
                };
                // The files are written even if nobody reads the output any more.
                if let Err(error) = search.present(object, text) {
                    complain(&error);
                    status = Status::BadInput;
                }
                done.push(Reviewed { origin, record, review, mistakes, byline });
            }
            Err(error) if count == 1 => return Err(error),
            Err(error) => {
                complain(&error);
                status = status.max(Status::of(&error));
                if search.json {
                    print_json(&merged(place, json!({ "error": format!("{error:#}") })))?;
                }
            }
        }
        if budget.is_stopped() {
            was_cut_short = true;
            status = status.max(Status::done_if(number == count));
            break;
        }
    }
    let was_cut_short = was_cut_short || done.len() < count;
    let saved = [
        out.map(|out| saving::save_reviews(&done, &out, was_cut_short)),
        puzzles.map(|out| saving::save_puzzles(&done, &subject, &out, was_cut_short)),
    ];
    if count > 1 || arguments.player.is_some() {
        let tally = Tally::of(&done, &subject);
        present(search.json, || json!({ "summary": tally.json() }), || tally.words())?;
    }
    saved.into_iter().flatten().try_fold(status, |status, saved| Ok(status.max(saved?)))
}
