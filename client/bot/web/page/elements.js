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
 * board.css colours it by these attributes, and board.html has its figure, if there is one.
 * @param {HTMLElement} element @param {Picture} picture
 * @returns {boolean} whether it showed something else before
 */
export function drawPicture(element, { look, value, side }) {
  const figure = [look, value, side].filter((part) => part !== undefined).join("-");
  if (element.dataset.figure === figure) return false;
  element.dataset.figure = figure;
  setAttribute(element, "data-look", look);
  setAttribute(element, "data-value", value);
  setAttribute(element, "data-side", side);

  const tile = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  tile.setAttribute("class", "tile");
  tile.setAttribute("viewBox", "0 0 32 32");
  tile.setAttribute("aria-hidden", "true");
  if (document.getElementById(figure)) {
    const use = tile.appendChild(document.createElementNS(tile.namespaceURI, "use"));
    use.setAttribute("href", `#${figure}`);
  }
  element.replaceChildren(tile);
  return true;
}
