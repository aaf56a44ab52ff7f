// Opens the run behind a cell, and moves among cells by keyboard. Users' text goes in only as text nodes.
"use strict";
const firstCase = 3; // after the name, the verdict and the total
const leftOut = -1;
const dialog = document.querySelector("dialog");

/** @type {string[] | undefined} */
let texts;

/** @type {(json: Element) => {texts?: string[], runs: {u?: string, t?: number[]}[]}} */
const parse = json => JSON.parse(json.textContent);

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), {className});
  made.append(...children);
  return made;
}

/** @param {HTMLTableCellElement} cell */
function openRun(cell) {
  texts ??= [...document.querySelectorAll("tr > script")].flatMap(json => parse(json).texts ?? []);
  const row = cell.closest("tr"), column = cell.cellIndex - firstCase;
  const isCase = column >= 0 && cell.className !== "unrun";
  const {u: usage = "", t: numbers = []} = parse(row.querySelector("script")).runs[isCase ? column + 1 : 0];
  const verdict = isCase ? cell.className : row.querySelector(".chip").textContent;
  const on = isCase ? " on " + cell.closest("table").querySelectorAll(".cases th")[column].title : "";
  document.getElementById("opened").replaceChildren(
    element("b", "chip " + verdict, verdict || "not run"), " ", row.cells[0].textContent + on);

  const reasons = [element("p", "faint", usage)], panes = element("div", "panes");
  for (const number of numbers.filter(n => n !== leftOut)) {
    const [title, ...lines] = texts[number].split("\n");
    if (title === "") {
      reasons.push(...lines.map(line => element("p", "", line)));
      continue;
    }
    const shown = lines.map(line => element(/^> +\d+ \| /.test(line) ? "mark" : "span", "", line));
    const pane = element("figure", "", element("figcaption", "", title), element("pre", "", ...shown));
    pane.dataset.title = title;
    panes.append(pane);
  }
  if (numbers.includes(leftOut)) {
    reasons.push(element("p", "notice", "Part is left out, to keep the page small. Judge this solution alone."));
  }
  document.getElementById("run").replaceChildren(...reasons, panes);
  dialog.showModal();
}

for (const body of document.querySelectorAll(".grid tbody")) {
  let current = body.rows[0].cells[0]; // the grid's one stop for the Tab key
  current.tabIndex = 0;
  /** @param {HTMLTableCellElement} cell */
  const moveTo = cell => {
    const left = current;
    cell.tabIndex = 0;
    cell.focus();
    current = cell;
    if (left !== cell) {
      left.removeAttribute("tabindex");
    }
  };
  body.addEventListener("click", event => {
    const cell = event.target.closest("td, th");
    if (!cell) {
      return;
    }
    moveTo(cell);
    openRun(cell);
  });
  body.addEventListener("keydown", event => {
    const step = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}[event.key];
    if (step) {
      const cells = body.rows[current.parentElement.sectionRowIndex + step[0]]?.cells;
      moveTo(cells?.[Math.min(current.cellIndex + step[1], cells.length - 1)] ?? current);
    } else if (event.key === "Enter" || event.key === " ") {
      openRun(current);
    } else {
      return;
    }
    event.preventDefault();
  });
}
dialog.addEventListener("click", event => event.target === dialog && dialog.close());
