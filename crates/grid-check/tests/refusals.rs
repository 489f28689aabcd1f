//! Certificates that break one condition each. `forgery` hunts for conditions that are missing.

use grid_check::{Board, MAX_BYTES, ice, mountain, park};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

/// A park of 4 × 4 free squares. Its square s has the ports 4s to 4s + 3.
const OPEN: Board<bool> = Board { cols: 4, cells: &[false; 16] };
/// The ports of the loop round the four squares at the top left.
const CORNER: &str = "8  1 2 6 7 16 17 20 23";

/// Duals that are all 0, for so many nodes.
fn zeros(nodes: usize) -> String {
    format!("duals 0 {}", "0 0 ".repeat(4 * nodes))
}

fn check_park(cuts: &str, rest: &str) -> Result<i64, String> {
    let text = format!("{}component 0 claim 5000 cuts {cuts} {rest} done end", OPEN.header("park"));
    park::most_length(OPEN, &mut text.as_bytes())
}

#[test]
fn duals_of_zero_prove_what_each_square_loses_by_itself() {
    // The twelve squares on the border lose a turn or a straight's shortfall.
    assert_eq!(check_park("0", &zeros(16)), Ok(16 * 710 - 4 * 355 - 8 * 258));
    // The worst duals prove nothing, and no less than that.
    assert_eq!(
        check_park("0", &format!("duals 0 {}", "2000000000 0 -2000000000 0 ".repeat(32))),
        Ok(16 * 710)
    );
    let nothing = OPEN.header("park") + "end";
    assert_eq!(park::most_length(OPEN, &mut nothing.as_bytes()), Ok(16 * 710));
}

