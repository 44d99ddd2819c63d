//! Best responses in the whole game, shared among threads by first probe.

mod growth;
mod hope;
mod opponent;
mod search;

use hashbrown::HashMap;
use hexproof_board::Color;
use parking_lot::Mutex;

use crate::board::{Board, each};
use crate::fallback::Fallback;
use crate::threads::share;
use crate::tree::{Probe, Tree};
use crate::{Game, Stop, Stopped};
use growth::Growth;
use opponent::Opponent;
use search::{Search, TIE};

/// With fewer sequences than this, a second thread on one task spends what it saves on filling its tables.
const LEAST_SHARED: usize = 20_000;

/// What is asked of one player's response.
pub struct Request<'a> {
    pub player: Color,
    /// The player's tree, which grows.
    pub tree: &'a mut Tree,
    pub against: &'a Tree,
    /// The value of the best response within the tree as it is.
    pub known_value: f64,
    /// What the player is paid for each first probe, besides the game.
    pub prizes: [f64; Game::MOST_CELLS],
    pub least_gain: f64,
    pub margin: f64,
}

#[derive(Clone, Copy)]
pub struct Response {
    /// The responder's chance of winning.
    pub value: f64,
    pub added: usize,
}

/// One thread's tables. They are kept from round to round.
struct Worker {
    /// By the colour that is responded to.
    opponents: [Opponent; 2],
    /// By the responder's colour.
    killers: [Vec<u8>; 2],
}

pub struct Responders {
    board: Board,
    tosses_coin: bool,
    threads: usize,
    /// For all workers.
    memory: usize,
    workers: Vec<Worker>,
    least_shared: usize,
}

/// The first probes that remain to be tried for a request, and the results so far.
struct Queue {
    waiting: Vec<(Probe, bool)>,
    kept: Vec<Probe>,
    response: Response,
}

impl Worker {
    fn new(board: Board, memory: usize) -> Worker {
        Worker {
            opponents: Color::BOTH.map(|player| Opponent::new(board, player, memory / 8)),
            killers: Color::BOTH.map(|_| vec![0; 1 << board.cells.min(16)]),
        }
    }
}

impl Responders {
    pub fn new(board: Board, tosses_coin: bool, threads: usize, memory: usize) -> Responders {
        let threads = threads.min(2 * usize::from(board.cells));
        let (workers, least_shared) = (Vec::new(), LEAST_SHARED);
        let mut all = Responders { board, tosses_coin, threads, memory, workers, least_shared };
        all.hire(threads.min(2));
        all
    }

    /// Shares the memory afresh, if there are not so many workers yet.
    fn hire(&mut self, count: usize) {
        if self.workers.len() < count {
            self.workers.clear();
            self.workers.resize_with(count, || Worker::new(self.board, self.memory / count));
        }
    }

    /// Each player's, from the worker that responds to that player, and so has met most of it.
    pub fn fallbacks(&mut self) -> [&mut Fallback; 2] {
        match &mut self.workers[..] {
            [first, second, ..] => [&mut second.opponents[0], &mut first.opponents[1]],
            workers => workers[0].opponents.each_mut(),
        }
        .map(|side| &mut side.fallback)
    }

    /// A pair for each thread that is worth using on a game of this size.
    pub fn fallbacks_for(&mut self, sequences: usize) -> Vec<[&mut Fallback; 2]> {
        if sequences < self.least_shared {
            return vec![self.fallbacks()];
        }
        self.hire(self.threads);
        let sides = self.workers.iter_mut().map(|worker| worker.opponents.each_mut());
        sides.map(|sides| sides.map(|side| &mut side.fallback)).collect()
    }

