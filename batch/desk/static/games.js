"use strict";
// Games are saved behind the page, so that the next one can be typed at once.
const gameForm = document.querySelector("#game");
let gamesSent = 0;

// A slow page says where to look next.
async function pageFrom(address, options) {
  const answer = await fetch(address, options);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const next = page.querySelector("meta[http-equiv=refresh]")?.content.split("url=")[1];
  return next ? pageFrom(new URL(next, answer.url)) : page;
}

// It stays in view, however many games are typed after it.
function reportUnsaved(game, why) {
  const text = `${game.get("white")} against ${game.get("black")} was not saved. ${why}`;
  const fault = Object.assign(document.createElement("p"), { className: "notice fault", textContent: text });
  document.querySelector("#faults").append(fault);
}

async function save(game) {
  const number = ++gamesSent;
  game.set("once", crypto.randomUUID());
  const page = await pageFrom(gameForm.action, { method: "POST", body: game, keepalive: true }).catch(() => null);
  if (!page?.querySelector(".notice.done")) {
    reportUnsaved(game, page?.querySelector(".fault")?.textContent ?? "The desk did not answer.");
  } else if (number === gamesSent) {
    document.querySelector("#typed").replaceWith(page.querySelector("#typed"));
    document.querySelector("#saved").textContent = page.querySelector(".notice.done").textContent;
  }
}

gameForm?.addEventListener("submit", (event) => {
  if (!("stays" in gameForm.dataset)) return;
  event.preventDefault();
  save(new URLSearchParams(new FormData(gameForm, event.submitter)));
  gameForm.white.value = gameForm.black.value = "";
  gameForm.white.focus();
});

gameForm?.day.addEventListener("keydown", (event) => event.key === "Enter" && gameForm.white.focus());

gameForm?.querySelector(".results").addEventListener("keydown", (event) => {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const button = buttons.find((each) => each.dataset.keys.includes(event.key));
  if (!button || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
});