#[test]
fn each_condition_of_parks_proof_is_enforced() {
    let (whole, one_cut) = (zeros(16), format!("1 710 {CORNER}"));
    let window = |rest: &str| format!("{whole} window {rest}");
    assert!(check_park(&one_cut, &whole).is_ok());
    for (cuts, rest, cause) in [
        (format!("1 711 {CORNER}"), whole.clone(), "over half the length"),
        (format!("1 -1 {CORNER}"), whole.clone(), "from 0"),
        (format!("2 9 {CORNER} 9 {CORNER}"), whole.clone(), "cuts are not in rising order"),
        ("1 0 0".into(), whole.clone(), "not in one piece"),
        ("1 0 2 1 7".into(), whole.clone(), "not even"),
        ("1 0 2 1 2".into(), whole.clone(), "only one port"),
        ("1 0 2 0 3".into(), whole.clone(), "only one port"),
        (
            "1 0 16 1 2 6 7 9 10 14 15 16 17 20 23 24 25 28 31".into(),
            whole.clone(),
            "not in one piece",
        ),
        ("1 0 16 1 2 5 7 9 11 14 15 16 17 21 23 25 27 28 31".into(), whole.clone(), "too large"),
        ("0".into(), format!("duals 1 0 9 0 1 0 1 {}", "0 0 ".repeat(62)), "even number of ports"),
        ("0".into(), format!("duals 1 0 -9 0 1 {}", "0 0 ".repeat(63)), "from 0"),
        ("0".into(), "duals 1 1 9".into(), "below 1"),
        ("0".into(), "duals 33".into(), "below 33"),
        ("0".into(), window("2 5 5"), "not in rising order"),
        (one_cut, window("1 5"), "overlaps a cut"),
        ("0".into(), window(&format!("1 0 cuts 0 leaf {} window 1 1", zeros(2))), "share a side"),
        ("0".into(), window(&format!("1 0 cuts 0 leaf {} window 1 0", zeros(2))), "share a side"),
        ("0".into(), window(&format!("1 5 cuts 0 leaf {} window 1 5", zeros(4))), "share a side"),
        ("0".into(), window("1 5 cuts 0 island 0"), "open to the outside"),
        ("0".into(), window("1 5 cuts 0 side 0 side 0"), "fixed twice"),
        ("0".into(), window("1 5 cuts 0 side 4"), "below 4"),
        ("0".into(), window(&format!("1 5 cuts 0 side 0 leaf {}", zeros(4))), "found done"),
    ] {
        let error = check_park(&cuts, &rest).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_leaf_cannot_keep_a_cut_whose_loop_it_rules_out() {
    let with_flags = |used: u8, unused: u8| {
        let (duals, squares) = (zeros(16), String::from_iter((0..16).map(|own| format!(" {own}"))));
        let cases = format!("side 1 leaf {used} {duals} leaf {unused} {duals}");
        check_park("0", &format!("{duals} window 16{squares} cuts 1 710 {CORNER} {cases}")).unwrap()
    };
    assert_ne!(with_flags(1, 0), with_flags(0, 0));
    assert_eq!(with_flags(0, 1), with_flags(0, 0));
}

#[test]
fn a_case_of_the_whole_cannot_keep_a_cut_whose_loop_it_rules_out() {
    let with_cuts = |used: &str, unused: &str| {
        let case = |cuts| format!("cuts {cuts} {} done", zeros(16));
        let text = format!(
            "{}component 0 claim 5000 side 1 {} {} end",
            OPEN.header("park"),
            case(used),
            case(unused)
        );
        park::most_length(OPEN, &mut text.as_bytes()).unwrap()
    };
    let cut = format!("1 710 {CORNER}");
    assert_ne!(with_cuts(&cut, "0"), with_cuts("0", "0"));
    assert_eq!(with_cuts("0", &cut), with_cuts("0", "0"));
}

#[test]
fn a_mountains_row_gets_only_the_limit_that_its_links_have() {
    let board = Board { cols: 2, cells: &[9, 9] };
    let links_saved = |links: &str| {
        let bound = |rows: String| {
            mountain::most_points(
                board,
                &mut format!("{}claim 0 {rows} end", board.header("mountain")).as_bytes(),
            )
        };
        bound(String::new()).unwrap() - bound(format!("row {links} 1 {}", mountain::ONE)).unwrap()
    };
    assert_eq!(links_saved("2  0 1 5  1 3 5"), 1);
    assert_eq!(links_saved("2  0 1 5  1 3 4"), 1);
    assert_eq!(links_saved("2  0 1 5  1 3 3"), 0);
    assert_eq!(links_saved("2  0 1 5  0 1 4"), 0);
}

#[test]
fn each_condition_of_mountains_proof_is_enforced() {
    let board = Board { cols: 2, cells: &[2, 1] };
    for (rest, cause) in [
        // This one would prove 99,997, where the optimum is 99,998.
        ("row 2 0 1 2 0 1 2 1 524288 end", "a row lists a link twice"),
        ("row 1 0 0 2 0 end", "a link leaves the board"),
        ("row 1 2 1 2 0 end", "below 2, but found 2"),
        ("row 1 0 1 2 1 -1 end", "from 0"),
        ("row 1000001", "below 1000001"),
        ("end end", "goes on after its end"),
    ] {
        let text = format!("{}claim 0 {rest}", board.header("mountain"));
        let error = mountain::most_points(board, &mut text.as_bytes()).unwrap_err();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_mountains_gain_stops_at_zero_and_its_bound_at_the_claim() {
    let board = Board { cols: 2, cells: &[2, 2] };
    let bound = |claim: i64, price: u32| {
        let text =
            format!("{}claim {claim} row 2 0 1 2 1 3 2 1 {price} end", board.header("mountain"));
        mountain::most_points(board, &mut text.as_bytes()).unwrap()
    };
    assert_eq!([bound(0, mountain::ONE + 1), bound(99_999, mountain::ONE)], [99_997, 99_999]);
}

#[test]
fn a_certificate_is_for_one_problem_and_one_input() {
    let text = Board { cols: 2, cells: &[2_u16, 2] }.header("mountain") + "claim 0 end";
    let error = mountain::most_points(Board { cols: 2, cells: &[2, 1] }, &mut text.as_bytes());
    assert_eq!(error.unwrap_err(), "line 1: the text is not for this input");
    let error = park::most_length(OPEN, &mut text.as_bytes());
    assert_eq!(error.unwrap_err(), "line 1: the text is not for this problem");
}

#[test]
fn text_without_end_is_refused() {
    let board = Board { cols: 2, cells: &[9, 9] };
    let error = |start: &str, byte| {
        let text = board.header("mountain") + start;
        let endless = std::io::repeat(byte).take(2 * MAX_BYTES as u64);
        mountain::most_points(board, &mut text.as_bytes().chain(endless)).unwrap_err()
    };
    assert_eq!(error("claim 0\n", b'1'), "line 3: a word is too long");
    assert_eq!(error("claim 0", b' '), "line 2: the text is over 400 MB");
}

const TOO_LONG: &str = "line 2: checking would take too long";

/// What `item` gives for each number below `count`, with blanks between.
fn items(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(" ")
}

#[test]
fn a_mountains_certificate_cannot_ask_for_work_without_end() {
    let flat = Board { cols: 100, cells: &[0; 10_000] };
    let links = items(30_000, |level| format!("0 1 {level}"));
    for rest in
        [format!("row 30000 {links} 30000 {}", "1 ".repeat(30_000)), "level 2 0 ".repeat(10_001)]
    {
        let text = format!("{}claim 0 {rest}", flat.header("mountain"));
        assert_eq!(mountain::most_points(flat, &mut text.as_bytes()).unwrap_err(), TOO_LONG);
    }
}

/// The squares round a rectangle at the top left of a park of 50 × 50, and a cut on them.
fn rectangle(last_row: usize, last_col: usize) -> (BTreeSet<usize>, String) {
    let across = (0..last_col).flat_map(|col| [col, 50 * last_row + col]);
    let down = (0..last_row).flat_map(|row| [50 * row, 50 * row + last_col]);
    let mut ports = BTreeSet::from_iter(across.flat_map(|square| [4 * square + 1, 4 * square + 7]));
    ports.extend(down.flat_map(|square| [4 * square + 2, 4 * square + 200]));
    let text =
        ports.iter().fold(format!("0 {}", ports.len()), |text, port| format!("{text} {port}"));
    (ports.iter().map(|port| port / 4).collect(), text + " ")
}

#[test]
fn a_parks_certificate_cannot_ask_for_work_without_end() {
    let error = |cols: usize, rest: String| {
        let open = Board { cols, cells: &vec![false; cols * cols] };
        let text = format!("{}component 0 claim 9999999 cuts {rest}", open.header("park"));
        park::most_length(open, &mut text.as_bytes()).unwrap_err()
    };
    assert_eq!(error(1_001, String::new()), "line 2: the component has over a million squares");
    assert_eq!(error(50, format!("21000 {}", rectangle(49, 49).1.repeat(21_000))), TOO_LONG);

    let window = format!("0 {} window 2500 {}", zeros(2_500), items(2_500, |own| own.to_string()));
    assert_eq!(error(50, format!("{window} cuts 0 {}", "island 0 ".repeat(40_000))), TOO_LONG);
    let cuts = BTreeMap::from_iter((0..49 * 49).map(|k| rectangle(1 + k / 49, 1 + k % 49)));
    let (count, cuts) = (cuts.len(), String::from_iter(cuts.into_values()));
    let leaves =
        items(220, |k| format!("side {} leaf {} {}", 4 * k + 2, "0 ".repeat(count), zeros(2_500)));
    assert_eq!(error(50, format!("{window} cuts {count} {cuts} {leaves}")), TOO_LONG);

    // Each window climbs through nearly all of 80,000 nested sets.
    let sets = items(80_000, |parent| format!("{parent} 0"));
    let homes = items(160_000, |port| format!("0 {}", (160_000 - port) / 2));
    let square = |k: usize| 201 + k / 99 * 400 + k % 99 * 2;
    let windows = items(900, |k| format!("window 1 {} cuts 0 leaf {}", square(k), zeros(4)));
    assert_eq!(error(200, format!("0 duals 80000 {sets} {homes} {windows}")), TOO_LONG);
}

#[test]
fn ice_allows_for_the_judges_rounding() {
    // The formula is a hair below 999,708.5 for this corridor and these single cells.
    let cells = [vec![false; 2_976], [true, false].repeat(47)].concat();
    assert_eq!(ice::most_points(Board { cols: cells.len(), cells: &cells }), 999_709);
}
