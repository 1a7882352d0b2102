// The box that silences one table's alerts, in its panel and on the page of alerts.

import { explain, notify, post } from "../common/net.js";

document.addEventListener("change", async ({ target: box }) => {
  const table = box.dataset.alertsAt;
  if (!table) return;
  const wanted = box.checked;
  try {
    await post(`/alerts/mute?table=${table}`, { muted: !wanted });
  } catch (error) {
    box.checked = !wanted;
    notify(explain(error));
  }
});
