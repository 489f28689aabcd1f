//! The layout of a page of many cases: figures, plots, and a table whose rows open replays.

use crate::document::{document, json};
use crate::replays::{Opens, Side, pack_rows};
use grid_core::Tools;
use grid_workbench::printable;
use maud::{Markup, html};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

const SCRIPTS: [&str; 3] = [
    include_str!("../web/script/scatter.js"),
    include_str!("../web/script/table.js"),
    include_str!("../web/script/cases_page.js"),
];
/// A notice names this many cases at most. The table marks them all.
const NAMED_CASES: usize = 5;

pub(crate) struct Overview<'a> {
    pub title: String,
    /// Shown large, each with its name.
    pub figures: Vec<(&'static str, String)>,
    pub facts: Vec<(&'static str, String)>,
    pub notices: Vec<String>,
    pub plots: Vec<Scatter>,
    /// The first is the cases' names.
    pub columns: Vec<Column>,
    /// For each row, the answers that it opens.
    pub sides: Vec<Vec<Side<'a>>>,
    /// For each row, what stands above its replays.
    pub headings: Vec<String>,
    /// The rows as the table first shows them. The earlier ones keep their replays if room is short.
    pub worst_first: Vec<usize>,
}

/// `web/script/types.js` describes it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scatter {
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub points: Vec<Point>,
    pub rules: Vec<Rule>,
    pub band: Option<[f64; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Point {
    pub x: f64,
    /// `None` puts it in a lane for its kind of failure, apart from the scale.
    pub y: Option<f64>,
    pub row: usize,
    pub failure: Option<&'static str>,
}

#[derive(Serialize)]
pub(crate) struct Rule {
    pub y: f64,
    pub label: String,
}

pub(crate) struct Column {
    pub heading: String,
    cells: Vec<Cell>,
    /// The order that a first click on its heading gives, as `aria-sort` names it.
    first_order: &'static str,
}

pub(crate) struct Cell {
    pub text: String,
    /// What it sorts by, if it is a figure.
    pub value: Option<f64>,
    /// A class of the style sheet.
    pub class: &'static str,
}

impl Column {
    pub fn new<T>(heading: &str, rows: &[T], cell: impl Fn(&T) -> Cell) -> Column {
        Column {
            heading: heading.into(),
            cells: rows.iter().map(cell).collect(),
            first_order: "ascending",
        }
    }

    /// For figures of which the highest are the worst.
    pub fn descending(self) -> Column {
        Column { first_order: "descending", ..self }
    }

    fn has_figures(&self) -> bool {
        self.cells.iter().any(|cell| cell.value.is_some())
    }
}

impl Cell {
    pub fn text(text: impl ToString, class: &'static str) -> Cell {
        Cell { text: text.to_string(), value: None, class }
    }

    pub fn figure(value: Option<f64>, decimals: usize) -> Cell {
        let text = value.map(|value| format!("{value:.decimals$}")).unwrap_or_default();
        Cell { text, value, class: "" }
    }

    /// A parameter is whole for some problems and a percentage for others.
    pub fn parameter(value: f64) -> Cell {
        Cell::figure(Some(value), if value.fract() == 0.0 { 0 } else { 2 })
    }
}

impl Overview<'_> {
    pub fn page<P: Tools>(mut self, replay_bytes: usize) -> String {
        let opens = pack_rows::<P>(&self.sides, &self.worst_first, replay_bytes);
        self.note_absences(&opens);
        let absence = |opens: &Opens| Cell::text(opens.absences.join(", and "), "");
        self.columns.push(Column::new("missing replay", &opens, absence));
        self.columns.retain(|column| column.cells.iter().any(|cell| !cell.text.is_empty()));
        let body = html! {
            main {
                h1 { (printable(&self.title)) }
                dl.figures { @for (name, value) in &self.figures { div { dt { (name) } dd { (value) } } } }
                dl.facts { @for (name, value) in &self.facts { dt { (name) } dd { (printable(value)) } } }
                ul.notices role="status" { @for notice in &self.notices { li { (printable(notice)) } } }
                div.plots { @for Scatter { x_label, y_label, rules, .. } in &self.plots {
                    figure {
                        figcaption { (y_label) " against " (x_label) }
                        svg role="img" aria-label={ (y_label) " against " (x_label) } {}
                        // In the plot, points would hide these words.
                        @for Rule { label, .. } in rules.iter().filter(|rule| !rule.label.is_empty()) {
                            p.legend { "Dashed line: " (label) }
                        }
                    }
                } }
                div.scroller { (self.table(&opens)) }
            }
            dialog {
                header {
                    h2 {}
                    button name="other-side" { "Other run" }
                    button name="previous-case" aria-label="Previous case" title="Previous case" { "‹" }
                    button name="next-case" aria-label="Next case" title="Next case" { "›" }
                    button name="close" title="Esc" { "Close" }
                }
                p.notices {}
                div.stage {}
            }
            (json("plots", &serde_json::to_string(&self.plots).expect("plots are plain data")))
        };
        let replays = Vec::from_iter(opens.into_iter().map(|opens| opens.replays));
        document(&self.title, body, &replays, P::PLAYER, &SCRIPTS)
    }

    /// Adds a notice for each reason why replays are missing.
    fn note_absences(&mut self, opens: &[Opens]) {
        let mut by_cause = BTreeMap::<_, Vec<&str>>::new();
        for (opens, name) in opens.iter().zip(&self.columns[0].cells) {
            opens
                .absences
                .iter()
                .for_each(|cause| by_cause.entry(cause).or_default().push(&name.text));
        }
        for (cause, names) in by_cause {
            let cases = match names.len() {
                count if count == opens.len() => "every case".into(),
                ..=NAMED_CASES => names.join(", "),
                count => format!("{count} cases, which the table marks"),
            };
            self.notices.push(format!("A replay is missing, as {cause}: {cases}."));
        }
    }

    fn table(&self, opens: &[Opens]) -> Markup {
        let [names, others @ ..] = &self.columns[..] else { return html! {} };
        let are_figures: Vec<bool> = others.iter().map(Column::has_figures).collect();
        let keys = address_keys(&names.cells);
        html! { table #cases {
            thead { tr {
                th { button { (names.heading) } }
                @for (column, &is_figure) in others.iter().zip(&are_figures) {
                    th.number[is_figure] data-first-order=(column.first_order) { button { (printable(&column.heading)) } }
                }
            } }
            tbody { @for &row in &self.worst_first {
                @let (Opens { replays, absences }, key) = (&opens[row], &keys[row]);
                @let count = Some(replays.len()).filter(|&count| count > 0);
                @let name = printable(&names.cells[row].text);
                tr data-row=(row) data-case=(key) data-heading=(printable(&self.headings[row]))
                    data-replays=[count] data-absence=(absences.join(", and ")) {
                    td { @if count.is_some() { a href={ "#case=" (key) } { (name) } } @else { (name) } }
                    @for (column, &is_figure) in others.iter().zip(&are_figures) {
                        @let Cell { text, value, class } = &column.cells[row];
                        td.(class).number[is_figure] data-value=[value] { (printable(text)) }
                    }
                }
            } }
        } }
    }
}

/// For each name, a word like it that is its own and can stand in an address as it is.
fn address_keys(names: &[Cell]) -> Vec<String> {
    let mut counts = HashMap::new();
    let key = |name: &Cell| {
        let plain =
            name.text.replace(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c), "_");
        let count = counts.entry(plain.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { plain } else { format!("{plain}*{count}") }
    };
    names.iter().map(key).collect()
}
