//! One player's side of predictive regret matching, laid out for vectors.
//!
//! Choices of one length, none of which follows another, go together in a *block*, one in each lane.

use std::array::from_fn;

use hexproof_board::Color;

use crate::restricted::Restricted;
use crate::tree::{Choice, Sequences};

const LANES: usize = 8;
type Vector = [f32; LANES];
/// Smaller numbers count as 0, since they would become denormal, and slow.
const TINY: f32 = 1e-18;

struct Block {
    /// The place of each choice's parent. A lane with no choice has one that is not used.
    parents: [u32; LANES],
    /// The probes of each choice, and so the vectors of the block.
    length: usize,
}

/// Where a player's sequences lie among the lanes of some vectors. The empty one has the first vector.
pub struct Layout {
    /// Parents come before their children.
    blocks: Vec<Block>,
    places: Vec<u32>,
    vectors: usize,
}

impl Layout {
    pub fn new(Sequences { choices, count }: &Sequences) -> Layout {
        let (mut heights, mut sorted) = (vec![0i8; *count], Vec::new());
        for choice in choices.iter().rev() {
            let height = heights[choice.sequences.clone()].iter().fold(0, |a, &b| b.max(a));
            heights[choice.parent] = heights[choice.parent].max(height + 1);
            sorted.push(((-height, choice.sequences.len()), choice));
        }
        sorted.sort_by_key(|&(kind, _)| kind);
        let mut layout = Layout { blocks: Vec::new(), places: vec![0; *count], vectors: 1 };
        for members in sorted.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.chunks(LANES)) {
            let mut block = Block { parents: from_fn(|lane| lane as u32), length: members[0].0.1 };
            for (lane, (_, Choice { parent, sequences })) in members.iter().enumerate() {
                block.parents[lane] = layout.places[*parent];
                for (sequence, vector) in sequences.clone().zip(layout.vectors..) {
                    layout.places[sequence] = (LANES * vector + lane) as u32;
                }
            }
            layout.vectors += block.length;
            layout.blocks.push(block);
        }
        layout
    }

    fn by_sequence<T: Copy + Into<f64>>(&self, numbers: &[[T; LANES]]) -> Vec<f64> {
        self.places.iter().map(|&place| numbers.as_flattened()[place as usize].into()).collect()
    }
}

pub struct Learner<'a> {
    layout: &'a Layout,
    /// The places of the opponent's sequences, each with its number of `terms`. The short come first,
    /// since the processor foresees loops of one length.
    rows: Vec<[u32; 2]>,
    /// The place of a sequence, and what the row's gives to it.
    terms: Vec<(u32, f32)>,
    regrets: Vec<Vector>,
    chances: Vec<Vector>,
    gains: Vec<Vector>,
    plan: Vec<Vector>,
    sum: Vec<[f64; LANES]>,
}

