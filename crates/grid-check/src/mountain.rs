//! Mountain's bound, by the duality of a linear program.
//!
//! **The game.** A cell of height H is a stack of *blocks* on the levels 1 to H. A move takes the top block of
//! a cell, and may go on to a neighbour whose top block is one level lower, and so on. All blocks must be
//! taken, and the score is 100,000 less the moves.
//!
//! A *link* on level h goes from block h of one cell to block h − 1 of a neighbour, and is *played* if a move
//! takes that step. A block that no played link enters starts a move, so moves = blocks − played links.
//!
//! **The proof.** Each link has a *gain*, which starts as 1. A certificate lists sets of links, each with a
//! price p ≥ 0. We work out a limit k on how many links of the set can be played. We then take p off the gain
//! of each link in the set, but not below 0, and add p × k to a total. This keeps true, for every answer, that
//!
//! ```text
//!   the number of played links  ≤  the total + the gains of the played links.
//! ```
//!
//! At the end we add all the gains that are left to the total, and no answer plays more links than that.
//!
//! | The proof assumes that | Enforced by |
//! |---|---|
//! | A price is not negative | `Reader::price` |
//! | A set holds a link once, so that its gain falls once | "a row lists a link twice" |
//! | A link joins two neighbours | "a link leaves the board" |
//! | The limit k is true | `limit_of` and `limit_on_level`, which take no limit from the certificate |
//! | Every link that the board has starts with a gain | `first_gains`, which reads only the board |

use crate::board::{Board, flood};
use crate::reader::{Reader, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

/// Gains and prices are fractions with this denominator.
pub const ONE: u32 = 1 << 20;
const STEPS_PER_LINK: usize = 8;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    from: usize,
    dir: usize,
    to: usize,
    level: usize,
}

/// No legal answer scores more. This is the certificate's claim, or a weaker bound if it does not prove that.
pub fn most_points(heights: Board<u16>, certificate: &mut dyn Read) -> Result<i64> {
    let mut reader = Reader::open(certificate, &heights.header("mountain"))?;
    let claim = reader.keyword(&["claim"]).and_then(|_| reader.number())?;
    let cells = heights.cells.len();
    // By cell, level and direction.
    let mut gains = Vec::from_iter((0..cells).map(|cell| first_gains(heights, cell)));
    let mut total: i128 = 0;
    while let kind @ ("row" | "level") = reader.keyword(&["row", "level", "end"])? {
        if kind == "row" {
            // The kth price, from 0, is for the same links raised by k levels, which have the same limit.
            let mut links = reader.list(|reader| read_link(reader, heights))?;
            links.sort_unstable();
            reader.require(links.is_sorted_by(|a, b| a < b), "a row lists a link twice")?;
            let prices = reader.list(Reader::price)?;
            reader.spend(links.len() * (prices.len() + STEPS_PER_LINK))?;
            total += limit_of(&links) as i128 * i128::from(prices.iter().sum::<i64>());
            for Link { from, dir, level, .. } in links {
                for (raised, &price) in gains[from].iter_mut().skip(level).zip(&prices) {
                    raised[dir] = raised[dir].saturating_sub(price as u32);
                }
            }
        } else {
            // The set is all the links on one level, and its price is 1.
            let (level, cover) = (reader.below(1 << 16)?, reader.rising(cells)?);
            reader.spend(4 * cells)?;
            total += limit_on_level(heights, level, &cover) as i128 * i128::from(ONE);
            for stack in gains.iter_mut().filter(|stack| level < stack.len()) {
                stack[level] = [0; 4];
            }
        }
    }
    reader.close()?;
    total += gains.iter().flatten().flatten().map(|&gain| i128::from(gain)).sum::<i128>();
    let blocks: i64 = heights.cells.iter().map(|&height| i64::from(height)).sum();
    let most_links = (total / i128::from(ONE)) as i64;
    Ok(claim.max(100_000 - (blocks - most_links)))
}

