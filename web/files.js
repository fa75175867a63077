// Files come in by the chooser, a drop or a paste, and go out as downloads.

import { element, untouchedPage } from "./elements.js";
import { MAX_FILES, filesInFolders } from "./folders.js";
import { inbox } from "./inbox.js";

/** @import { NamedFile } from "./folders.js" */

/** The largest recording, and a little more. The app has its own limit for each sort of file. */
const MAX_MEGABYTES = 300;
const MILLISECONDS_TO_FETCH_A_DOWNLOAD = 60_000;

const chooser = element("#chooser", HTMLInputElement);

/** @type {Map<number, Uint8Array>} */
const uploaded = new Map();
let filesNumbered = 0;

export function chooseFiles() {
  chooser.click();
}

export function acceptFiles() {
  chooser.addEventListener("change", () => {
    uploadList(chooser.files);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])];
    if (items.some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      void upload(filesInFolders(items));
    } else {
      uploadList(event.dataTransfer?.files);
    }
  });
}

/** @param {FileList | null | undefined} list */
export function uploadList(list) {
  if (list?.length) {
    void upload(Promise.resolve([...list].map((file) => ({ name: file.name, file }))));
  }
}

/** @param {Promise<NamedFile[]>} coming */
async function upload(coming) {
  try {
    const chosen = await coming;
    const bytes = chosen.reduce((sum, { file }) => sum + file.size, 0);
    if (chosen.length > MAX_FILES || bytes > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`it is over the limit of ${MAX_FILES} files or ${MAX_MEGABYTES} MB at once`);
    }
    const contents = await Promise.all(chosen.map(({ file }) => file.arrayBuffer()));
    const files = chosen.map(({ name }, index) => {
      filesNumbered += 1;
      uploaded.set(filesNumbered, new Uint8Array(contents[index]));
      return { name, number: filesNumbered };
    });
    inbox.news.push({ kind: "upload", files });
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    inbox.news.push({ kind: "trouble", text: `That cannot be opened: ${cause}` });
  }
}

/** @param {number} number */
export function takeFile(number) {
  const bytes = uploaded.get(number) ?? new Uint8Array();
  uploaded.delete(number);
  return bytes;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const anchor = document.createElement("a");
  // With any other type, a browser may add an extension of its own.
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), MILLISECONDS_TO_FETCH_A_DOWNLOAD);
}

/**
 * @param {string} name
 * @param {string} fragment
 */
export function downloadPage(name, fragment) {
  element("#opens-on", HTMLMetaElement, untouchedPage).content = fragment;
  element("#progress", HTMLProgressElement, untouchedPage).value = 0;
  download(name, `<!doctype html>\n${untouchedPage.outerHTML}`);
}
