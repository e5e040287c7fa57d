/** Tells the server the browser's time zone, in which it then gives all times. */

import { pageUrl } from "../dom.js";

const cookie = `zone=${encodeURIComponent(new Intl.DateTimeFormat().resolvedOptions().timeZone)}`;
const isSet = () => document.cookie.split("; ").includes(cookie);

if (!isSet()) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store API.
  document.cookie = `${cookie}; Path=${new URL(pageUrl("admin")).pathname}; SameSite=Lax`;
  // The login page comes first, so this is needed only after a journey.
  if (isSet() && document.querySelector(".zone")) location.reload();
}
