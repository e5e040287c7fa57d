/** Tells the server the browser's time zone, in which the admin pages then give all times. */

import { pageUrl } from "../ui/dom.js";

const cookie = `zone=${encodeURIComponent(new Intl.DateTimeFormat().resolvedOptions().timeZone)}`;
const isSet = () => document.cookie.split("; ").includes(cookie);

if (!isSet()) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API.
  document.cookie = `${cookie}; Path=${new URL(pageUrl("admin")).pathname}; SameSite=Lax`;
  // The login page sets the cookie first, so a reload is needed only if the time zone has changed since.
  if (isSet() && document.querySelector(".zone")) location.reload();
}
