/** Lets the admin copy a new seat link. */

import { required } from "../dom.js";
import { copyButton } from "../sharing/copy.js";

const field = required("#seat-link", HTMLInputElement);
field.addEventListener("focus", () => field.select());
required(".sheet .actions", HTMLElement).append(
  copyButton(() => field.value, { className: "button primary" }),
);
