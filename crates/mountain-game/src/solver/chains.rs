//! An answer as links between blocks, which stays playable through every change.
//!
//! A cell is a stack of blocks. A *link* joins a block to a neighbour's block one level down, and
//! a *chain* of links is a move. A chain must come before those that hold the blocks beneath it.

use super::timeline::{Chain, NO_CHAIN, Timeline, Towards};
use crate::Input;
use grid_core::Pos;

/// A cell's row-major index, with a border round the board, times the levels, plus a level.
/// So the blocks above and beneath are one away, and each stack has an absent block at each end.
pub(super) type Block = usize;

/// The direction of a link, or why there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    Up,
    Right,
    Down,
    Left,
    Unlinked,
    /// The block does not exist.
    Absent,
}

impl Way {
    pub const LINKS: [Way; 4] = [Way::Up, Way::Right, Way::Down, Way::Left];

    #[inline]
    pub fn is_link(self) -> bool {
        (self as u8) < Way::Unlinked as u8
    }

    /// The opposite direction of a link.
    #[inline]
    pub fn back(self) -> Way {
        Way::LINKS[(self as usize ^ 2) % 4]
    }
}

#[derive(Clone, Copy)]
struct Entry {
    chain: Chain,
    outgoing: Way,
    incoming: Way,
}

#[derive(Clone)]
pub(super) struct Chains {
    entries: Vec<Entry>,
    /// Per `Way`, the distance from a block to the one that it links to.
    offsets: [isize; 6],
    /// Per chain, its top block.
    heads: Vec<u32>,
    timeline: Timeline,
    levels: usize,
    stride: usize,
    /// Per cell that has blocks, the absent one beneath them.
    pub floors: Vec<Block>,
}

impl Chains {
    /// The entries that a board needs, absent blocks included.
    pub fn size(input: &Input) -> usize {
        let heights = input.heights();
        (heights.rows() + 2) * (heights.cols() + 2) * Chains::levels_of(input)
    }

    fn levels_of(input: &Input) -> usize {
        usize::from(input.tallest()) + 2
    }

    /// The chains of the legal answer `steps`.
    pub fn new(input: &Input, steps: &[Pos]) -> Chains {
        let heights = input.heights();
        let (levels, stride) = (Chains::levels_of(input), heights.cols() + 2);
        let (across, down) = (levels as isize, (stride * levels) as isize);
        let offsets = [-down - 1, across - 1, down - 1, -across - 1, 0, 0];
        let floor = |pos: Pos| ((pos.row() + 1) * stride + pos.col() + 1) * levels;
        let absent = Entry { chain: NO_CHAIN, outgoing: Way::Absent, incoming: Way::Absent };
        let (mut entries, mut heads) = (vec![absent; Chains::size(input)], vec![0]);
        let (mut left, mut previous) = (heights.clone(), 0usize);
        for &pos in steps {
            let block = floor(pos) + usize::from(left[pos]);
            left[pos] -= 1;
            let link = Way::LINKS
                .into_iter()
                .find(|&way| previous.wrapping_add_signed(offsets[way as usize]) == block);
            match link {
                Some(way) => entries[previous].outgoing = way,
                None => heads.push(block as u32),
            }
            let (chain, incoming) = (heads.len() as Chain - 1, link.unwrap_or(Way::Unlinked));
            entries[block] = Entry { chain, outgoing: Way::Unlinked, incoming };
            previous = block;
        }
        let floors = heights.positions().filter(|&pos| heights[pos] > 0).map(floor).collect();
        Chains {
            entries,
            offsets,
            timeline: Timeline::new(heads.len() - 1),
            heads,
            levels,
            stride,
            floors,
        }
    }

    /// The blocks whose outgoing link differs from that in `earlier`, with the link that they have.
    pub fn changes_since(&self, earlier: &Chains) -> Vec<(Block, Way)> {
        let pairs = self.entries.iter().zip(&earlier.entries).enumerate();
        pairs
            .filter(|(_, (now, then))| now.outgoing != then.outgoing)
            .map(|(block, (now, _))| (block, now.outgoing))
            .collect()
    }

