// Marks the page as loading until its modules have run. Firefox, and Safari before 18.2, ignore
// blocking="render" and would show controls that do nothing yet. This is no module, so it runs first.

document.documentElement.toggleAttribute("data-loading", true);
document.addEventListener("DOMContentLoaded", () => document.documentElement.removeAttribute("data-loading"));
