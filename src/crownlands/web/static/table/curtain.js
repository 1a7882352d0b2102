// Leaves no trace of a player's secrets once the curtain has fallen at a shared screen.

export function watchCurtain(liveTable) {
  let { lifted } = liveTable.frame;
  liveTable.addEventListener("painted", () => {
    const fell = lifted && !liveTable.frame.lifted;
    ({ lifted } = liveTable.frame);
    if (!fell) return;
    // A refusal may quote a secret move.
    document.getElementById("notice").replaceChildren();
    // Else an undo, which asks the same question again, would lift the curtain by itself.
    const choice = new URLSearchParams(liveTable.choice);
    choice.delete("seat");
    choice.delete("asked");
    liveTable.choice = choice.toString();
  });
  // A browser may keep a page just as it was left, and show it to whoever presses Back.
  addEventListener("pagehide", () => lifted && document.body.replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && lifted && location.reload());
}
