/** An onlooker's way into a fled seat or a bot's, shown only while the server would take them. */

import { format, gettext } from "../../../site/js/i18n.js";
import { Component, h } from "../../../site/js/preact.js";
import { takeSeat } from "../play/seating.js";
import { control } from "./parts.js";

/** @typedef {import("./parts.js").Props} Props */

// The answer also hangs on what happens away from this table, such as a seat taken in another tab.
const ASK_MS = 4000;

const watching = (text = gettext("You are watching this table.")) => h("p", null, text);

/** @param {Props} props */
export function Onlooking({ store }) {
  const { view, options, session } = store;
  const open = ["free", view.open_bots && "bot"];
  const free = [0, 1, 2, 3].filter((seat) => open.includes(view.seats[seat].state));
  if (!free.length || !options.leave || view.outcome || !session.isLive) return watching();
  if (!options.loginUrl) return h(Offer, { key: `${free} ${view.sheet.length}`, store, free });
  return h(
    "a",
    { class: "table-button is-primary", href: options.loginUrl },
    gettext("Log in to take the free seat"),
  );
}

/** @extends {Component<Props & {free: number[]}, Partial<import("../types.js").MaySit>>} */
class Offer extends Component {
  #timer = 0;
  #stopListening = () => {};
  #ask = () => document.hidden || this.props.store.connection.send({ do: "may_sit" });

  componentDidMount() {
    this.#stopListening = this.props.store.connection.on("may_sit", (answer) => {
      if (answer.refusal) this.#withdraw();
      this.setState(answer);
    });
    this.#timer = setInterval(this.#ask, ASK_MS);
    document.addEventListener("visibilitychange", this.#ask);
    this.#ask();
  }

  componentWillUnmount() {
    this.#stopListening();
    clearInterval(this.#timer);
    document.removeEventListener("visibilitychange", this.#ask);
    queueMicrotask(() => this.#withdraw());
  }

  /** Closes a question about a seat that has gone, or no longer stands as it says. */
  #withdraw() {
    const { store } = this.props;
    const { dialog } = store.ui;
    if (dialog?.kind === "question" && dialog.question.isOffer) store.update({ dialog: null });
  }

  render() {
    const { store, free } = this.props;
    const seats = this.state.seats?.filter(({ seat }) => free.includes(seat));
    if (!seats?.length) return watching(this.state.refusal?.message);
    return seats.map((offer) =>
      control(
        "sit",
        { class: "table-button is-primary", onClick: () => takeSeat(store, offer) },
        format(gettext("Take over from Bot {number}"), { number: offer.seat + 1 }),
      ),
    );
  }
}
