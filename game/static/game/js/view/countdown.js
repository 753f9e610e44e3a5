/** A text that changes with the time. It redraws itself alone, and is not read aloud each time. */

import { Component, h } from "../../../site/js/preact.js";

/** @extends {Component<{text: () => string}>} */
export class Countdown extends Component {
  #timer = 0;

  componentDidMount() {
    this.#timer = setInterval(() => this.forceUpdate(), 500);
  }

  componentWillUnmount() {
    clearInterval(this.#timer);
  }

  render() {
    return h("span", { "aria-live": "off" }, this.props.text());
  }
}
