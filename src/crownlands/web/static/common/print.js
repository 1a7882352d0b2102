// Makes the button with `data-print` print the page.

document.querySelector("[data-print]").addEventListener("click", () => print());
