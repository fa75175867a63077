// Putting text on the clipboard, wherever the page is.

import { addressWithoutFragment } from "./address.js";
import { element } from "./elements.js";
import { inbox } from "./inbox.js";

export const byHand = element("#by-hand", HTMLDialogElement);

/**
 * @param {string} fragment
 * @param {string} remark on what it leaves out
 */
export async function copyAddress(fragment, remark) {
  const isCopied = await copyText(`${addressWithoutFragment()}#${fragment}`);
  if (isCopied) {
    const isOnTheWeb = location.protocol.startsWith("http");
    const forOthers = " It works only on this computer: for others, save it as a web page.";
    inbox.news.push({ kind: "notice", text: `Copied a link.${remark && ` ${remark}`}${isOnTheWeb ? "" : forOthers}` });
  }
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} if not, the user has been shown the text to copy
 */
export async function copyText(text) {
  if (copyByCommand(text)) {
    return true;
  }
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = element("textarea", HTMLTextAreaElement, byHand);
    element("button", HTMLElement, byHand).onclick = () => byHand.close();
    field.value = text;
    byHand.showModal();
    field.select();
    return false;
  }
}

/**
 * The old way goes first, since it alone works over plain HTTP and in a frame that was given no leave.
 * @param {string} text
 */
function copyByCommand(text) {
  let isCopied = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = event.clipboardData !== null;
  };
  document.addEventListener("copy", fill);
  const wasAllowed = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return wasAllowed && isCopied;
}
