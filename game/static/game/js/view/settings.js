/** The settings, the keys, and the way out. */

import { maySignUp } from "../../../site/js/door.js";
import { gettext } from "../../../site/js/i18n.js";
import { installsByHand } from "../../../site/js/installing.js";
import { h } from "../../../site/js/preact.js";
import { hasFullScreen, isFullScreen, toggleFullScreen } from "../feel/full-screen.js";
import { keyHelp } from "../input/keyboard.js";
import { leave } from "../play/seating.js";
import { rulesLink } from "./facts.js";
import { control } from "./parts.js";

/** @typedef {import("./parts.js").Props} Props */

/** @param {Props} props */
export function Settings({ store }) {
  const { settings, options, canPlay } = store;
  /** @type {(name: string, label: string, checked: boolean, onChange: () => void) => import("preact").ComponentChild} */
  const toggle = (name, label, checked, onChange) =>
    h(
      "label",
      { class: "setting" },
      label,
      h("input", { type: "checkbox", role: "switch", name, checked, onChange }),
    );
  /** @type {(name: keyof typeof settings, label: string) => import("preact").ComponentChild} */
  const setting = (name, label) =>
    toggle(name, label, settings[name], () => store.configure({ [name]: !settings[name] }));
  const switchScreen = async () => {
    await toggleFullScreen();
    store.update({ dialog: null });
  };
  return [
    setting("sound", gettext("Sound")),
    canPlay && store.isAided && setting("foulWarning", gettext("Ask before a foul or a charge")),
    hasFullScreen()
      ? toggle("fullScreen", gettext("Full screen"), isFullScreen(), switchScreen)
      : installsByHand &&
        h("p", { class: "setting" }, gettext("For a full screen: Share, then Add to Home Screen.")),
    options.languages && languageForm(options.languages),
    canPlay &&
      h(
        "details",
        { class: "keys" },
        h("summary", null, gettext("Keyboard")),
        h(
          "dl",
          null,
          keyHelp(store.isAided).map(([keys, does]) => [h("dt", null, keys), h("dd", null, does)]),
        ),
      ),
  ];
}

/** @param {Props} props */
export function WaysOut({ store }) {
  const { options, view, canPlay } = store;
  const mayLeave = options.leave && canPlay && !view.outcome;
  const href = `/accounts/signup/?next=${location.pathname}`;
  const signUp = { class: "table-button is-primary", href, target: "_blank" };
  return [
    maySignUp && canPlay && view.seats[store.bottom].guest && h("a", signUp, gettext("Sign up")),
    rulesLink(),
    mayLeave && options.later && h("a", { class: "table-button", href: "/" }, options.later),
    mayLeave
      ? control(
          "leave",
          { class: "table-button is-danger", onClick: () => leave(store) },
          gettext("Leave the match"),
        )
      : h("a", { class: "table-button", href: options.exit.path }, options.exit.label),
  ];
}

/** @param {[string, string][]} languages */
function languageForm(languages) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  const current = document.documentElement.lang;
  return h(
    "form",
    { class: "setting", method: "post", action: "/i18n/setlang/" },
    h("span", null, gettext("Language")),
    h("input", { type: "hidden", name: "csrfmiddlewaretoken", value: token }),
    h("input", { type: "hidden", name: "next", value: location.pathname + location.search }),
    languages.map(([code, name]) =>
      h(
        "button",
        {
          class: "table-button",
          name: "language",
          value: code,
          lang: code,
          "aria-pressed": code === current,
        },
        name,
      ),
    ),
  );
}
