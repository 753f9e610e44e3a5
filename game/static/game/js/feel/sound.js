/** The table's sounds, synthesised: tiles knocking on wood, and a spoon on a tea glass. */

/** @type {AudioContext | undefined} */
let context;

/** @type {Record<string, (audio: AudioContext) => void>} */
const SOUNDS = {
  tile: (audio) => knock(audio, 0),
  meld(audio) {
    for (const delay of [0, 0.05, 0.11]) knock(audio, delay);
  },
  shuffle(audio) {
    for (let count = 0; count < 8; count++) knock(audio, count * 0.035 + Math.random() * 0.02);
  },
  turn(audio) {
    for (const delay of [0, 0.13]) {
      ring(audio, 2093, delay, 0.5, 0.1);
      ring(audio, 5230, delay, 0.18, 0.03);
    }
  },
  arrival(audio) {
    ring(audio, 659, 0, 0.35, 0.06);
    ring(audio, 880, 0.14, 0.5, 0.06);
  },
  tick: (audio) => ring(audio, 1200, 0, 0.06, 0.08),
  refusal(audio) {
    ring(audio, 220, 0, 0.14, 0.2);
    ring(audio, 175, 0.11, 0.2, 0.2);
  },
  // The first steps of the makam Hicaz.
  end(audio) {
    for (const [step, pitch] of [587, 622, 740, 784, 880].entries()) {
      ring(audio, pitch, step * 0.11, 0.6, 0.1);
    }
  },
};

/**
 * @param {{settings: {sound: boolean}}} store
 * @param {"tile" | "meld" | "shuffle" | "turn" | "arrival" | "tick" | "refusal" | "end"} name
 */
export function sound({ settings }, name) {
  // A browser refuses sound, and complains, until the page has been touched.
  if (!settings.sound || navigator.userActivation?.hasBeenActive === false) return;
  SOUNDS[name](runningContext());
}

/**
 * WebKit lets sound begin only during a tap, and the first turn comes without one.
 * @param {() => void} onUnlocked
 */
export function unlockSoundOnTap(onUnlocked) {
  const unlock = () => {
    if (navigator.userActivation?.isActive === false) return;
    runningContext();
    onUnlocked();
    for (const type of ["click", "keyup"]) removeEventListener(type, unlock);
  };
  for (const type of ["click", "keyup"]) addEventListener(type, unlock);
}

function runningContext() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  return context;
}

/** @type {(audio: AudioContext, delay: number) => void} */
function knock(audio, delay) {
  const pitch = 0.9 + Math.random() * 0.2;
  ring(audio, 2400 * pitch, delay, 0.025, 0.14);
  ring(audio, 1130 * pitch, delay, 0.04, 0.16);
  ring(audio, 310 * pitch, delay, 0.07, 0.2);
}

/**
 * A struck tone that dies away.
 * @type {(audio: AudioContext, hertz: number, delay: number, seconds: number, volume: number) => void}
 */
function ring(audio, hertz, delay, seconds, volume) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: hertz });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}
