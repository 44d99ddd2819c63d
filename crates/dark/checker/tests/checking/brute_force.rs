//! Dark Hex with no cleverness at all: strategies are trees, and every response is tried.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use dashu_ratio::RBig;
use hexproof_dark_checker::Game;

/// A game between probes. Players are 0 for Black and 1 for White.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    owners: Vec<Option<usize>>,
    probed: [Vec<bool>; 2],
    mover: usize,
}

impl Table {
    pub fn new(game: Game) -> Table {
        let cells = game.columns * game.rows;
        let mut table = Table {
            owners: vec![None; cells],
            probed: [vec![false; cells], vec![false; cells]],
            mover: 0,
        };
        if let Some(cell) = game.opening {
            table = table.after(game, cell).0;
            table.probed[1][cell] = true;
        }
        table
    }

    pub fn open_cells(&self) -> Vec<usize> {
        (0..self.owners.len()).filter(|&cell| !self.probed[self.mover][cell]).collect()
    }

    /// With whether a stone was placed.
    pub fn after(&self, game: Game, cell: usize) -> (Table, bool) {
        let (mut next, is_placed) = (self.clone(), self.owners[cell].is_none());
        next.probed[self.mover][cell] = true;
        next.owners[cell].get_or_insert(self.mover);
        next.mover ^= usize::from(is_placed || game.is_abrupt);
        (next, is_placed)
    }

    pub fn winner(&self, game: Game) -> Option<usize> {
        let place = |cell: usize| [(cell / game.columns) as i32, (cell % game.columns) as i32];
        let touch = |a, b| {
            let (down, right) = (place(a)[0] - place(b)[0], place(a)[1] - place(b)[1]);
            down.abs().max(right.abs()).max((down + right).abs()) == 1
        };
        (0..2).find(|&player| {
            let stones =
                || (0..self.owners.len()).filter(|&cell| self.owners[cell] == Some(player));
            let mut chain: Vec<usize> = stones().filter(|&cell| place(cell)[player] == 0).collect();
            while let Some(next) =
                stones().find(|s| !chain.contains(s) && chain.iter().any(|&c| touch(c, *s)))
            {
                chain.push(next);
            }
            chain
                .iter()
                .any(|&cell| place(cell)[player] as usize + 1 == [game.rows, game.columns][player])
        })
    }
}

/// Probes with their weights, and what follows a collision and a placement.
#[derive(Clone, Default)]
pub struct Plan(pub Vec<(usize, u32, [Plan; 2])>);

impl Plan {
    /// A random plan with probes at just the histories that some opponent can bring about.
    pub fn random(game: Game, owner: usize, random: &mut fastrand::Rng) -> Plan {
        Plan::choosing(game, owner, vec![Table::new(game)], &mut |_, cells| {
            random.shuffle(cells);
            cells.truncate(random.usize(1..=3));
            cells.iter().map(|_| random.u32(1..=3)).collect()
        })
    }

    /// The same, but it likes the cells that most often help it to connect, and seldom draws lots.
    pub fn keen(game: Game, owner: usize, random: &mut fastrand::Rng) -> Plan {
        Plan::choosing(game, owner, vec![Table::new(game)], &mut |table, cells| {
            cells.sort_by_cached_key(|&cell| {
                let loses = |_: &u32| {
                    let mut filled = table.clone();
                    for (other, stone) in filled.owners.iter_mut().enumerate() {
                        if !table.probed[owner][other] {
                            *stone = Some(if other == cell { owner } else { random.usize(..2) });
                        }
                    }
                    filled.winner(game) != Some(owner)
                };
                (0..12).filter(loses).count()
            });
            let is_early = cells.len() + 2 >= table.owners.len();
            cells.truncate(if is_early { 3 } else { 1 + usize::from(random.u8(..6) == 0) });
            cells.iter().map(|_| random.u32(1..=3)).collect()
        })
    }

    /// `choose` is shown one of the games that fit a history. It leaves the probes, and weighs them.
    fn choosing(
        game: Game,
        owner: usize,
        mut tables: Vec<Table>,
        choose: &mut dyn FnMut(&Table, &mut Vec<usize>) -> Vec<u32>,
    ) -> Plan {
        let mut own_turns = Vec::new();
        while let Some(table) = tables.pop() {
            if table.winner(game).is_none() && table.mover == owner {
                own_turns.push(table);
            } else if table.winner(game).is_none() {
                tables.extend(table.open_cells().into_iter().map(|cell| table.after(game, cell).0));
            }
        }
        own_turns.sort();
        own_turns.dedup();
        let Some(table) = own_turns.first() else { return Plan::default() };
        let mut cells = table.open_cells();
        let weights = choose(table, &mut cells);
        let probe = |(cell, weight)| {
            let next = [false, true].map(|is_placed| {
                let after = own_turns.iter().map(|table| table.after(game, cell));
                Plan::choosing(
                    game,
                    owner,
                    after.filter(|next| next.1 == is_placed).map(|next| next.0).collect(),
                    choose,
                )
            });
            (cell, weight, next)
        };
        Plan(cells.into_iter().zip(weights).map(probe).collect())
    }

