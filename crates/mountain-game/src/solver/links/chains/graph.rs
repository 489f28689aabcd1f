//! The links between blocks, with no check that they can be played.
//!
//! A cell is a stack of blocks. A *link* joins a block to a neighbour's block one level down, and a
//! *chain* of links is a move.
//!
//! Invariant: a block has at most one link out and one link in, and both ends record it. Every
//! change takes constant time.

use crate::Input;
use grid_core::{CellIndex, Dir, PaddedLayout, Pos};

/// A cell's padded index times the levels, plus a level. So the blocks above and beneath are one
/// away, and each stack has an absent block at each end.
pub type Block = usize;

/// Levels that `changes_ahead` compares at once.
const LOOKAHEAD: usize = 16;

/// The direction of a link, or why there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link(u8);

impl Link {
    /// In the order of `Dir::ALL`.
    pub const DIRECTIONS: [Link; 4] = [Link(0), Link(1), Link(2), Link(3)];
    /// The block has no link.
    pub const NONE: Link = Link(4);
    /// The block does not exist.
    pub const ABSENT: Link = Link(5);

    /// Its place in a table of eight. That length spares a bounds check.
    pub fn index(self) -> usize {
        usize::from(self.0 % 8)
    }

    pub fn is_some(self) -> bool {
        self.0 < Link::NONE.0
    }

    /// 1 for a link and 0 for none.
    pub fn count(self) -> i32 {
        self.is_some().into()
    }

    /// The opposite direction of a link.
    pub fn back(self) -> Link {
        Link((self.0 ^ 2) % 4)
    }
}

/// A link for each block, stored as plain bytes so that many levels can be compared at once.
#[derive(Clone)]
pub struct Links(Vec<u8>);

impl Links {
    pub fn at(&self, block: Block) -> Link {
        Link(self.0[block])
    }

    /// The blocks whose link differs from that in `earlier`, with the link that they have now.
    pub fn changes_since(&self, earlier: &Links) -> Vec<(Block, Link)> {
        let pairs = self.0.iter().zip(&earlier.0).enumerate();
        let changed = pairs.filter(|(_, (now, then))| now != then);
        changed.map(|(block, (&now, _))| (block, Link(now))).collect()
    }

    /// A byte for each of `LOOKAHEAD` blocks from `block` up, lowest first, which is 0 if the
    /// block has the same link as the one above it.
    #[inline]
    pub fn changes_ahead(&self, block: Block) -> u128 {
        let window = &self.0[block..block + LOOKAHEAD + 1];
        let load = |bytes: &[u8]| u128::from_le_bytes(bytes.try_into().expect("16 bytes"));
        load(&window[..LOOKAHEAD]) ^ load(&window[1..])
    }
}

#[derive(Clone)]
pub struct LinkGraph {
    /// Per block, the link that leaves it.
    pub outgoing: Links,
    /// Per block, the direction in which the link into it runs.
    pub incoming: Links,
    /// Per `Link`, the distance from a block to the one that it links to.
    offsets: [isize; 8],
    layout: PaddedLayout,
    /// The distance from one cell's blocks to the next's.
    pub levels: usize,
    /// The length of the per-block arrays.
    pub size: usize,
    /// The number of chains.
    pub moves: usize,
}

impl LinkGraph {
    /// The entries that a board needs in each per-block array, absent blocks included.
    pub fn size(input: &Input) -> usize {
        let levels = usize::from(input.tallest()) + 2;
        PaddedLayout::of(input.heights()).cell_count() * levels + LOOKAHEAD + 1
    }

    /// Every block is a move of its own.
    pub fn unlinked(input: &Input) -> LinkGraph {
        let heights = input.heights();
        let layout = PaddedLayout::of(heights);
        let levels = usize::from(input.tallest()) + 2;
        let mut offsets = [0; 8];
        for dir in Dir::ALL {
            offsets[dir as usize] = layout.offset(dir) * levels as isize - 1;
        }
        let size = LinkGraph::size(input);
        let mut outgoing = Links(vec![Link::ABSENT.0; size]);
        for pos in heights.positions() {
            let lowest = layout.cell(pos).index() * levels + 1;
            outgoing.0[lowest..][..heights[pos].into()].fill(Link::NONE.0);
        }
        let incoming = outgoing.clone();
        LinkGraph { outgoing, incoming, offsets, layout, levels, size, moves: input.blocks() }
    }

