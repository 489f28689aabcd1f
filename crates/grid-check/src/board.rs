//! Cells, their neighbours, and connected sets of them.

/// An input. A *cell* is an index into `cells`, and the directions 0 to 3 are up, right, down and left.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a, T> {
    /// The length of a row.
    pub cols: usize,
    /// Whole rows, one after another.
    pub cells: &'a [T],
}

impl<T: Copy + Into<u64>> Board<'_, T> {
    /// The first line of a certificate for this board. It ends with a hash of the board, on which no proof
    /// depends. That only gives a mix-up of files a clear error.
    pub fn header(self, problem: &str) -> String {
        let mix = |hash: u64, &cell: &T| (hash ^ cell.into()).wrapping_mul(0x100_0000_01b3);
        let hash = self.cells.iter().fold(self.cols as u64, mix);
        format!("gridlab-certificate 2 {problem} {hash:016x}\n")
    }

    pub(crate) fn neighbour(self, cell: usize, dir: usize) -> Option<usize> {
        match dir {
            0 => cell.checked_sub(self.cols),
            1 => (cell % self.cols + 1 < self.cols).then_some(cell + 1),
            2 => (cell + self.cols < self.cells.len()).then_some(cell + self.cols),
            _ => (!cell.is_multiple_of(self.cols)).then(|| cell - 1),
        }
    }
}

/// All that can be reached from `start` by `step`, which takes a place and a direction. It leaves out what
/// is already `seen`, and marks the rest.
pub(crate) fn flood(
    start: usize,
    seen: &mut [bool],
    step: impl Fn(usize, usize) -> Option<usize>,
) -> Vec<usize> {
    let mut is_new = |place: &usize| !std::mem::replace(&mut seen[*place], true);
    let (mut reached, mut done) = (Vec::from_iter(Some(start).filter(&mut is_new)), 0);
    while let Some(&place) = reached.get(done) {
        reached.extend((0..4).filter_map(|dir| step(place, dir)).filter(&mut is_new));
        done += 1;
    }
    reached
}
