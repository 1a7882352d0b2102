// Saves new names from the page of the lands, and then draws the picture with them.

import "../table/annotate.js";

document.addEventListener("annotated", () => location.assign(location.pathname + location.search));