impl<'a> Learner<'a> {
    /// One that goes on from these `regrets`, by sequence.
    pub fn new(
        game: &Restricted,
        player: Color,
        layouts: &'a [Layout; 2],
        regrets: &[f64],
    ) -> Learner<'a> {
        let (layout, other) = (&layouts[player], &layouts[!player]);
        let mut lengths = vec![0; other.places.len()];
        game.entries.iter().for_each(|(pair, _)| lengths[pair[!player] as usize] += 1);
        let mut rows: Vec<usize> = (0..lengths.len()).filter(|&row| lengths[row] > 0).collect();
        rows.sort_by_key(|&row| lengths[row]);
        let (mut next, mut end) = (vec![0; lengths.len()], 0);
        rows.iter().for_each(|&row| (next[row], end) = (end, end + lengths[row] as usize));
        let mut terms = vec![(0, 0.0); end];
        for &(pair, gain) in &game.entries {
            let gain = (f64::from([gain, -gain][player]) / game.unit) as f32;
            let next = &mut next[pair[!player] as usize];
            terms[*next] = (layout.places[pair[player] as usize], gain);
            *next += 1;
        }
        let zeros = vec![[0.0; LANES]; layout.vectors];
        let mut learner = Learner {
            layout,
            rows: rows.into_iter().map(|row| [other.places[row], lengths[row]]).collect(),
            terms,
            regrets: zeros.clone(),
            chances: zeros.clone(),
            gains: zeros.clone(),
            plan: zeros,
            sum: vec![[0.0; LANES]; layout.vectors],
        };
        for (&place, &regret) in layout.places.iter().zip(regrets) {
            learner.regrets.as_flattened_mut()[place as usize] = regret as f32;
        }
        // With no gains, the chances come to follow the regrets.
        learner.match_regrets();
        learner.realize(0.0);
        learner
    }

    /// Takes a step against the opponent's plan. The new plan counts for `emphasis` in the sum.
    #[inline(always)]
    pub fn learn(&mut self, opponent: &Learner, emphasis: f64) {
        let (against, gains) = (opponent.plan.as_flattened(), self.gains.as_flattened_mut());
        gains.fill(0.0);
        let mut rest = &self.terms[..];
        for &[row, length] in &self.rows {
            let terms = rest.split_off(..length as usize).expect("each row has its terms");
            let reach = against[row as usize];
            if reach > 0.0 {
                terms.iter().for_each(|&(own, gain)| gains[own as usize] += reach * gain);
            }
        }
        self.match_regrets();
        self.realize(emphasis);
    }

    #[inline(always)]
    fn match_regrets(&mut self) {
        let mut end = self.layout.vectors;
        for &Block { parents, length } in self.layout.blocks.iter().rev() {
            let block = end - length..end;
            end = block.start;
            let (gains, chances) = (&self.gains[block.clone()], &mut self.chances[block.clone()]);
            let (mut expected, mut total) = ([0.0; LANES], [0.0; LANES]);
            for (chances, gains) in chances.iter().zip(gains) {
                expected = from_fn(|lane| expected[lane] + chances[lane] * gains[lane]);
            }
            for ((regrets, weights), gains) in
                self.regrets[block].iter_mut().zip(&mut *chances).zip(gains)
            {
                let more: Vector = from_fn(|lane| gains[lane] - expected[lane]);
                *regrets = from_fn(|lane| positive(regrets[lane] + more[lane]));
                // The next regret is predicted to be like this one.
                *weights = from_fn(|lane| positive(regrets[lane] + more[lane]));
                total = from_fn(|lane| total[lane] + weights[lane]);
            }
            // With no weight at all, the chances are even.
            let even: Vector = from_fn(|lane| if total[lane] > 0.0 { 0.0 } else { 1.0 });
            let scale: Vector = from_fn(|lane| 1.0 / (total[lane] + even[lane] * length as f32));
            for weights in chances {
                *weights = from_fn(|lane| (weights[lane] + even[lane]) * scale[lane]);
            }
            let gains = self.gains.as_flattened_mut();
            parents.iter().zip(expected).for_each(|(&parent, gain)| gains[parent as usize] += gain);
        }
    }

    #[inline(always)]
    fn realize(&mut self, emphasis: f64) {
        self.plan[0][0] = 1.0;
        let mut start = 1;
        for &Block { parents, length } in &self.layout.blocks {
            let reach: Vector = from_fn(|lane| self.plan.as_flattened()[parents[lane] as usize]);
            for (plan, chances) in
                self.plan[start..][..length].iter_mut().zip(&self.chances[start..])
            {
                *plan = from_fn(|lane| positive(reach[lane] * chances[lane]));
            }
            start += length;
        }
        for (sum, &reach) in self.sum.as_flattened_mut().iter_mut().zip(self.plan.as_flattened()) {
            *sum += emphasis * f64::from(reach);
        }
    }

    /// The weighted sum of its plans, by sequence.
    pub fn sum(&self) -> Vec<f64> {
        self.layout.by_sequence(&self.sum)
    }

    /// By sequence.
    pub fn regrets(&self) -> Vec<f64> {
        self.layout.by_sequence(&self.regrets)
    }
}

#[inline(always)]
fn positive(number: f32) -> f32 {
    if number > TINY { number } else { 0.0 }
}
