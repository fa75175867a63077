// The parts of page.html that the scripts use.

/** The page before any script has changed it, to save copies of. */
export const untouchedPage = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

export const stage = element("#glcanvas", HTMLCanvasElement);

/** In a frame of a course page, the keyboard and the wheel are that page's too. */
export const isFramed = window.parent !== window;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function element(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}
