import { gettext } from "./i18n.js";
import { h } from "./preact.js";

/** As in templates/ratings/staff_mark.html. */
export const staffMark = () =>
  h("span", { class: "staff-mark", role: "img", title: gettext("Staff") });
