// Leaves no trace of a player's secrets once the curtain has fallen at a shared screen.

export function watchCurtain(viewer) {
  let { lifted } = viewer.frame;
  viewer.addEventListener("painted", () => {
    const fell = lifted && !viewer.frame.lifted;
    ({ lifted } = viewer.frame);
    if (!fell) return;
    // A refusal may quote a secret move.
    document.getElementById("notice").replaceChildren();
    // Else an undo, which asks the same question again, would lift the curtain by itself.
    const choice = new URLSearchParams(viewer.choice);
    choice.delete("seat");
    choice.delete("asked");
    viewer.choice = choice.toString();
  });
  // A browser may keep a page just as it was left, and show it to whoever presses Back.
  addEventListener("pagehide", () => lifted && document.body.replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && lifted && location.reload());
}
