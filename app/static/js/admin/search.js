/** Keeps the search's URL clean, and opens the filters on a wide screen. The form works without this script. */

import { required } from "../ui/dom.js";

const form = required("form.search", HTMLFormElement);

form.addEventListener("formdata", ({ formData }) => {
  // A pasted seat link must not carry its token into a URL, and so into a proxy's log.
  formData.set("q", String(formData.get("q")).replace(/(\/g\/\w+)\S*/, "$1"));
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

if (matchMedia("(min-width: 760px)").matches) required("details", HTMLDetailsElement, form).open = true;
