/** Lets the admin copy a link that was just issued. */

import { copyButton } from "../sharing/copy.js";
import { required } from "../ui/dom.js";

const field = required("#link", HTMLInputElement);
field.addEventListener("focus", () => field.select());
required(".sheet .actions", HTMLElement).append(
  copyButton(() => field.value, { className: "button primary" }),
);