    /// The absent block beneath the stack at `pos`.
    pub fn floor(&self, pos: Pos) -> Block {
        self.layout.cell(pos).index() * self.levels
    }

    /// The cell of a block. A division of 32 bits is much quicker than one of 64.
    pub fn pos(&self, block: Block) -> Pos {
        self.layout.pos(CellIndex::new((block as u32 / self.levels as u32) as usize))
    }

    /// Where a link from `block` ends; `block` itself if `link` is none.
    pub fn target(&self, block: Block, link: Link) -> Block {
        block.wrapping_add_signed(self.offsets[link.index()])
    }

    /// The inverse of `target`.
    pub fn source(&self, block: Block, link: Link) -> Block {
        block.wrapping_sub(self.offsets[link.index()] as usize)
    }

    /// The block after this one in its chain.
    #[inline]
    pub fn next(&self, block: Block) -> Option<Block> {
        let link = self.outgoing.at(block);
        link.is_some().then(|| self.target(block, link))
    }

    /// The block before this one in its chain.
    #[inline]
    pub fn previous(&self, block: Block) -> Option<Block> {
        let link = self.incoming.at(block);
        link.is_some().then(|| self.source(block, link))
    }

    /// The blocks of a chain from `block` to its end.
    pub fn chain_from(&self, block: Block) -> impl Iterator<Item = Block> + use<'_> {
        std::iter::successors(Some(block), |&block| self.next(block))
    }

    /// `Links::changes_ahead` for both the links that `link` from `block` would displace.
    pub fn changes_ahead(&self, block: Block, link: Link) -> u128 {
        self.outgoing.changes_ahead(block) | self.incoming.changes_ahead(self.target(block, link))
    }

    /// The first block of every chain.
    pub fn heads(&self) -> impl Iterator<Item = Block> + use<'_> {
        (0..self.size).filter(|&block| self.incoming.at(block) == Link::NONE)
    }

    /// Whether both ends of this link exist.
    #[inline]
    pub fn is_possible(&self, block: Block, link: Link) -> bool {
        let exists = |block: Block| self.outgoing.at(block) != Link::ABSENT;
        link.is_some() & exists(block) & exists(self.target(block, link))
    }

    /// The links that run the other way along the same edge of the board within a level of this one,
    /// each named by the block that it leaves. Any of them would close a cycle with it.
    pub fn opposing(&self, block: Block, link: Link) -> impl Iterator<Item = Block> + use<'_> {
        let target = self.target(block, link);
        (target..target + 3).filter(move |&other| self.outgoing.at(other) == link.back())
    }

    /// Whether there is any such link.
    #[inline]
    pub fn is_opposed(&self, block: Block, link: Link) -> bool {
        let entering = &self.incoming.0[block - 2..block + 1];
        entering.iter().fold(false, |any, &other| any | (other == link.back().0))
    }

    /// Links the last block of one chain to the first of another.
    #[inline]
    pub fn add(&mut self, from: Block, link: Link) {
        let to = self.target(from, link);
        debug_assert_eq!([self.outgoing.at(from), self.incoming.at(to)], [Link::NONE; 2]);
        (self.outgoing.0[from], self.incoming.0[to]) = (link.0, link.0);
        self.moves -= 1;
    }

    /// Removes the link that leaves `from`.
    #[inline]
    pub fn remove(&mut self, from: Block) {
        let to = self.target(from, self.outgoing.at(from));
        debug_assert_eq!(self.previous(to), Some(from));
        (self.outgoing.0[from], self.incoming.0[to]) = (Link::NONE.0, Link::NONE.0);
        self.moves += 1;
    }
}

/// How many levels from the first are alike, given the `changes_ahead` at each distance above it.
#[inline]
pub fn run_length(changes: impl Fn(usize) -> u128) -> usize {
    let mut alike = 0;
    loop {
        match changes(alike) {
            0 => alike += LOOKAHEAD,
            bytes => return alike + 1 + bytes.trailing_zeros() as usize / 8,
        }
    }
}
