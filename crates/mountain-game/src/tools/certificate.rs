//! Writing down why the bound holds, in the form that the crate `grid-check` reads.

use crate::bound::most_links;
use crate::relaxation::duality::{ONE, fixed_point};
use crate::relaxation::flow;
use crate::relaxation::program::{Program, Term};
use crate::{Input, exact, rules::points};
use grid_check::Board;
use grid_core::tools::Certificate;
use grid_core::{Dir, Pos, Score};
use std::fmt::{self, Write};

pub fn board(input: &Input) -> Board<'_, u16> {
    Board { cols: input.heights().cols(), cells: input.heights().cells() }
}

pub fn certify(input: &Input) -> Certificate {
    let fewest_ends = flow::fewest_ends(input);
    // The proof is the flow on every level, until the program does better.
    let mut moves: usize = fewest_ends.iter().sum();
    let (mut rows, mut flow_levels) = (String::new(), Vec::from_iter(0..fewest_ends.len()));
    most_links(input, &fewest_ends, &mut |links, program, capped_levels| {
        if input.blocks().saturating_sub(links) > moves {
            (moves, flow_levels) = (input.blocks() - links, capped_levels.to_vec());
            rows.clear();
            write_rows(&mut rows, input, program).expect("a string takes any text");
        }
    });

    let mut text = format!("{}claim {}\n{rows}", board(input).header("mountain"), points(moves));
    flow::for_each_cover(input, |level, cover| {
        if flow_levels.binary_search(&level).is_ok() {
            let cells =
                String::from_iter(cover.iter().map(|&pos| format!(" {}", index(input, pos))));
            text += &format!("level {level} {}{cells}\n", cover.len());
        }
    });
    let bound = points(exact::optimum(input).map_or(moves, |(_, fewest)| fewest));
    Certificate { bound: Score::Points(bound), text: text + "end\n", rests_on: Certificate::SEARCH }
}

const _: () = assert!(ONE == grid_check::mountain::ONE as i64);

fn index(input: &Input, pos: Pos) -> usize {
    pos.row() * input.heights().cols() + pos.col()
}

fn write_rows(text: &mut String, input: &Input, program: &Program) -> fmt::Result {
    // The variable of level 0 for each cell and direction that has links, in rising order.
    let ways = input.heights().positions().flat_map(|pos| Dir::ALL.map(|dir| (pos, dir)));
    let columns = Vec::from_iter(ways.filter_map(|(pos, dir)| {
        let start = program.variable(Term { cell: program.layout.cell(pos), dir, level: 0 })?;
        Some((start, index(input, pos), dir as u8))
    }));
    for row in &program.rows {
        let prices = fixed_point(row.prices);
        let Some(last_lane) = prices.iter().rposition(|&price| price > 0) else { continue };
        write!(text, "row {}", row.terms().len())?;
        for &variable in &program.terms[row.terms()] {
            let (start, cell, dir) =
                columns[columns.partition_point(|column| column.0 <= variable) - 1];
            write!(text, " {cell} {dir} {}", variable - start)?;
        }
        write!(text, " {}", last_lane + 1)?;
        prices[..=last_lane].iter().try_for_each(|price| write!(text, " {price}"))?;
        writeln!(text)?;
    }
    Ok(())
}
