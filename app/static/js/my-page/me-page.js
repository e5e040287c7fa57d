/** Runs the player's own page, or else the question that an opened device link asks. */

import { t } from "../i18n.js";
import { watchGames } from "../player/game-list.js";
import { ensurePlayer } from "../player/me.js";
import { showRatingHistory } from "../ratings/history.js";
import { pushControl } from "../sharing/push.js";
import { settingsForm } from "../site/settings-form.js";
import { toastError } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { arrivalPanel } from "./arrival.js";
import { showDevices } from "./devices.js";
import { showFinishedGames } from "./finished-games.js";
import { showOpponents } from "./opponents.js";
import { showProgress } from "./progress.js";

function showOwnParts() {
  byId("notifications").append(pushControl());
  watchGames((games) => {
    const count = games.filter(({ waiting }) => waiting).length;
    Object.assign(byId("waiting"), { hidden: count === 0, textContent: t("player.waiting", { count }) });
  });
  return [showDevices(), showOpponents(), showRatingHistory(), showProgress()];
}

async function showPage() {
  byId("table-settings").append(settingsForm());
  const become = document.querySelector("#become-player");
  become?.addEventListener("click", () => ensurePlayer().then(() => location.reload(), toastError));
  await Promise.allSettled([showFinishedGames(), ...(become ? [] : showOwnParts())]);
  // The lists have pushed down the part that the address names.
  document.querySelector("section:target")?.scrollIntoView();
}

const code = location.hash.match(/^#code=([\w-]*)/)?.[1];
addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());
if (code === undefined) showPage();
else {
  byId("me").replaceChildren();
  arrivalPanel(code).then((panel) => byId("me").replaceChildren(panel));
}
