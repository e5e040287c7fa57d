/** Shows the admin a game's replay, masked or revealed as on the game's own admin page. */

import { request } from "../net/api.js";
import { momentsOf } from "../replay/moments.js";
import { toolButton } from "../replay/panel.js";
import { mountReplay } from "../replay/replay.js";
import { pageUrl, required } from "../ui/dom.js";

const root = required("main", HTMLElement);
const { gameId, back: label = "" } = root.dataset;
const leave = () => location.assign(pageUrl(`admin/games/${gameId}`));

// If the game or the login has gone meanwhile, the game's admin page says so.
const history = await request("GET", `admin/api/games/${gameId}/history`).catch(leave);
const back = toolButton({ name: "close", label, symbol: "close", run: leave });
if (history) await mountReplay(root, momentsOf(history), { tools: [back], linked: true });
