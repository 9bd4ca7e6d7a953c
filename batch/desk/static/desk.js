"use strict";
// Every page works without its scripts.

// Too many files are refused before they are sent.
const uploadForms = [...document.querySelectorAll("form[data-most-bytes]")];
for (const form of uploadForms) {
  form.addEventListener("change", () => {
    const input = form.elements.files;
    const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(bytes > form.dataset.mostBytes ? form.dataset.tooLarge : "");
    if (input.validationMessage) input.reportValidity();
  });
}

// Left to itself, a browser would leave the desk to show a file that misses its box.
const isFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => isFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isFiles(event) || event.target.matches?.("input[type=file]:not([multiple])")) return;
  event.preventDefault();
  const input = document.querySelector("input[type=file][multiple]");
  if (!input) return;
  const chosen = new DataTransfer();
  for (const file of [...input.files, ...event.dataTransfer.files]) chosen.items.add(file);
  input.files = chosen.files;
  input.closest("details")?.setAttribute("open", "");
  input.form.querySelector("button.main").focus();
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

// In a wide sheet, the marked cell may lie beyond the edge.
for (const cell of document.querySelectorAll("td.marked")) {
  const box = cell.closest(".wide");
  box.scrollLeft = cell.getBoundingClientRect().right - box.getBoundingClientRect().right + 40;
}

// On a question's page, a key presses the button that shows it. One that is held down answers only once.
addEventListener("keydown", (event) => {
  const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  if (!isPlain || !document.querySelector(".answers") || event.target.matches("input, select, textarea")) return;
  const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// A click anywhere in a row makes it the header.
for (const row of document.querySelectorAll(".pointing tbody tr")) {
  row.addEventListener("click", () => (row.querySelector("input").checked = true));
}

// Only the house rules of the chosen rule set are shown.
const ruleSet = document.querySelector("select[name=rules]:has([data-system])");
function showHouseRules() {
  for (const fields of document.querySelectorAll("fieldset[data-system]")) {
    fields.hidden = fields.dataset.system !== ruleSet.selectedOptions[0].dataset.system;
  }
}
ruleSet?.addEventListener("change", showHouseRules);
showHouseRules();
