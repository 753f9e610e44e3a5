/** The replay's buttons and slider, and their keys. */

import { format, gettext } from "../../../site/js/i18n.js";
import { h } from "../../../site/js/preact.js";

/** @typedef {import("./projector.js").Projector} Projector */

const PAUSE_SHAPE = "M6 4h4v16H6zM14 4h4v16h-4z";

/** @type {Record<string, {label: string, shape: string, key: string, act: (projector: Projector) => void}>} */
const BUTTONS = {
  "previous-turn": {
    label: gettext("Previous turn"),
    shape: "M12 5v14l-9-7zM21 5v14l-9-7z",
    key: "ArrowUp",
    act: (projector) => projector.goTo(projector.tape.previousTurn(projector.place.move)),
  },
  back: {
    label: gettext("Previous move"),
    shape: "M6 5h3v14H6zM19 5v14l-9-7z",
    key: "ArrowLeft",
    act: (projector) => projector.goTo(projector.place.move - 1),
  },
  play: {
    label: gettext("Play the hand"),
    shape: "M7 3v18l14-9z",
    key: " ",
    act: (projector) => projector.playOrPause(),
  },
  forward: {
    label: gettext("Next move"),
    shape: "M15 5h3v14h-3zM5 5v14l9-7z",
    key: "ArrowRight",
    act: (projector) => projector.goTo(projector.place.move + 1),
  },
  "next-turn": {
    label: gettext("Next turn"),
    shape: "M12 5v14l9-7zM3 5v14l9-7z",
    key: "ArrowDown",
    act: (projector) => projector.goTo(projector.tape.nextTurn(projector.place.move)),
  },
};

/** @param {{projector: Projector}} props */
export function Transport({ projector }) {
  const { place, tape, isPlaying } = projector;
  const buttons = Object.entries(BUTTONS).map(([name, button]) => {
    const isPause = name === "play" && isPlaying;
    const label = isPause ? gettext("Pause") : button.label;
    return h(
      "button",
      {
        class: name === "play" ? "table-button is-primary" : "table-button",
        "data-replay": name,
        "aria-label": label,
        title: label,
        onClick: () => button.act(projector),
      },
      h(
        "svg",
        { viewBox: "0 0 24 24", "aria-hidden": "true" },
        h("path", { d: isPause ? PAUSE_SHAPE : button.shape }),
      ),
    );
  });
  const position = { move: place.move, last: tape.last };
  const slider = {
    type: "range",
    max: tape.last,
    value: place.move,
    "aria-label": gettext("Move"),
    "aria-valuetext": format(gettext("Move {move} of {last}"), position),
    onInput: (/** @type {any} */ event) => projector.goTo(event.target.valueAsNumber),
  };
  return [...buttons, h("input", /** @type {{}} */ (slider))];
}

/** @param {Projector} projector */
export function watchKeys(projector) {
  /** @type {Record<string, (projector: Projector) => void>} */
  const acts = {
    ...Object.fromEntries(Object.values(BUTTONS).map(({ key, act }) => [key, act])),
    Home: () => projector.goTo(0),
    End: () => projector.goTo(projector.tape.last),
  };
  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const owners = key === " " ? "dialog, button, a" : "dialog";
    const isTaken =
      altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(owners));
    if (isTaken || !(key in acts)) return;
    event.preventDefault();
    acts[key](projector);
  });
}
