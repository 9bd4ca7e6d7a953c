"use strict";
// Dropping files anywhere on a page, and refusing too many before they are sent. All else needs no script.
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
