// Starts the page of a run or of a comparison. The address says which case is open. Opening one adds an
// entry to the browser's history, which Back or Close takes away again.

const OPENED_HERE = "opened from the table";

const table = find(document, "#cases", HTMLTableElement);
const dialog = find(document, "dialog", HTMLDialogElement);
const [previousCase, nextCase, otherSide, closeCase] = [
  "previous-case",
  "next-case",
  "other-side",
  "close",
].map((name) => find(dialog, `[name=${name}]`, HTMLButtonElement));
/** In the order that the plots refer to, however the table is sorted. */
const rows = [...table.tBodies[0].rows].sort((a, b) => Number(a.dataset.row) - Number(b.dataset.row));
/** It says why the case in the address is not open. */
const message = document.createElement("li");
/** @type {{ row: HTMLTableRowElement, stage?: Stage } | undefined} */
let opened;
/** Whoever goes from case to case by the keyboard keeps the focus on that button. */
let keepsFocus = false;

/** @param {Element | null} row */
function openRow(row) {
  if (!(row instanceof HTMLElement && row.dataset.replays)) return;
  forgetPendingAddress();
  const [sort, side] = ["sort", "side"].map((name) => readAddress().get(name));
  const address = addressOf({ case: row.dataset.case, sort, side });
  if (opened) history.replaceState(history.state, "", address);
  else history.pushState(OPENED_HERE, "", address);
  showAddressedCase();
}

/**
 * The nearest row with a replay, before or after the open one in the table's present order.
 * @param {"previousElementSibling" | "nextElementSibling"} direction
 */
function neighbourRow(direction) {
  let row = opened?.row[direction] ?? null;
  while (row && !row.querySelector("a")) row = row[direction];
  return row;
}

/** @param {HTMLElement} row */
const absenceIn = ({ dataset }) => (dataset.absence ? `A replay is missing, as ${dataset.absence}.` : "");

/** The row that the address names, if it can be opened. If it cannot, the message says why. */
function addressedRow() {
  const key = readAddress().get("case");
  const row = rows.find((row) => row.dataset.case === key);
  if (!CAN_UNPACK) message.textContent = OLD_BROWSER;
  else if (key && !row) message.textContent = `This page has no case ${key}.`;
  else if (row && !row.dataset.replays) message.textContent = `${key}: ${absenceIn(row)}`;
  else {
    message.remove();
    return row;
  }
  find(document, ".notices", HTMLElement).appendChild(message).scrollIntoView({ block: "nearest" });
}

async function showAddressedCase() {
  const row = addressedRow();
  if (row && row === opened?.row) return opened.stage?.restore();
  opened?.stage?.close();
  const current = (opened = row && { row });
  if (!current) return dialog.close();

  /** @type {PackedReplay[]} */
  const packed = embedded(`replays-${current.row.dataset.row}`);
  const replays = await Promise.all(packed.map(unpack));
  if (opened !== current) return;
  if (!dialog.open) dialog.showModal();
  find(dialog, "h2", HTMLElement).textContent = current.row.dataset.heading ?? "";
  find(dialog, ".notices", HTMLElement).textContent = absenceIn(current.row);
  previousCase.disabled = !neighbourRow("previousElementSibling");
  nextCase.disabled = !neighbourRow("nextElementSibling");
  otherSide.hidden = replays.length < 2;
  opened.stage = new Stage(find(dialog, ".stage", HTMLElement), replays);
  if (!keepsFocus || !dialog.querySelector(":focus:enabled")) opened.stage.front.focus();
  keepsFocus = false;
}

makeSortable(table);
find(table, "tbody", HTMLElement).onclick = (event) => {
  const target = /** @type {Element} */ (event.target);
  // With a key held, a link opens itself in another tab. A drag selects text.
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!target.closest("a") && !getSelection()?.isCollapsed) return;
  event.preventDefault();
  openRow(target.closest("tr"));
};
/** @type {Scatter[]} */
const scatters = embedded("plots");
document.querySelectorAll(".plots svg").forEach((svg, index) => {
  /** @param {number} row */
  const nameOf = (row) => rows[row].dataset.heading ?? "";
  const draw = () =>
    drawScatter(/** @type {SVGSVGElement} */ (svg), scatters[index], nameOf, (row) => openRow(rows[row]));
  new ResizeObserver(draw).observe(svg);
});

for (const button of [previousCase, nextCase]) {
  button.onclick = ({ detail: clicks }) => {
    keepsFocus = clicks === 0;
    openRow(neighbourRow(button === nextCase ? "nextElementSibling" : "previousElementSibling"));
  };
}
otherSide.onclick = () => opened?.stage?.showOtherSide();
closeCase.onclick = () => dialog.close();
dialog.onclose = () => {
  if (!opened || dialog.open) return;
  opened.stage?.close();
  opened = undefined;
  if (history.state === OPENED_HERE) history.back();
  else history.replaceState(null, "", addressOf({ sort: readAddress().get("sort") }));
};
addEventListener("hashchange", showAddressedCase);
showAddressedCase();
