// The Copy button beside a link.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-copy]");
  if (!button) return;
  const input = button.previousElementSibling;
  input.select();
  // The newer way to copy needs HTTPS, which a home network does not have.
  const done = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
  if (done || document.execCommand("copy")) button.lastElementChild.textContent = "Copied";
});
