//! Switches for measuring what each technique is worth. None of them changes a verdict.

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// One thing that makes the solver faster.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique { $($(#[$doc])* $variant,)* }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Technique] = &[$(Technique::$variant,)*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Technique::$variant => $name,)* }
            }
        }
    };
}

// Checkpoints name a technique by its place here, so new ones go last.
techniques! {
    /// H-search. Without it, only a move that completes a chain is a threat.
    Connections = "connections",
    /// Dead and captured cells get stones.
    FillIn = "fill-in",
    /// A move waits for any move that is at least as good.
    Domination = "domination",
    /// A move that one reply makes useless is refuted without search.
    Vulnerable = "vulnerable",
    /// A region that can only serve one connection is filled once that connection holds.
    Decomposition = "decomposition",
    /// The likely winner makes a connection solid, and gives up the cells round it.
    Concessions = "concessions",
    /// The refutation of one move refutes every move outside its carrier.
    Carriers = "carriers",
    /// Outlines lose the cells and stones that they cannot need.
    Shrinking = "shrinking",
    /// A stored outline settles every later position that it fits.
    Store = "store",
    /// In a position equal to its half-turn, each refutation serves twice.
    Symmetry = "symmetry",
    /// The network orders moves and sets the first proof numbers.
    Network = "network",
    /// The part of an outline between a group and an edge serves H-search from then on.
    Lemmas = "lemmas",
    /// The search corrects the network by its own solved nodes.
    History = "history",
    /// The largest nodes ask the player's tree search which move to try.
    Advice = "advice",
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques(u32);

impl Techniques {
    /// Everything on.
    pub const ALL: Techniques = Techniques(!0);

    /// The same set with one technique off.
    pub fn without(self, technique: Technique) -> Techniques {
        Techniques(self.0 & !(1 << technique as u32))
    }

    /// Whether the technique is on.
    #[inline(always)]
    pub fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }
}
