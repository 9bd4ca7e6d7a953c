"use strict";
// The desk adds this to the pages for members too, which then gain a Print button.
if (!document.querySelector("#notice")) {
  const button = Object.assign(document.createElement("button"), { className: "screen-only", textContent: "Print" });
  button.dataset.print = "";
  button.style.cssText = "margin-top: 0.5rem; padding: 0.3rem 0.9rem; font: inherit";
  document.querySelector("header").append(button);
}
addEventListener("click", (event) => event.target.matches("[data-print]") && print());
if (new URLSearchParams(location.search).has("print")) addEventListener("load", () => print());