    /// If this is stopped, the trees are whole but only partly grown.
    pub fn respond(
        &mut self,
        requests: &mut [Request],
        sequences: usize,
        stop: Stop,
    ) -> Result<Vec<Response>, Stopped> {
        let (board, memory) = (self.board, self.memory / self.workers.len());
        for worker in &mut self.workers {
            if worker.opponents.iter().map(|o| o.fallback.bytes()).sum::<usize>() > memory / 3 {
                *worker = Worker::new(board, memory);
            }
        }
        let queues: Vec<_> =
            requests.iter_mut().map(|request| Mutex::new(self.queue(request))).collect();
        let (shared, tosses_coin) = (&*requests, self.tosses_coin);
        let is_shared = sequences >= self.least_shared || self.workers.len() == 1;
        // Workers start with different players, and then help each other.
        let work = |(number, worker): (usize, &mut Worker)| {
            let first = Color::BOTH[number % 2];
            let mut tasks: Vec<_> = shared.iter().zip(&queues).collect();
            tasks.retain(|(request, _)| is_shared || request.player == first);
            tasks.sort_by_key(|(request, _)| request.player != first);
            tasks.into_iter().try_for_each(|(request, queue)| {
                worker.serve(board, request, queue, tosses_coin, memory, stop)
            })
        };
        let workers = self.workers.iter_mut().take(if is_shared { usize::MAX } else { 2 });
        let result: Result<(), Stopped> = share(workers.enumerate(), work).into_iter().collect();
        let mut responses = Vec::new();
        for (request, queue) in requests.iter_mut().zip(queues) {
            let Queue { waiting, mut kept, response } = queue.into_inner();
            kept.extend(waiting.into_iter().filter(|(_, is_new)| !is_new).map(|(probe, _)| probe));
            kept.sort_by_key(|probe| probe.cell);
            request.tree.probes = kept;
            responses.push(response);
        }
        result.map(|()| responses)
    }

    fn queue(&self, request: &mut Request) -> Queue {
        let old = std::mem::take(&mut request.tree.probes);
        let is_new = |&cell: &u8| {
            old.iter().all(|probe| probe.cell != cell)
                && !(self.tosses_coin && self.board.turn_cell(cell) < cell)
        };
        let cells = each(self.board.unprobed(self.board.first_view(request.player)));
        let mut waiting: Vec<_> =
            cells.filter(is_new).map(|cell| (Probe::new(cell, 0.0), true)).collect();
        waiting.extend(old.into_iter().map(|probe| (probe, false)));
        // The likeliest probes take longest, so they are taken first, from the end.
        waiting.sort_by(|a, b| a.0.chance.total_cmp(&b.0.chance));
        Queue { waiting, kept: Vec::new(), response: Response { value: f64::MIN, added: 0 } }
    }
}

impl Worker {
    fn serve(
        &mut self,
        board: Board,
        request: &Request,
        queue: &Mutex<Queue>,
        tosses_coin: bool,
        memory: usize,
        stop: Stop,
    ) -> Result<(), Stopped> {
        if queue.lock().waiting.is_empty() {
            return Ok(());
        }
        let &Request { player, least_gain, margin, .. } = request;
        let [black, white] = &mut self.opponents;
        let (own, opponent) = if player == Color::Black { (black, white) } else { (white, black) };
        let stack = opponent.adopt(request.against, tosses_coin);
        let search = Search {
            board,
            player,
            opponent,
            fallback: &mut own.fallback,
            stack,
            values: HashMap::new(),
            most_values: memory / 256,
            killers: &mut self.killers[player],
            states: 0,
            stop,
        };
        let belief = search.belief(board.first_view(player), 0);
        let mut growth = Growth { search, least_gain, margin, tosses_coin, added: 0 };
        loop {
            let Some((mut probe, is_new)) = queue.lock().waiting.pop() else { return Ok(()) };
            let prize = request.prizes[usize::from(probe.cell)];
            let known = request.known_value - prize;
            let floor = known.max(queue.lock().response.value - prize);
            let mut is_added = false;
            let value = if probe.chance > 0.0 {
                growth.improve(&mut probe, &belief)
            } else if is_new {
                growth.search.best(&belief, 1 << probe.cell, floor).and_then(|(value, _)| {
                    is_added = value > floor + least_gain.max(10.0 * TIE);
                    if is_added { growth.improve(&mut probe, &belief) } else { Ok(value) }
                })
            } else {
                growth.try_unplayed(
                    &mut probe,
                    &belief,
                    known - margin - least_gain.max(10.0 * TIE),
                )
            };
            let mut queue = queue.lock();
            if is_added || !is_new {
                queue.kept.push(probe);
            }
            queue.response.value = queue.response.value.max(value? + prize);
            queue.response.added += std::mem::take(&mut growth.added) + usize::from(is_added);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Checkpoint, Game, Options, Rule, Solver};

    #[test]
    fn workers_that_help_each_other_as_in_a_large_game_find_the_value() {
        let game = Game::new("3x4".parse().unwrap(), Rule::Classic, None).unwrap();
        let options = Options { threads: 3.try_into().unwrap(), memory: 16 << 20 };
        let mut solver = Solver::new(game, options, &Checkpoint::default());
        solver.responders.least_shared = 0;
        solver.run(&|| false, &mut |_| {}).unwrap();
        let solution = solver.solution().unwrap();
        assert_eq!([solution.lower(), solution.upper()].map(|b| b.to_string()), ["14279/67484"; 2]);
    }
}
