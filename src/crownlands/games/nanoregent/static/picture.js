// Steps the picture of the lands through its months, by its controls or as the history is read.
// It imports nothing, so that an exported page can carry it.

const picture = document.querySelector("[data-picture]");
const slider = picture?.querySelector("[type=range]");

function show(frame) {
  slider.value = frame;
  const caption = JSON.parse(slider.dataset.captions)[slider.value];
  picture.querySelector("output").value = slider.ariaValueText = caption;
  for (const part of picture.querySelectorAll("[data-frames]")) {
    part.toggleAttribute("hidden", !part.dataset.frames.split(" ").includes(slider.value));
  }
}

function follow(sections) {
  const read = sections.find((section) => section.isIntersecting);
  // Only where the picture stays beside the text, and once the reader has set out.
  if (read && scrollY && getComputedStyle(picture).position === "sticky") show(read.target.dataset.frame);
}

if (slider) {
  slider.addEventListener("input", () => show(slider.value));
  for (const button of picture.querySelectorAll("[data-turn]")) {
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.turn)));
  }
  const reading = new IntersectionObserver(follow, { rootMargin: "-30% 0px -69% 0px" });
  for (const section of document.querySelectorAll("[data-frame]")) reading.observe(section);
  addEventListener("beforeprint", () => show(slider.max));
}
