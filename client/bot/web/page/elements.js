// Small things that are done to the document.

/** @param {string} selector @param {ParentNode} within */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * A screen reader would repeat text that is set again.
 * @param {HTMLElement} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {string} name @param {string | number | undefined} value */
export function setAttribute(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/**
 * They lie as a die's five.
 * @param {Element} tile @param {number} black @param {number} grey
 */
function drawMarks(tile, black, grey) {
  const places = [[8, 8], [24, 8], [16, 16], [8, 24], [24, 24]];
  places.slice(0, black + grey).forEach(([cx, cy], i) => {
    const mark = tile.appendChild(document.createElementNS(tile.namespaceURI, "circle"));
    const attributes = { cx, cy, r: 4.3, class: i < black ? "black" : "grey" };
    for (const [name, value] of Object.entries(attributes)) setAttribute(mark, name, value);
  });
}

/**
 * board.css colours it by these attributes, and board.html has its figure, if there is one.
 * @param {HTMLElement} element @param {Picture} picture
 * @returns {boolean} whether it showed something else before
 */
export function drawPicture(element, { look, value, side, grey, colour, ink }) {
  const figure = [look, value, side, grey].filter((part) => part !== undefined).join("-");
  if (element.dataset.figure === figure) return false;
  element.dataset.figure = figure;
  setAttribute(element, "data-look", look);
  setAttribute(element, "data-value", value);
  setAttribute(element, "data-side", side);

  const tile = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  tile.setAttribute("class", "tile");
  tile.setAttribute("viewBox", "0 0 32 32");
  tile.setAttribute("aria-hidden", "true");
  if (colour) Object.assign(tile.style, { background: colour, color: ink });
  if (look === "marks") drawMarks(tile, value || 0, grey || 0);
  const id = look === "peg" ? `number-${value}` : figure;
  if (document.getElementById(id)) {
    const use = tile.appendChild(document.createElementNS(tile.namespaceURI, "use"));
    use.setAttribute("href", `#${id}`);
  }
  element.replaceChildren(tile);
  return true;
}
