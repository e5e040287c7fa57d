/**
 * Reloads an error page once the server is back. Following the page's link instead would drop the fragment of
 * a private link.
 */

const RETRY_MS = 2000;
const ANSWER_TIMEOUT_MS = 5000;

async function reloadWhenServerIsBack() {
  const options = {
    cache: /** @type {const} */ ("no-store"),
    signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS),
  };
  const answer = await fetch(location.href, options).catch(() => undefined);
  // A status above 500 is a proxy's error or the server's "unavailable".
  if (answer && answer.status <= 500) location.reload();
  else setTimeout(reloadWhenServerIsBack, RETRY_MS);
}

document.querySelector("#retry")?.addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});
if (document.querySelector("#returns") && !location.pathname.endsWith("/offline")) {
  setTimeout(reloadWhenServerIsBack, RETRY_MS);
}
