// Following a link: its token is traded for a place that this browser keeps.

import { explain, post } from "../common/net.js";

const replay = new URLSearchParams(location.search).has("replay") ? "?replay=1&step=0" : "";
try {
  const { id } = await post(location.pathname, { token: location.hash.slice(1) });
  location.replace(`/tables/${id}${replay}`);
} catch (error) {
  document.getElementById("door").textContent = explain(error);
}
addEventListener("hashchange", () => location.reload());
