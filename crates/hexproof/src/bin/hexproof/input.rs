//! The POSITION argument: words, a file or standard input.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hexproof_board::{Color, Position, Size};
use hexproof_operations::Error;
use hexproof_records::{
    Dialect, Fault, Hint, Hints, LONGEST_INPUT, Lines, ReadError, Record, Swap,
};

use crate::output::harmless;
use crate::progress::note;

const ANOTHER_GAME: &str = "; --game N takes another";

#[derive(clap::Args)]
pub struct PositionArguments {
    /// A size and moves (7x7 d4 c3), a link, a file (SGF, a diagram, moves), or - for standard input
    #[arg(required = true, value_name = "POSITION")]
    words: Vec<OsString>,
    #[command(flatten)]
    record: RecordArguments,
}

// Which position of a record to take, and how to read what it leaves open.
#[derive(clap::Args)]
pub struct RecordArguments {
    /// Take the position after move N, not the last one
    #[arg(long = "move", value_name = "N", help_heading = "Reading")]
    after_move: Option<usize>,
    /// Whose turn it is, whatever the record says
    #[arg(long, value_name = "COLOR", help_heading = "Reading")]
    to_move: Option<Color>,
    /// Take game N of a collection, not the first
    #[arg(long, value_name = "N", help_heading = "Reading")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    hints: HintArguments,
}

// How to read what a record leaves open.
#[derive(clap::Args)]
pub struct HintArguments {
    /// The board, for moves that come without one
    #[arg(long, help_heading = "Reading")]
    size: Option<Size>,
    /// What a bare "swap" means
    #[arg(long, value_name = "KIND", help_heading = "Reading")]
    #[arg(value_parser = one_of([("pieces", Swap::Pieces), ("sides", Swap::Sides)]))]
    swap: Option<Swap>,
    /// Which SGF this is, where that cannot be told
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    #[arg(value_parser = one_of([("standard", Dialect::Standard), ("little-golem", Dialect::LittleGolem), ("katagomo", Dialect::Katagomo)]))]
    dialect: Option<Dialect>,
    /// Whether lines of bare moves are a game each, or the moves of one
    #[arg(long, value_name = "KIND", help_heading = "Reading")]
    #[arg(value_parser = one_of([("games", Lines::Games), ("moves", Lines::Moves)]))]
    lines: Option<Lines>,
}

pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |name| {
        choices.iter().find(|choice| choice.0 == name).expect("clap has checked it").1
    })
}

impl HintArguments {
    pub fn with_turn(&self, to_move: Option<Color>) -> Hints {
        let HintArguments { size, swap, dialect, lines } = *self;
        Hints { size, swap, to_move, dialect, lines }
    }
}

impl PositionArguments {
    pub fn parts(&self) -> (&[OsString], &RecordArguments) {
        (&self.words, &self.record)
    }

    pub fn read(&self) -> Result<Position> {
        self.record.read(&self.words)
    }

    /// The game that the flags pick, cut and given its turn as they say.
    pub fn read_record(&self) -> Result<Record> {
        self.record.read_record(&self.words)
    }

    /// The same, and whether the whole record shows the swap rule.
    pub fn read_game(&self) -> Result<(Record, bool)> {
        self.read_game_or(ANOTHER_GAME)
    }

    /// The same, with other `advice` on the rest of a collection.
    pub fn read_game_or(&self, advice: &str) -> Result<(Record, bool)> {
        self.record.with_rule(self.record.read_whole(&self.words, advice)?)
    }

    /// Visits every game of a collection, unless the flags speak of one position.
    pub fn for_each_record(&self, mut visit: impl FnMut(Record)) -> Result<()> {
        if self.record.is_given() {
            return self.read_record().map(visit);
        }
        let (source, hints) = (Source::of(&self.words)?, self.record.hints());
        hexproof_records::games(&source.text, &hints)
            .try_for_each(|game| game.map(&mut visit))
            .map_err(|error| source.explain(error))
    }
}

impl RecordArguments {
    /// The flags, by clap's names for them.
    pub const FLAGS: [&str; 7] =
        ["after_move", "to_move", "game", "size", "swap", "dialect", "lines"];

    pub fn read(&self, words: &[OsString]) -> Result<Position> {
        Ok(self.read_record(words)?.position_at_cursor())
    }

    /// Whether the flags speak of one position of one game.
    pub fn is_given(&self) -> bool {
        self.after_move.is_some() || self.to_move.is_some() || self.game.is_some()
    }

    /// The number that `--game` gives.
    pub fn game(&self) -> Option<usize> {
        self.game.map(NonZeroUsize::get)
    }

    pub fn hints(&self) -> Hints {
        self.hints.with_turn(self.to_move)
    }

    /// Every game of a collection, or its fault, unless `--game` picks one.
    pub fn read_each(&self, words: &[OsString]) -> Vec<Result<(Record, bool)>> {
        self.read_games(words, self.hints()).unwrap_or_else(|error| vec![Err(error)])
    }

    /// The same for a list, in which lines of bare moves are a game each unless `--lines` says not.
    pub fn read_list(&self, words: &[OsString]) -> Result<Vec<Result<Record>>> {
        let hints = Hints { lines: self.hints.lines.or(Some(Lines::Games)), ..self.hints() };
        Ok(self.read_games(words, hints)?.into_iter().map(|game| Ok(game?.0)).collect())
    }

    fn read_games(&self, words: &[OsString], hints: Hints) -> Result<Vec<Result<(Record, bool)>>> {
        if self.game.is_some() {
            return Ok(vec![
                self.read_whole(words, ANOTHER_GAME).and_then(|whole| self.with_rule(whole)),
            ]);
        }
        let source = Source::of(words)?;
        let adjusted = |game: Result<Record, ReadError>| {
            self.with_rule(game.map_err(|error| source.explain(error))?)
        };
        Ok(hexproof_records::games(&source.text, &hints).map(adjusted).collect())
    }

