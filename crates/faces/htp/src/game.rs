//! The commands that set up a game and play it. One that fails changes nothing.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hexproof_board::{Color, Position, Size};
use hexproof_player::{KeptTree, Situation, SwapPhase};
use hexproof_records::{Illegal, Move, play_move, write_diagram};
use hexproof_solver::{LONGEST_SIDE, check_size};

use crate::engine::{Engine, Reply, spaced};
use crate::request::Request;
use crate::settings::{Dialect, Settings};

/// What it takes to end a search and answer.
const REPLY_TIME: Duration = Duration::from_millis(10);

impl Engine<'_> {
    /// The position with the turn given to the request's first argument, if it has one.
    pub(crate) fn position_for(&self, request: &Request) -> Result<Position> {
        let mut position = self.position.clone();
        position.set_to_move(request.optional(0)?.unwrap_or(position.to_move()));
        Ok(position)
    }

    pub(crate) fn swap_phase(&self, position: &Position) -> SwapPhase {
        SwapPhase::of(position, self.settings.allows_swap && self.swapped_at.is_none())
    }

    /// Starts a game, and makes these moves. Each comes with the position that it leads to.
    fn restart(&mut self, start: Position, moves: impl IntoIterator<Item = (Move, Position)>) {
        self.games += u64::from(!self.history.is_empty());
        (self.position, self.history, self.swapped_at) = (start, Vec::new(), None);
        moves.into_iter().for_each(|(action, next)| self.advance(action, next));
        self.wind_clocks();
    }

    pub(crate) fn wind_clocks(&mut self) {
        (self.clocks, self.overtime) = ([self.settings.game_time; 2], [self.settings.overtime; 2]);
    }

    fn play(&mut self, color: Color, action: Move) -> Result<()> {
        self.advance(action, after(&self.position, color, action, self.swapped_at.is_some())?);
        Ok(())
    }

    fn move_at(&self, request: &Request, index: usize) -> Result<Move> {
        let word: String = request.required(index)?;
        let action = self.settings.coordinates().read(&word, self.position.size());
        match action {
            _ if word.eq_ignore_ascii_case("swap") => Ok(Move::SwapSides),
            Ok(Move::SwapPieces) if self.settings.dialect == Dialect::Benzene => {
                Ok(Move::SwapSides)
            }
            action => action.with_context(|| format!("argument {}", index + 1)),
        }
    }

    pub(crate) fn word_for(&self, action: Move) -> String {
        let is_benzenes_swap = action.is_swap() && self.settings.dialect == Dialect::Benzene;
        let action = if is_benzenes_swap { Move::SwapPieces } else { action };
        self.settings.coordinates().write(action, self.position.size())
    }

    fn advance(&mut self, action: Move, next: Position) {
        // HexGui sends no `undo` for the moves that leave the board as it is.
        let before = std::mem::replace(&mut self.position, next);
        if let (Move::Stone(_) | Move::SwapPieces, _)
        | (Move::SwapSides, Dialect::Benzene)
        | (Move::Pass, Dialect::Katagomo) = (action, self.settings.dialect)
        {
            self.history.push(before);
        }
        if action.is_swap() {
            self.swapped_at = Some(self.history.len());
        }
    }

    fn choose(&mut self, request: &Request) -> Result<(Color, Move)> {
        let position = self.position_for(request)?;
        let (mover, size) = (position.to_move(), position.size());
        let phase = self.swap_phase(&position);
        let time = self.time_for(&position);
        // Sorting out the tree of a long search would take too much of a short one.
        if time < std::mem::replace(&mut self.last_time, time) / 20 || !self.settings.reuses_tree {
            self.settings.player.kept = KeptTree::default();
        }
        let before = self.history.last().filter(|before| before.size() == size);
        let last =
            before.and_then(|b| b.cells_of(None).find(|&cell| position.owner(cell).is_some()));
        let Settings { level, seed, .. } = &self.settings;
        let (situation, seed) =
            (Situation { position: &position, last, phase }, seed.wrapping_add(self.games));
        let is_timed = self.settings.move_time.is_some() || self.clocks[mover].is_some();
        let budget = self.player_budget(time, is_timed);
        let can_mirror = size == size.mirrored() && self.settings.dialect != Dialect::Benzene;
        let action = match hexproof_operations::choose(situation, *level, seed, &budget)? {
            None => Move::Resign,
            Some(decision) if decision.action.is_swap() && !can_mirror => Move::SwapSides,
            Some(decision) => decision.action,
        };
        Ok((mover, action))
    }

    /// How long to think, so that the reply is out within both clocks.
    fn time_for(&self, position: &Position) -> Duration {
        let (mover, cells) = (position.to_move(), position.cells_of(None).count() as u32);
        // Games are mostly decided before a player has filled a fifth of the empty cells. The
        // rest of a game takes a moment for each move.
        let share = self.clocks[mover].map(|left| {
            let spare = left.saturating_sub(REPLY_TIME * cells / 2);
            (spare / (cells / 5 + 4)).saturating_add(self.overtime[mover])
        });
        let shortest = share.into_iter().chain(self.settings.move_time).min();
        let time = shortest.unwrap_or(self.settings.move_time());
        (time - time / 32).saturating_sub(REPLY_TIME)
    }
}

