/** Runs on every page. */

import "./resizing.js";
import "../ui/input-guard.js";
import "../net/site-notice.js";
import { listenForCalls } from "../player/call.js";
import { sharePreferences } from "../player/shared-preferences.js";
import { expireGameKeys } from "../storage/storage.js";
import { updateServiceWorker } from "./appearance.js";
import { countWaitingGames } from "./navigation.js";

expireGameKeys(document.querySelector("main")?.dataset.gameId);

// Service workers are absent on plain HTTP, and refused where site data is blocked. Pages work without one.
function installServiceWorker() {
  const script = `${document.documentElement.dataset.root}/service-worker.js`;
  navigator.serviceWorker?.register(script).then(updateServiceWorker, () => {});
}

function startBackgroundWork() {
  installServiceWorker();
  if (!document.querySelector("#words")) return;
  listenForCalls();
  countWaitingGames();
  sharePreferences();
}

// Background requests must not compete with those that load the page.
if (document.readyState === "complete") startBackgroundWork();
else addEventListener("load", startBackgroundWork);