    /// As the flags leave it, and whether it showed the swap rule before they cut it short.
    fn with_rule(&self, whole: Record) -> Result<(Record, bool)> {
        let has_swap_rule = hexproof_player::shows_swap_rule(&whole);
        Ok((self.adjust(whole)?, has_swap_rule))
    }

    fn read_record(&self, words: &[OsString]) -> Result<Record> {
        self.adjust(self.read_whole(words, ANOTHER_GAME)?)
    }

    fn read_whole(&self, words: &[OsString], advice: &str) -> Result<Record> {
        let (source, hints) = (Source::of(words)?, self.hints());
        let Some(wanted) = self.game() else {
            return source.first_game(&hints, advice);
        };
        let games = hexproof_records::games(&source.text, &hints).take(wanted).zip(1..);
        let (game, count) = games.last().expect("a text has a game, or a fault");
        ensure!(count == wanted, "--game {wanted}: the last game is number {count}");
        game.map_err(|error| source.explain(error))
    }

    fn adjust(&self, mut record: Record) -> Result<Record> {
        if self.after_move.is_some()
            || self.to_move.is_some() && record.cursor() < record.move_count()
        {
            let moves = self.after_move.unwrap_or(record.cursor());
            let cut = record.cut_after(moves);
            record = cut.with_context(|| {
                format!("--move {moves}: the record ends at move {}", record.move_count())
            })?;
        }
        if let Some(color) = self.to_move {
            record.set_to_move(color);
        }
        Ok(record)
    }
}

/// Some text, and the file that it came from unless it was typed.
struct Source {
    name: Option<String>,
    text: String,
}

impl Source {
    fn of(arguments: &[OsString]) -> Result<Source> {
        let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
        let (text, path) = (words.join(" "), Path::new(&arguments[0]));
        // A file that happens to be called `7` does not hide the 7x7 board.
        let names_a_file = words[0] == "-" || path.exists() || looks_like_a_path(&words[0]);
        if !names_a_file || hexproof_records::read(&text).is_ok() {
            return Ok(Source { name: None, text });
        }
        if let Some(extra) = words.get(1) {
            bail!("unexpected {extra:?} after {:?}: give one file, or a size and moves", words[0]);
        }
        Source::of_file(path)
    }

    fn of_file(path: &Path) -> Result<Source> {
        let (name, text) = read_file_or_input(path)?;
        Ok(Source { name: Some(name), text })
    }

    /// Says on standard error if there are others.
    fn first_game(&self, hints: &Hints, advice: &str) -> Result<Record> {
        let first = hexproof_records::first_game(&self.text, hints);
        let first = first.map_err(|error| self.explain(error))?;
        let count = hexproof_records::games(&self.text, hints).count();
        if count > 1 {
            let name = harmless(self.name.as_deref().unwrap_or("position"));
            note(&format!("{name}: taking game 1 of {count}{advice}"));
        }
        Ok(first)
    }

    fn explain(&self, error: ReadError) -> anyhow::Error {
        let advice = if let Fault::Ambiguous(_, hint) = error.fault { advice(hint) } else { "" };
        match (&self.name, error.line) {
            (Some(name), _) => anyhow!("{name}: {error}{advice}"),
            (None, 1) => anyhow!("position, character {}: {}{advice}", error.column, error.fault),
            (None, _) => anyhow!("position, {error}{advice}"),
        }
    }
}

/// The end of a message about a doubt.
pub fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::Size => "; say which with --size",
        Hint::Swap => "; say which with --swap pieces or --swap sides",
        Hint::ToMove => "; say with --to-move black or --to-move white",
        Hint::Dialect => {
            "; say which with --dialect little-golem, --dialect katagomo or --dialect standard"
        }
        Hint::Lines => "; say which with --lines games or --lines moves",
    }
}

fn looks_like_a_path(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    let is_named = extension
        .is_some_and(|e| !e.is_empty() && e.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let is_a_record =
        ["(;", "://", "/#", "board#", "<hexboard", "\n"].iter().any(|sign| word.contains(sign));
    (is_named || word.contains(['/', '\\'])) && !is_a_record
}

pub fn read_record(path: &Path) -> Result<Record> {
    Source::of_file(path)?.first_game(&Hints::default(), "")
}

/// What messages call a file, or standard input for `-`.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Runs a checking reader on a file, or on standard input for `-`.
pub fn check_file<T, E: Into<Error>>(
    path: &Path,
    check: impl FnOnce(Box<dyn Read>) -> Result<T, E>,
) -> Result<T> {
    let file: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(std::io::stdin()),
        false => Box::new(File::open(path).with_context(|| name_of(path))?),
    };
    Ok(check(file).map_err(|error| error.into().at(name_of(path)))?)
}

/// The [name](name_of) of a file, and its text.
pub fn read_file_or_input(path: &Path) -> Result<(String, String)> {
    let text = match path == Path::new("-") {
        true => read_text(std::io::stdin()).with_context(|| name_of(path))?,
        false => read_file(path)?,
    };
    Ok((name_of(path), text))
}

pub fn read_file(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        check_length(file.metadata()?.len())?;
        read_text(file)
    };
    read().with_context(|| path.display().to_string())
}

pub fn read_text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(LONGEST_INPUT as u64 + 1).read_to_end(&mut bytes)?;
    check_length(bytes.len() as u64)?;
    Ok(hexproof_records::decode(&bytes))
}

fn check_length(length: u64) -> Result<()> {
    ensure!(length <= LONGEST_INPUT as u64, "longer than the limit of {} MiB", LONGEST_INPUT >> 20);
    Ok(())
}
