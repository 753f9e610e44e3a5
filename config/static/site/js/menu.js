/** Opens the header's menu in a browser without popovers, such as Safari before 17. */

const button = document.querySelector(".site-menu-button");
const menu = document.getElementById("site-menu");

if (button && menu && !menu.showPopover) {
  button.addEventListener("click", () => menu.classList.toggle("is-open"));
  addEventListener("pointerdown", (down) => {
    const path = down.composedPath();
    if (!path.includes(menu) && !path.includes(button)) menu.classList.remove("is-open");
  });
}
