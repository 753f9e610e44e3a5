/** Keeps the screen from sleeping while a match is played. */

/** @typedef {{released: boolean, release: () => unknown}} Hold */

export class Awake {
  #isWanted = false;
  #isAsking = false;
  /** @type {Hold | undefined} */
  #hold;

  constructor() {
    // A browser ends the hold when the tab is hidden, and may grant one only after a touch.
    for (const type of ["visibilitychange", "pointerup", "keydown"]) {
      document.addEventListener(type, () => this.#settle());
    }
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    this.#settle();
  }

  async #settle() {
    if (this.#isAsking) return;
    const isHeld = this.#hold && !this.#hold.released;
    if (this.#isWanted && !isHeld && !document.hidden) {
      this.#isAsking = true;
      this.#hold?.release();
      const asked = navigator.wakeLock?.request("screen") ?? playBlankVideo();
      this.#hold = await asked.catch(() => undefined);
      this.#isAsking = false;
    }
    if (this.#isWanted) return;
    this.#hold?.release();
    this.#hold = undefined;
  }
}

/**
 * Plain HTTP has no wake lock. But Chromium keeps the screen on for a live video that is in sight,
 * however small and silent.
 * @returns {Promise<Hold>}
 */
async function playBlankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), {
    className: "keep-awake",
    ariaHidden: "true",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  pen?.fillRect(0, 0, 2, 2);
  await video.play();
  document.body.append(video);
  return {
    get released() {
      return video.paused;
    },
    release: () => video.remove(),
  };
}
