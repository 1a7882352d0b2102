// Which draft this tab works on. Its address names the draft, so that a reload finds the same.

import { withConfirmation } from "./confirming.js";

let address;

function settle(next) {
  address = next;
  if (address.draft) history.replaceState(null, "", `?draft=${address.draft}${location.hash}`);
}

/** Makes one of an editor's requests, given its query. Null if it is declined or refused. */
export async function inTab(request) {
  const answer = await withConfirmation(request, address);
  if (answer) settle(answer.address);
  return answer;
}

/** Follows a `data-after` link once `keep` has stored what is on screen, for the next page to use. */
export async function follow(event, link, keep) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { id, href } = link;
  // Only a link with an id names the draft. Any other still works if the server has no room.
  if ((await keep()) || !id) location.assign(document.getElementById(id)?.href ?? href);
}

settle(JSON.parse(document.getElementById("editor").dataset.address));
