/** The Fullscreen API, which older iPads have only under WebKit's prefix, and iPhones not at all. */

const page = /** @type {any} */ (document);
const root = page.documentElement;

export const hasFullScreen = () => !!(page.fullscreenEnabled ?? page.webkitFullscreenEnabled);

export const isFullScreen = () => !!(page.fullscreenElement ?? page.webkitFullscreenElement);

export async function toggleFullScreen() {
  try {
    if (isFullScreen()) await (page.exitFullscreen ?? page.webkitExitFullscreen).call(page);
    else await (root.requestFullscreen ?? root.webkitRequestFullscreen).call(root);
  } catch {
    // The browser may refuse, and the screen then shows as much.
  }
}
