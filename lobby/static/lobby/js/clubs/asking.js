/** Takes an applicant from the link's page into the club, once they are admitted. */

const EVERY_MS = 4000;

async function look() {
  if (document.hidden) return;
  // The link leads a member on to the club.
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response?.redirected) location.replace(response.url);
}

setInterval(look, EVERY_MS);
document.addEventListener("visibilitychange", look);
