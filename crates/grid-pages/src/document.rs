//! What every page has: the style, the viewer's markup, the data and the scripts.

use grid_workbench::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The scripts of the viewer. A page joins them with those that start it.
const VIEWER_SCRIPTS: [&str; 14] = [
    include_str!("../web/script/dom.js"),
    include_str!("../web/script/unpack.js"),
    include_str!("../web/script/address.js"),
    include_str!("../web/script/camera.js"),
    include_str!("../web/script/marks.js"),
    include_str!("../web/script/board.js"),
    include_str!("../web/script/gestures.js"),
    include_str!("../web/script/axes.js"),
    include_str!("../web/script/chart.js"),
    include_str!("../web/script/timeline.js"),
    include_str!("../web/script/frames.js"),
    include_str!("../web/script/controls.js"),
    include_str!("../web/script/viewer.js"),
    include_str!("../web/script/stage.js"),
];

const KEYS: [(&str, &str); 10] = [
    ("← →", "Back or forward; with Shift, 100 at a time. On the chart, go from bar to bar."),
    ("Home, End", "The start and the end"),
    ("Space", "Play or pause"),
    ("[ ]", "Slower, faster"),
    ("F, N", "Go to the fault, or to the chart's next peak"),
    ("+ − 0", "Zoom in, out, or to fit. Or scroll, or pinch."),
    ("W A S D", "Pan. Or drag."),
    ("I J K L", "Move the readout. Or point, or tap."),
    ("P", "Save the view as a PNG"),
    ("Esc", "Leave a field, or close a run's case"),
];

/// A whole page. The `replays` of each case are JSON, and go into lists with the ids `replays-0` and so on.
pub(crate) fn document(
    title: &str,
    body: Markup,
    replays: &[Vec<String>],
    player: &str,
    scripts: &[&str],
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("../web/style.css"))) }
            }
            body {
                (body)
                template #viewer { (viewer()) }
                @for (case, sides) in replays.iter().enumerate().filter(|(_, sides)| !sides.is_empty()) {
                    (json(&format!("replays-{case}"), &format!("[{}]", sides.join(","))))
                }
                script { "\n" (PreEscaped(player)) }
                // The braces keep our names apart from the player's.
                script { (PreEscaped(format!("\n\"use strict\";\n{{\n{}{}}}\n", VIEWER_SCRIPTS.concat(), scripts.concat()))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Data for the scripts.
pub(crate) fn json(id: &str, json: &str) -> Markup {
    // A script element knows no entities. Without a `<`, no text in it can end it.
    html! { script type="application/json" id=(id) { (PreEscaped(json.replace('<', "\\u003c"))) } }
}

fn viewer() -> Markup {
    html! {
        section.viewer { div.layout {
            div.board {
                canvas tabindex="0" role="img" aria-label="The board" {}
                p.remark aria-live="polite" {}
                div.status { span.readout aria-live="polite" {} span.hint {} }
            }
            div.panel {
                div {
                    header { h2 {} p.verdict {} }
                    div.playback {
                        div.row {
                            button name="previous" aria-label="Back" title="Back (←)" { "‹" }
                            button name="play" title="Play or pause (Space)" { "Play" }
                            button name="next" aria-label="Forward" title="Forward (→)" { "›" }
                            input name="slider" type="range" min="0" aria-label="Position";
                            select name="speed" aria-label="Speed" title="Speed" {}
                        }
                        div.row {
                            label { span.unit {} input name="step" type="number" min="0"; }
                            label.line { "Line" input name="line" type="number" min="1"; }
                        }
                    }
                    p.caption {}
                    div.row {
                        button name="fault" title="F" { "Go to the fault" }
                        button name="peak" title="Go to the chart's next tallest bar (N)" { "Next peak" }
                        label { "Cell" input name="cell" placeholder="row col" autocomplete="off"; }
                    }
                    div.row {
                        button name="zoom-in" aria-label="Zoom in" title="Zoom in (+)" { "+" }
                        button name="zoom-out" aria-label="Zoom out" title="Zoom out (−)" { "−" }
                        button name="fit" title="Show the whole board (0)" { "Fit" }
                        button name="save" title="Save the view (P)" { "Save PNG" }
                    }
                }
                div {
                    figure {
                        figcaption {}
                        svg tabindex="0" role="img" aria-label="Where the points go. Click a bar to go there." {}
                        ul {}
                    }
                    ul.key {}
                    ul.rings {}
                    p.legend {}
                    details.stderr { summary { "Stderr" } pre {} }
                    details {
                        summary { "Keys" }
                        dl { @for (keys, action) in KEYS { dt { (keys) } dd { (action) } } }
                    }
                }
            }
        } }
    }
}