    /// The steps of the moves, in a playable order.
    pub fn steps(&self) -> Vec<Pos> {
        let blocks = self.timeline.in_order().into_iter().flat_map(|chain| {
            descend(&self.entries, &self.offsets, self.heads[chain as usize] as Block)
        });
        blocks
            .map(|block| block / self.levels)
            .map(|cell| Pos::new(cell / self.stride - 1, cell % self.stride - 1))
            .collect()
    }

    pub fn moves(&self) -> usize {
        self.timeline.len()
    }

    /// Chains visited in checking links: a measure of work.
    pub fn visits(&self) -> usize {
        self.timeline.visits
    }

    /// The distance from one cell's blocks to the next's.
    pub fn levels(&self) -> usize {
        self.levels
    }

    #[inline]
    pub fn outgoing(&self, block: Block) -> Way {
        self.entries[block].outgoing
    }

    /// The direction in which the link into `block` runs.
    #[inline]
    pub fn incoming(&self, block: Block) -> Way {
        self.entries[block].incoming
    }

    /// Where a link from `block` in direction `way` ends; `block` itself if `way` is no link.
    #[inline]
    pub fn target(&self, block: Block, way: Way) -> Block {
        block.wrapping_add_signed(self.offsets[way as usize])
    }

    /// The inverse of `target`.
    #[inline]
    pub fn source(&self, block: Block, way: Way) -> Block {
        block.wrapping_add_signed(-self.offsets[way as usize])
    }

    /// Links `from` to its neighbour, dropping the links in the way. Returns false, with no link
    /// changed, if the moves could not be ordered or `limit` visits cannot tell.
    #[inline]
    pub fn link(&mut self, from: Block, way: Way, limit: usize) -> bool {
        let to = self.target(from, way);
        let (old_out, old_in) = (self.outgoing(from), self.incoming(to));
        let in_the_way = [(from, old_out), (self.source(to, old_in), old_in)]
            .into_iter()
            .filter(|link| link.1.is_link());
        in_the_way.clone().for_each(|(block, _)| self.unlink(block));
        let Chains { entries, offsets, heads, timeline, .. } = self;
        // The lower chain is usually the shorter.
        let aligned =
            timeline.align([entries[to].chain, entries[from].chain], limit, |chain, towards| {
                let (entries, shift) =
                    (&entries[..], if towards == Towards::Later { -1 } else { 1 });
                descend(entries, offsets, heads[chain as usize] as Block)
                    .map(move |block| entries[block.wrapping_add_signed(shift)].chain)
            });
        match aligned {
            true => self.join(from, way),
            false => in_the_way.for_each(|(block, way)| self.join(block, way)),
        }
        aligned
    }

    /// Drops the link that leaves `from`, if there is one.
    #[inline]
    pub fn unlink(&mut self, from: Block) {
        let to = self.target(from, self.outgoing(from));
        if to != from {
            (self.entries[from].outgoing, self.entries[to].incoming) =
                (Way::Unlinked, Way::Unlinked);
            let chain = self.timeline.split(self.entries[from].chain);
            match self.heads.get_mut(chain as usize) {
                Some(head) => *head = to as u32,
                None => self.heads.push(to as u32),
            }
            self.relabel(to, chain);
        }
    }

    /// Links the foot of one chain to the head of another that has the same time.
    #[inline]
    fn join(&mut self, from: Block, way: Way) {
        let to = self.target(from, way);
        self.timeline.remove(self.entries[to].chain);
        self.relabel(to, self.entries[from].chain);
        (self.entries[from].outgoing, self.entries[to].incoming) = (way, way);
    }

    #[inline]
    fn relabel(&mut self, mut block: Block, chain: Chain) {
        self.entries[block].chain = chain;
        while self.outgoing(block).is_link() {
            block = self.target(block, self.outgoing(block));
            self.entries[block].chain = chain;
        }
    }
}

/// The blocks of a chain from `head` down.
#[inline]
fn descend<'a>(
    entries: &'a [Entry],
    offsets: &'a [isize; 6],
    head: Block,
) -> impl Iterator<Item = Block> + use<'a> {
    std::iter::successors(Some(head), |&block| {
        let way = entries[block].outgoing;
        way.is_link().then(|| block.wrapping_add_signed(offsets[way as usize]))
    })
}
