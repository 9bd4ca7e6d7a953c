"use strict";
// Search and sort for the rating list. Without scripts the list is still whole.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

for (const table of document.querySelectorAll("table.sortable")) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const heads = [...table.tHead.rows[0].cells];
  const texts = rows.map((row) => folded([...row.cells].slice(1).map((cell) => cell.textContent).join(" ")));

  const search = document.querySelector(".search");
  search.hidden = false;
  search.querySelector("input").addEventListener("input", (event) => {
    const words = folded(event.target.value).split(/[\s,]+/).filter(Boolean);
    rows.forEach((row, at) => { row.hidden = !words.every((word) => texts[at].includes(word)); });
    const found = rows.filter((row) => !row.hidden).length;
    search.querySelector("span").textContent = words.length ? `${found} of ${rows.length}` : "";
  });

  heads.forEach((head, column) => {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => {
      const numeric = head.classList.contains("n");
      const was = head.getAttribute("aria-sort");
      const down = was ? was === "ascending" : numeric && column > 0;
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", down ? "descending" : "ascending");
      const keyed = rows.map((row) => [row.cells[column].textContent.trim(), row]);
      keyed.sort(([a], [b]) => {
        if (!a || !b) return !a - !b; // Blanks stay last.
        return (numeric ? a - b : a.localeCompare(b)) * (down ? -1 : 1);
      });
      body.append(...keyed.map(([, row]) => row));
    });
  });
}

function openStatement() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}
addEventListener("hashchange", openStatement);
openStatement();
