"use strict";
// A field for a player offers those whose names have words that start with the letters typed.
const MOST_OFFERED = 8;

function wordsOf(text) {
  return text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

// The list is read afresh, since a game that is entered may have added a newcomer.
function playersFor(text) {
  const typed = wordsOf(text);
  if (!typed.length) return [];
  const players = JSON.parse(document.querySelector("#players").textContent);
  const fitting = players.filter((player) => {
    const own = [...player.words.split(" "), ...wordsOf(player.value)];
    return typed.every((start) => own.some((word) => word.startsWith(start)));
  });
  const isWhole = (player) => wordsOf(player.value).sort().join() === [...typed].sort().join();
  return [...fitting.filter(isWhole), ...fitting.filter((player) => !isWhole(player))].slice(0, MOST_OFFERED);
}

function focusAfter(input) {
  const stops = [...input.form.querySelectorAll("input:not([type=hidden]), select, [tabindex], button:enabled")];
  stops[stops.indexOf(input) + 1]?.focus();
}

for (const [number, picker] of document.querySelectorAll(".picker").entries()) {
  const input = picker.querySelector("input");
  const list = Object.assign(document.createElement("ul"), { id: `offered-${number}`, role: "listbox" });
  picker.append(list);
  input.role = "combobox";
  input.setAttribute("aria-controls", list.id);
  let offered = [];
  let chosen = 0;

  function show(players, position = 0) {
    offered = players;
    chosen = position;
    list.replaceChildren(...offered.map(option));
    input.ariaExpanded = offered.length > 0;
    input.setAttribute("aria-activedescendant", offered.length ? `${list.id}-${chosen}` : "");
  }

  function option(player, position) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${position}`, role: "option" });
    item.ariaSelected = position === chosen;
    item.append(player.value, " ", Object.assign(document.createElement("small"), { textContent: player.club }));
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      take(player);
      focusAfter(input);
    });
    return item;
  }

  function take(player) {
    if (player) input.value = player.value;
    show([]);
  }

  input.addEventListener("input", () => {
    const players = playersFor(input.value);
    const text = input.value.trim();
    const isNew = text && !players.some((player) => player.value === text);
    show(isNew ? [...players, { value: text, club: "as typed, not on the list" }] : players);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && offered.length) {
      event.preventDefault();
      show(offered, (chosen + step + offered.length) % offered.length);
    } else if (event.key === "Escape") {
      show([]);
    } else if (event.key === "Tab") {
      take(offered[chosen]);
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      take(offered[chosen]);
      if (input.value) focusAfter(input);
    }
  });
}
