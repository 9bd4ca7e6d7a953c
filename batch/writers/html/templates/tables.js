"use strict";
// Search and sort for the rating list, and reading a graph. Without scripts every page is still whole.
const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'`´’‘ʼ]/gu, "").toLowerCase();
const wordsOf = (text) => folded(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);

function setUpList(table) {
  const NAME = 1;
  const rows = [...table.tBodies[0].rows];
  const heads = [...table.tHead.rows[0].cells];
  const controls = document.querySelector(".search");
  const box = controls.querySelector("[type=search]");
  const inactive = controls.querySelector("[type=checkbox]");
  const idColumn = heads.findIndex((head) => head.classList.contains("id"));
  // The browser's history keeps the view, so that Back returns to it.
  const view = { query: "", inactive: false, column: null, down: false, ...history.state };
  const remember = () => history.replaceState(view, "");

  function filter() {
    const words = wordsOf(view.query);
    // Words are looked for in the name and in the club's own columns that are on the screen.
    const isSearched = (head, at) => at === NAME || (head.matches(".extra:not(.n, .id)") && head.offsetWidth);
    const columns = heads.flatMap((head, at) => (isSearched(head, at) ? [at] : []));
    const fits = (row) => {
      const text = folded(columns.map((at) => row.cells[at].textContent).join(" ")) + (row.dataset.plain ?? "");
      const hasTheId = row.cells[idColumn]?.textContent.trim() === view.query.trim();
      return hasTheId || words.every((word) => text.includes(word));
    };
    let found = 0;
    for (const row of rows) {
      const isFound = !words.length || fits(row);
      row.classList.toggle("unfound", !isFound);
      found += isFound;
    }
    table.classList.toggle("searched", words.length > 0);
    table.classList.toggle("active-only", !view.inactive);
    controls.querySelector("[role=status]").textContent = words.length ? `${found} of ${rows.length}` : "";
  }

  function sort() {
    const head = heads[view.column];
    heads.forEach((other) => other.removeAttribute("aria-sort"));
    head.setAttribute("aria-sort", view.down ? "descending" : "ascending");
    const isNumber = head.classList.contains("n");
    const keyOf = (text) => (isNumber && Number.isNaN(Number(text)) ? "" : text);
    const keyed = rows.map((row) => [keyOf(row.cells[view.column].textContent.trim()), row]);
    keyed.sort(([a], [b]) => {
      if (!a || !b) return !a - !b; // Blanks stay last.
      return (isNumber ? a - b : a.localeCompare(b)) * (view.down ? -1 : 1);
    });
    table.tBodies[0].append(...keyed.map(([, row]) => row));
  }

  function update(changes, show) {
    Object.assign(view, changes);
    show();
    remember();
  }

  heads.forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => {
      const down = view.column === column ? !view.down : head.classList.contains("n") && column > 0;
      update({ column, down }, sort);
    });
  });
  box.value = view.query;
  box.addEventListener("input", () => update({ query: box.value }, filter));
  if (inactive) {
    inactive.checked = view.inactive;
    inactive.addEventListener("change", () => update({ inactive: inactive.checked }, filter));
  }
  addEventListener("hashchange", remember);
  controls.hidden = false;
  filter();
  if (heads[view.column]) sort();
}

function choose(graph, dot) {
  if (!dot) return;
  graph.querySelector(".chosen")?.classList.remove("chosen");
  dot.classList.add("chosen");
  graph.querySelector("figcaption").textContent = dot.textContent;
}

// A finger is wider than a dot, so a tap anywhere on a graph reads the dot that is nearest in time.
function readGraph(event) {
  const graph = event.target.closest?.(".graph");
  if (!graph) return;
  const distance = (dot) => {
    const { left, right } = dot.getBoundingClientRect();
    return Math.abs((left + right) / 2 - event.clientX);
  };
  choose(graph, [...graph.querySelectorAll("circle")].reduce((a, b) => (distance(b) < distance(a) ? b : a)));
}

function stepThroughGraph(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || !event.target.matches(".graph")) return;
  const dots = [...event.target.querySelectorAll("circle")];
  const chosen = event.target.querySelector(".chosen") ?? dots.at(-1);
  choose(event.target, dots[dots.indexOf(chosen) + step]);
}

function openStatement() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

document.querySelectorAll("table.sortable").forEach(setUpList);
addEventListener("pointerdown", readGraph);
addEventListener("pointermove", readGraph);
addEventListener("keydown", stepThroughGraph);
addEventListener("hashchange", openStatement);
openStatement();