fn after(position: &Position, color: Color, action: Move, has_swapped: bool) -> Result<Position> {
    ensure!(!(action.is_swap() && has_swapped), "illegal move: {}", Illegal::Swap);
    let mut next = position.clone();
    play_move(&mut next, color, action).context("illegal move")?;
    Ok(next)
}

pub(crate) fn boardsize(engine: &mut Engine, request: &Request) -> Reply {
    let columns = request.required(0)?;
    let size = Size::new(columns, request.optional(1)?.unwrap_or(columns)).ok();
    let size = size.with_context(|| {
        format!("impossible board size: each side must be from 1 to {LONGEST_SIDE}")
    })?;
    check_size(size)?;
    engine.restart(Position::empty(size), []);
    Ok(String::new())
}

pub(crate) fn clear_board(engine: &mut Engine, _: &Request) -> Reply {
    engine.restart(Position::empty(engine.position.size()), []);
    Ok(String::new())
}

pub(crate) fn showboard(engine: &mut Engine, _: &Request) -> Reply {
    Ok(format!("\n{}", write_diagram(&engine.position)))
}

pub(crate) fn play(engine: &mut Engine, request: &Request) -> Reply {
    engine.play(request.required(0)?, engine.move_at(request, 1)?).map(|()| String::new())
}

pub(crate) fn play_game(engine: &mut Engine, request: &Request) -> Reply {
    let start = Position::empty(engine.position.size());
    let (mut moves, mut has_swapped) = (Vec::new(), false);
    for index in 0..request.arguments.len() {
        let (action, last) =
            (engine.move_at(request, index)?, moves.last().map_or(&start, |(_, at)| at));
        let next = after(last, last.to_move(), action, has_swapped)
            .with_context(|| format!("move {}", index + 1))?;
        has_swapped |= action.is_swap();
        moves.push((action, next));
    }
    engine.restart(start, moves);
    Ok(String::new())
}

pub(crate) fn undo(engine: &mut Engine, _: &Request) -> Reply {
    if let Some(before) = engine.history.pop() {
        engine.position = before;
    }
    engine.swapped_at = engine.swapped_at.filter(|&length| length <= engine.history.len());
    Ok(String::new())
}

pub(crate) fn loadsgf(engine: &mut Engine, request: &Request) -> Reply {
    let record = (engine.load)(&request.required::<PathBuf>(0)?)?;
    let count = request.optional(1)?.unwrap_or(record.cursor());
    check_size(record.size())?;
    let mut positions = record.positions();
    let start = positions.next().expect("a game has a position");
    let moves = record.main_line().iter().filter_map(|node| Some(node.play?.1));
    engine.restart(start, moves.zip(positions).take(count));
    Ok(String::new())
}

pub(crate) fn genmove(engine: &mut Engine, request: &Request) -> Reply {
    let start = Instant::now();
    let (mover, action) = engine.choose(request)?;
    engine.play(mover, action)?;
    engine.clocks[mover] = engine.clocks[mover].map(|left| left.saturating_sub(start.elapsed()));
    Ok(engine.word_for(action))
}

pub(crate) fn reg_genmove(engine: &mut Engine, request: &Request) -> Reply {
    let (_, action) = engine.choose(request)?;
    Ok(engine.word_for(action))
}

pub(crate) fn final_score(engine: &mut Engine, _: &Request) -> Reply {
    Ok(engine.position.winner().map_or("cannot score", |winner| ["B+", "W+"][winner]).to_owned())
}

pub(crate) fn all_legal_moves(engine: &mut Engine, _: &Request) -> Reply {
    Ok(spaced(engine.position.cells_of(None)))
}
