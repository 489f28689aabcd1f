// Sorting a table by a click on a column's heading. The address keeps the order.

const nameCollator = new Intl.Collator("en", { numeric: true });

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const [headings, body] = [[...table.rows[0].cells], table.tBodies[0]];
  // Equal rows keep their first order, so a reload gives the same table.
  const rows = [...body.rows];

  function sortAsAddressed() {
    const [name, order] = (readAddress().get("sort") ?? "").split(",");
    const heading = headings.find((heading) => heading.textContent === name);
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading?.setAttribute("aria-sort", order);
    const sorted = heading ? sortedRows(rows, heading.cellIndex, order === "descending" ? -1 : 1) : rows;
    // Moving a row takes the focus from it.
    if (sorted.some((row, place) => row !== body.rows[place])) for (const row of sorted) body.append(row);
  }

  for (const heading of headings) {
    find(heading, "button", HTMLButtonElement).onclick = () => {
      const present = heading.getAttribute("aria-sort");
      const reversed = present === "ascending" ? "descending" : "ascending";
      const order = present ? reversed : (heading.dataset.firstOrder ?? "ascending");
      updateAddress({ sort: `${heading.textContent},${order}` });
      sortAsAddressed();
    };
  }
  addEventListener("hashchange", sortAsAddressed);
  sortAsAddressed();
}

/**
 * A cell sorts by its `data-value`, or else by its text. Empty cells go last either way.
 * @type {(rows: HTMLTableRowElement[], column: number, sign: number) => HTMLTableRowElement[]}
 */
function sortedRows(rows, column, sign) {
  const keyed = rows.map((row) => {
    const cell = row.cells[column];
    return { row, text: cell.textContent ?? "", value: Number(cell.dataset.value) };
  });
  keyed.sort((a, b) => {
    const order = Number.isNaN(a.value - b.value) ? nameCollator.compare(a.text, b.text) : a.value - b.value;
    return Number(a.text === "") - Number(b.text === "") || sign * order;
  });
  return keyed.map(({ row }) => row);
}
