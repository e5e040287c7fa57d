/** Lets the admin copy a link that was just issued. */

import { required } from "../dom.js";
import { copyButton } from "../sharing/copy.js";

const field = required("#link", HTMLInputElement);
field.addEventListener("focus", () => field.select());
required(".sheet .actions", HTMLElement).append(
  copyButton(() => field.value, { className: "button primary" }),
);
