// The list of scenarios. One from the Workshop is played by importing its file.

import { attempt } from "../common/net.js";
import "../common/start_scenario.js";
import { goOn } from "../workshop/go_on.js";

for (const button of document.querySelectorAll("[data-file]")) {
  button.addEventListener("click", () => attempt(button, () => goOn(button.dataset.file, {})));
}
