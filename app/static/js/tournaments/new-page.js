/** Runs the form that creates a tournament. */

import { mountHouseRules, optionsOf, watchFirstTurn } from "../house-rules/form.js";
import { errorText, t } from "../i18n.js";
import { randomId, request } from "../net/api.js";
import { currentPlayer, ensurePlayer } from "../player/me.js";
import { clockOf, showClock } from "../start/clock-form.js";
import { toastError } from "../ui/dialog.js";
import { pageUrl, required } from "../ui/dom.js";
import { fieldValue, fillLike } from "./again.js";
import { showTournaments } from "./list.js";

const form = required("#new-tournament", HTMLFormElement);
const submit = required("#create", HTMLButtonElement);
const problem = required("#problem", HTMLElement);
const rated = required("[name=rated]", HTMLInputElement, form);
/** The same settings are sent with the same token, so that a lost answer makes no second tournament. */
let attempt = { wish: "", token: "" };
const again = new URLSearchParams(location.search).get("again");
/** @type {import("../net/wire.js").TournamentView | undefined} */
const earlier = again
  ? await request("GET", `api/tournaments/${encodeURIComponent(again)}`).catch(toastError)
  : undefined;
// Only its own organiser carries a tournament's past winners on.
const isOwn = earlier?.organiser && earlier.organiser.id === (await currentPlayer().catch(Object))?.id;

function wish() {
  const data = new FormData(form);
  const swiss = data.get("system") === "swiss";
  return {
    name: String(data.get("name")).trim(),
    options: optionsOf(form),
    clock: clockOf(form),
    system: swiss ? "swiss" : "round_robin",
    double: data.get("system") === "double",
    rounds: (swiss && Number(data.get("rounds"))) || undefined,
    pause: Number(data.get("pause")),
    rated: data.has("rated"),
    public: data.has("public"),
    description: String(data.get("description")),
    starts_at: data.get("date") ? new Date(String(data.get("date"))).getTime() : undefined,
    previous: isOwn ? earlier?.id : undefined,
  };
}

function adapt() {
  const data = new FormData(form);
  showClock(form);
  required("#rounds", HTMLElement).hidden = data.get("system") !== "swiss";
  required("#system-hint", HTMLElement).textContent = t(`tournament.hint.${data.get("system")}`);
  rated.disabled = Object.keys(optionsOf(form)).length > 0;
  if (rated.disabled) rated.checked = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = wish();
  if (attempt.wish !== JSON.stringify(body)) attempt = { wish: JSON.stringify(body), token: randomId() };
  submit.disabled = problem.hidden = true;
  try {
    await ensurePlayer();
    const { id } = await request("POST", "api/tournaments", { body: { ...body, token: attempt.token } });
    location.assign(pageUrl(`t/${id}`));
  } catch (error) {
    problem.textContent = errorText(error);
    submit.disabled = problem.hidden = false;
  }
});
form.addEventListener("change", adapt);
// The Back button may bring the page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) attempt = { wish: "", token: "" };
  submit.disabled = false;
});
submit.disabled = false;
required("[name=date]", HTMLInputElement, form).min = fieldValue(new Date());
if (earlier) fillLike(form, earlier);
mountHouseRules(form, earlier?.options);
watchFirstTurn(form);
adapt();
showTournaments({ finished: true });
