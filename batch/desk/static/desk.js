"use strict";
// Every page works without this script.

// Files may be dropped anywhere on a page, and too many are refused before they are sent.
for (const form of document.querySelectorAll("form[data-most-bytes]")) {
  const inputs = [...form.querySelectorAll("input[type=file]")];
  const checkSize = () => {
    const bytes = inputs.flatMap((input) => [...input.files]).reduce((sum, file) => sum + file.size, 0);
    inputs[0].setCustomValidity(bytes > form.dataset.mostBytes ? form.dataset.tooLarge : "");
    if (inputs[0].validationMessage) inputs[0].reportValidity();
  };
  form.addEventListener("change", checkSize);

  // Left to itself, a browser would leave the desk to show a file that misses its box.
  const isFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => isFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isFiles(event)) return;
    event.preventDefault();
    const input = inputs.includes(event.target) ? event.target : inputs[0];
    const chosen = new DataTransfer();
    const dropped = [...event.dataTransfer.files];
    const files = input.multiple ? [...input.files, ...dropped] : dropped.slice(0, 1);
    files.forEach((file) => chosen.items.add(file));
    input.files = chosen.files;
    input.focus();
    checkSize();
  });
}

// In a wide sheet, the marked cell may lie beyond the edge.
for (const cell of document.querySelectorAll("td.marked")) {
  const box = cell.closest(".wide");
  box.scrollLeft = cell.getBoundingClientRect().right - box.getBoundingClientRect().right + 40;
}
