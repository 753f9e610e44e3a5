/** The seconds left until a deadline. It redraws itself alone. */

import { Component, h } from "../../../site/js/preact.js";
import { sound } from "../feel/sound.js";
import { classes } from "./parts.js";

const HURRY_SECONDS = 5;

/** @extends {Component<import("./parts.js").Props>} */
export class Clock extends Component {
  #timer = 0;
  #shown = 0;

  get #secondsLeft() {
    const { view, session } = this.props.store;
    return Math.max(0, Math.ceil((view.deadline ?? 0) - session.now()));
  }

  componentDidMount() {
    this.#timer = setInterval(() => {
      const left = this.#secondsLeft;
      if (left === this.#shown) return;
      if (left <= HURRY_SECONDS && this.props.store.session.isMyTurn)
        sound(this.props.store, "tick");
      this.forceUpdate();
    }, 200);
  }

  componentWillUnmount() {
    clearInterval(this.#timer);
  }

  render() {
    this.#shown = this.#secondsLeft;
    const style = { "--left": Math.min(1, this.#shown / this.props.store.view.turn_seconds) };
    const kind = classes("clock", this.#shown <= HURRY_SECONDS && "is-urgent");
    return h("span", { class: kind, role: "timer", style }, this.#shown);
  }
}
