/**
 * What is too small, cut off or overlapping on the screen, as a list of sentences.
 * Any driver can run it: `return (THIS)(within)`.
 *
 * It looks at every visible text and control inside `within`. That is an open modal dialog if there
 * is one, or else the whole page. What is inert, or scrolled out of its box, does not count.
 */
(within) => {
  const [TEXT, BUTTON, RACK_TILE] = [11, 32, 32];
  const CONTROLS = "button, a[href], summary, select, input:not([type=hidden]), textarea";
  const root = document.querySelector(within ?? ":modal") ?? (within ? null : document.body);
  if (!root) return [`nothing is ${within}`];
  const faults = [];
  const styleOf = (element, pseudo) => getComputedStyle(element, pseudo);
  const lineOf = (element) => (element ? [element, ...lineOf(element.parentElement)] : []);
  const nameOf = (element) =>
    `${element.dataset.control ?? (element.getAttribute("class") || element.localName)}` +
    ` "${element.textContent.trim().slice(0, 24)}"`;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const depthOf = (box) => Math.min(box.right - box.left, box.bottom - box.top);

  /** The part of a box that the elements around it leave in sight, if any. */
  function inSight(box, element) {
    if (element.closest("[inert], .visually-hidden, .air")) return null;
    if (element.closest("details:not([open]) > :not(summary)")) return null;
    if (styleOf(element).visibility !== "visible") return null;
    let seen = box;
    for (const outer of lineOf(element)) {
      const { opacity, overflowX, overflowY, position } = styleOf(outer);
      if (opacity === "0") return null;
      if (outer.matches("html, body, .table")) break;
      if (overflowX !== "visible" || overflowY !== "visible")
        seen = shared(seen, outer.getBoundingClientRect());
      if (position === "fixed") break;
    }
    return depthOf(seen) > 1 ? seen : null;
  }

  // A notice or a panel is raised over the table on purpose.
  const covers = [...root.querySelectorAll("*")].filter((element) => {
    const { zIndex, position } = styleOf(element);
    return Number(zIndex) >= 5 && !element.matches(".air") && position !== "sticky";
  });
  const layerOf = (element) => covers.findLast((cover) => cover.contains(element));

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim()) continue;
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    const size = Number.parseFloat(styleOf(element).fontSize);
    // A line's box is taller than its letters.
    const boxes = [...range.getClientRects()].flatMap(({ left, right, top, bottom }) => {
      const middle = (top + bottom) / 2;
      const letters = { left, right, top: middle - size * 0.35, bottom: middle + size * 0.35 };
      return inSight(letters, element) ?? [];
    });
    if (boxes.length && size < TEXT - 0.01) faults.push(`${nameOf(element)} is ${size} px text`);
    texts.push(...boxes.map((box) => ({ element, box })));
  }
  for (const element of root.querySelectorAll("*")) {
    for (const pseudo of ["::before", "::after"]) {
      const { content, fontSize, display } = styleOf(element, pseudo);
      const isText = /^("[^"]|attr)/.test(content) && display !== "none";
      const isSmall = isText && Number.parseFloat(fontSize) < TEXT - 0.01;
      if (isSmall && inSight(element.getBoundingClientRect(), element))
        faults.push(`${nameOf(element)} has ${content} in ${fontSize} text`);
    }
  }

  const controls = [];
  for (const element of root.querySelectorAll(CONTROLS)) {
    const box = inSight(element.getBoundingClientRect(), element);
    if (element.matches("[data-slot]:disabled")) continue;
    // A link in a sentence is as tall as its line. A lit place takes any tap that is nearest to it.
    if (!box || styleOf(element).display === "inline" || element.matches("[data-for]")) continue;
    const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
    if (Math.min(width, height) < BUTTON - 0.05)
      faults.push(`${nameOf(element)} is a ${width.toFixed(1)}x${height.toFixed(1)} px button`);
    controls.push({ element, box });
  }
  for (const tile of root.querySelectorAll(".piece .tile")) {
    const { width } = tile.getBoundingClientRect();
    if (width < RACK_TILE - 0.05) faults.push(`a rack tile is ${width.toFixed(1)} px wide`);
  }

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const parts of [texts, controls]) {
    parts.forEach(({ element, box }, index) => {
      if (Math.max(-box.left, -box.top, box.right - innerWidth, box.bottom - innerHeight) > 1)
        faults.push(`${nameOf(element)} leaves the screen`);
      for (const other of parts.slice(index + 1)) {
        // Text that ends in an ellipsis has two boxes.
        const isOther = element !== other.element && layerOf(element) === layerOf(other.element);
        if (isOther && depthOf(shared(box, other.box)) > 1)
          faults.push(`${nameOf(element)} overlaps ${nameOf(other.element)}`);
      }
    });
  }
  for (const { element, box } of texts) {
    const button = element.closest("button")?.getBoundingClientRect();
    if (!button) continue;
    const spill = [button.left - box.left, box.right - button.right, box.bottom - button.bottom];
    if (Math.max(...spill, button.top - box.top) > 1)
      faults.push(`${nameOf(element)} spills out of its button`);
  }
  return [...new Set(faults)];
};