/// The gains of the links that leave a cell. One that the board does not have gains nothing.
fn first_gains(heights: Board<u16>, cell: usize) -> Vec<[u32; 4]> {
    let beside =
        [0, 1, 2, 3].map(|dir| heights.neighbour(cell, dir).map_or(0, |to| heights.cells[to]));
    let gain = |level: u16, height: u16| if level >= 2 && level - 1 <= height { ONE } else { 0 };
    (0..=heights.cells[cell]).map(|level| beside.map(|height| gain(level, height))).collect()
}

fn read_link(reader: &mut Reader, heights: Board<u16>) -> Result<Link> {
    let (from, dir) = (reader.below(heights.cells.len())?, reader.below(4)?);
    let to = heights.neighbour(from, dir);
    reader.require(to.is_some(), "a link leaves the board")?;
    Ok(Link { from, dir, to: to.unwrap_or(from), level: reader.below(1 << 16)? })
}

/// The most of these links that one answer can play.
///
/// A block is left by one played link at most. So if each link is *owned* by the block that it leaves, no
/// more links are played than there are owners. The same holds if it is owned by the block that it enters.
///
/// Give each cell the highest level on which it owns a link. The limit is 1 less if every link goes from one
/// such cell to another whose level is at most 1 lower. For if every owner played a link, some of the links on
/// those highest levels would form a cycle of cells. At each cell of the cycle, the link that leaves does so
/// from the block that the link before it enters, or from a higher one. So it belongs to the same move or to
/// an earlier one, and as this holds all the way round, the whole cycle is one move. But a move never returns
/// to a cell: it has lowered that cell by 1, and has itself gone down by 2 or more.
fn limit_of(links: &[Link]) -> usize {
    let limit_by = |owner: fn(&Link) -> usize| {
        let owners = BTreeSet::from_iter(links.iter().map(|link| (owner(link), link.level)));
        let highest = BTreeMap::from_iter(owners.iter().copied());
        let may_be_in_cycle = |link: &Link| match (highest.get(&link.from), highest.get(&link.to)) {
            (Some(from), Some(to)) => to + 1 >= *from,
            _ => false,
        };
        owners.len().saturating_sub(links.iter().all(may_be_in_cycle).into())
    };
    limit_by(|link| link.from).min(limit_by(|link| link.to))
}

/// The most links on `level` that one answer can play. Any set of cells will do as the `cover`.
///
/// Join two neighbours by an edge if a link on this level can go between them. Each connected part then has
/// two limits, of which we take the lower.
///
/// 1. Its links number no more than its blocks on this level. If it has no cell that ends below this level,
///    they number 1 less, by the argument for [`limit_of`].
/// 2. A cell has at most one link in, and one out if it reaches this level. An edge has at most one link, as
///    two would form a cycle. So count those limits for the cells of the cover, and for the edges that have
///    no end in the cover.
fn limit_on_level(heights: Board<u16>, level: usize, cover: &[usize]) -> usize {
    let [mut seen, mut is_covered] = [(); 2].map(|()| vec![false; heights.cells.len()]);
    cover.iter().for_each(|&cell| is_covered[cell] = true);
    let height = |cell: usize| usize::from(heights.cells[cell]);
    let is_link = |from: usize, to: usize| height(from) >= level && height(to) + 1 >= level;
    let step = |cell, dir| {
        heights.neighbour(cell, dir).filter(|&to| is_link(cell, to) || is_link(to, cell))
    };
    // Each edge is counted from its left or its upper end.
    let edges = |cell| [1, 2].into_iter().filter_map(move |dir| step(cell, dir));
    let count_at = |&cell: &usize| match is_covered[cell] {
        true => 1 + usize::from(height(cell) >= level),
        false => edges(cell).filter(|&next| !is_covered[next]).count(),
    };
    let limit_in_part = |start| {
        let part = flood(start, &mut seen, step);
        let blocks = part.iter().filter(|&&cell| height(cell) >= level).count();
        blocks.saturating_sub((blocks == part.len()).into()).min(part.iter().map(count_at).sum())
    };
    (0..heights.cells.len()).filter(|&cell| height(cell) >= level).map(limit_in_part).sum()
}