    /// Black's probability of winning when the other player responds best.
    pub fn bound(&self, game: Game, owner: usize) -> RBig {
        let won = respond(game, owner, vec![(Table::new(game), self, RBig::ONE)]);
        if owner == 0 { RBig::ONE - won } else { won }
    }

    /// The least mass that every path divides into whole numbers.
    pub fn least_total(&self) -> UBig {
        let below = self.0.iter().flat_map(|probe| &probe.2).map(Plan::least_total);
        let multiple = below.fold(UBig::ONE, |a, b| &a / (&a).gcd(&b) * b);
        multiple * self.0.iter().map(|probe| probe.1).sum::<u32>().max(1)
    }

    /// As a `.strategy` file, with a node for each history.
    pub fn to_text(&self, game: Game, owner: usize) -> String {
        self.to_file(game, owner, &self.least_total(), false)
    }

    /// With `is_packed`, histories that go on alike share a node, if need be by a half-turn.
    pub fn to_file(&self, game: Game, owner: usize, total: &UBig, is_packed: bool) -> String {
        let (mut lines, cells) = (vec!["0".to_owned()], game.rows * game.columns);
        let root = self.write(&mut lines, is_packed.then_some(cells - 1));
        let listed = |cells: &mut dyn Iterator<Item = usize>| {
            cells.map(|cell| format!("{cell} ")).collect::<String>()
        };
        let (identity, half_turn) = (listed(&mut (0..cells)), listed(&mut (0..cells).rev()));
        let (Game { rows, columns, .. }, opening) = (game, game.opening.map_or(-1, |c| c as i32));
        format!(
            "{rows} {columns} {opening} {owner} {root} {total} {} 2\n{identity}\n{half_turn}\n{}\n",
            lines.len(),
            lines.join("\n")
        )
    }

    /// It packs the nodes if it is given the last cell.
    fn write(&self, lines: &mut Vec<String>, last: Option<usize>) -> usize {
        let Some(&(first, ..)) = self.0.first() else { return 0 };
        let turn = last.filter(|&last| 2 * first > last);
        let turned = |node: usize| node ^ usize::from(turn.is_some() && node != 0);
        let edge = |(cell, weight, next): &(usize, u32, [Plan; 2])| {
            let [collided, placed] = next.each_ref().map(|next| turned(next.write(lines, last)));
            format!(" {} {collided} {placed} {weight}", turn.map_or(*cell, |last| last - cell))
        };
        let edges: String = self.0.iter().map(edge).collect();
        let line = format!("{}{edges}", self.0.len());
        let known = last.and_then(|_| lines.iter().position(|known| *known == line));
        let node = known.unwrap_or(lines.len());
        lines.extend(known.is_none().then_some(line));
        turned(2 * node)
    }
}

/// The mass that the responder wins among worlds that it cannot tell apart.
fn respond(game: Game, owner: usize, mut worlds: Vec<(Table, &Plan, RBig)>) -> RBig {
    let (mut won, mut waiting) = (RBig::ZERO, Vec::new());
    while let Some((table, plan, mass)) = worlds.pop() {
        match table.winner(game) {
            Some(winner) if winner == owner => {}
            Some(_) => won += mass,
            None if table.mover != owner => waiting.push((table, plan, mass)),
            None => {
                let sum = RBig::from(plan.0.iter().map(|probe| probe.1).sum::<u32>());
                for (cell, weight, next) in &plan.0 {
                    let (table, is_placed) = table.after(game, *cell);
                    worlds.push((
                        table,
                        &next[usize::from(is_placed)],
                        &mass * RBig::from(*weight) / &sum,
                    ));
                }
            }
        }
    }
    let value = |cell| {
        let mut branches = [Vec::new(), Vec::new()];
        for (table, plan, mass) in &waiting {
            let (table, is_placed) = table.after(game, cell);
            branches[usize::from(is_placed)].push((table, *plan, mass.clone()));
        }
        let [collided, placed] = branches.map(|worlds| respond(game, owner, worlds));
        collided + placed
    };
    let cells = waiting.first().map_or(Vec::new(), |world| world.0.open_cells());
    won + cells.into_iter().map(value).max().unwrap_or(RBig::ZERO)
}
