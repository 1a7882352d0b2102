// Shows, under each menu of bots, what the chosen one is like.

export function describeBots() {
  for (const note of document.querySelectorAll("[data-describes]")) {
    note.textContent = note.parentElement.querySelector("select").selectedOptions[0]?.title ?? "";
  }
}

document.addEventListener("change", describeBots);
