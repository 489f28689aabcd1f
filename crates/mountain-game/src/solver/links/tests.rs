//! The energy of each kind of change, against a recount of the whole board.

use super::chains::graph::{Block, Link, LinkGraph, run_length};
use super::moves::multi_run::removed_seams;
use super::moves::relink::{Relink, added_seams};
use crate::Input;
use grid_core::{Grid, Pos, Rng};
use std::ops::Range;

/// Every pair of a link and a block above or beneath it that lacks the same link, but could have it.
fn count_seams(graph: &LinkGraph) -> i32 {
    let seams = |block: Block| {
        let link = graph.outgoing.at(block);
        let lacks_it =
            |&other: &Block| graph.is_possible(other, link) && graph.outgoing.at(other) != link;
        [block - 1, block + 1].into_iter().filter(lacks_it).count() as i32
    };
    (0..graph.size).filter(|&block| graph.outgoing.at(block).is_some()).map(seams).sum()
}

/// Gives link `new` to `blocks`, whether or not the result can be played.
fn relink(graph: &mut LinkGraph, blocks: Range<Block>, new: Link) {
    for block in blocks {
        let relink = Relink::at(graph, block, new);
        if relink.old_out != new {
            let steps = relink.changes(graph, block);
            steps
                .iter()
                .filter(|step| step.old.is_some())
                .for_each(|step| graph.remove(step.block));
            steps
                .iter()
                .filter(|step| step.new.is_some())
                .for_each(|step| graph.add(step.block, step.new));
        }
    }
}

/// Makes random changes, each to a stretch of levels. `predict` gets the links before a change and all its
/// runs, and gives the seams that it adds, unless the annealing would never propose it.
fn check(predict: impl Fn(&LinkGraph, &[Range<Block>], Link) -> Option<i32>) {
    let (mut rng, mut checked) = (Rng::new(1), 0);
    for _ in 0..20 {
        let input = Input::new(Grid::from_fn(3, 3, |_| rng.range(4..14) as u16)).unwrap();
        let mut graph = LinkGraph::unlinked(&input);
        for _ in 0..2_000 {
            let first = graph.floor(Pos::new(rng.below(3), rng.below(3))) + rng.range(2..12);
            let (new, mut runs, mut end) = (Link::DIRECTIONS[rng.below(4)], Vec::new(), first);
            while graph.is_possible(end, new) && rng.below(3) > 0 {
                let length = run_length(|above| graph.changes_ahead(end + above, new));
                runs.push(end..end + 1 + rng.below(length));
                end = runs[runs.len() - 1].end;
            }
            let expected = predict(&graph, &runs, new).map(|added| count_seams(&graph) + added);
            let is_square =
                |run: &Range<Block>| Relink::at(&graph, run.start, new).rivals_new.is_some();
            let is_exact = runs.len() == 1 || !runs.iter().any(is_square);
            relink(&mut graph, first..end, new);
            if let Some(expected) = expected {
                let counted = count_seams(&graph);
                assert!(if is_exact { expected == counted } else { expected >= counted });
                checked += 1;
            }
        }
    }
    assert!(checked > 2_000, "{checked}");
}

#[test]
fn the_seams_that_one_run_adds_equal_a_recount() {
    check(|graph, runs, new| {
        let [run] = runs else { return None };
        let relink = Relink::at(graph, run.start, new);
        let steps = &relink.changes(graph, run.start)[..1 + usize::from(relink.old_in.is_some())];
        (relink.old_out != new).then(|| added_seams(graph, steps, 0..run.len()))
    });
}

#[test]
fn the_seams_that_several_runs_add_equal_a_recount_or_with_squares_may_exceed_it() {
    check(|graph, runs, new| {
        let relinks = Vec::from_iter(runs.iter().map(|run| Relink::at(graph, run.start, new)));
        let (first, last) = (relinks.first()?, relinks.last()?);
        let at_ends = first.added_seams(graph, runs[0].start - 1)
            + last.added_seams(graph, runs[runs.len() - 1].end);
        let between = relinks.windows(2).zip(&runs[1..]);
        let removed: i32 =
            between.map(|(pair, run)| removed_seams(graph, pair[0], pair[1], run.start)).sum();
        (runs.len() > 1 && first.old_out != new && last.old_out != new).then_some(at_ends - removed)
    });
}
