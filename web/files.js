// Files come in by the chooser, a drop or a paste, and go out as downloads.

import { element, isFramed, untouchedPage } from "./elements.js";
import { MAX_FILES, filesInFolders } from "./folders.js";
import { appStatus, inbox } from "./inbox.js";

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

/**
 * Text that is pasted on the stage is a link or a scene.
 * @param {string} text
 */
export function uploadText(text) {
  const link = /^\s*(?:https?|file):[^#\s]*#([^]+)/.exec(text);
  if (link) {
    inbox.news.push({ kind: "address", fragment: link[1] });
  } else if (text.includes("[[") || text.trimStart().startsWith("{")) {
    void upload(Promise.resolve([{ name: "pasted.toml", file: new File([text], "") }]));
  } else {
    inbox.news.push({ kind: "notice", text: "Only a scene, a lesson or a link can be pasted here." });
  }
}

/**
 * What it opens on, if the file is a saved copy of this page.
 * @param {File} file
 */
async function fragmentInSavedPage(file) {
  if (!/\.html?$/i.test(file.name)) {
    return undefined;
  }
  return /name="steerlab-opens-on" content="([^"]+)"/.exec(await file.text())?.[1];
}

/** @param {Promise<NamedFile[]>} coming */
async function upload(coming) {
  try {
    const chosen = await coming;
    const bytes = chosen.reduce((sum, { file }) => sum + file.size, 0);
    if (chosen.length > MAX_FILES || bytes > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`it is over the limit of ${MAX_FILES} files or ${MAX_MEGABYTES} MB at once`);
    }
    const fragment = chosen.length === 1 && !appStatus.isMarking && (await fragmentInSavedPage(chosen[0].file));
    if (fragment) {
      inbox.news.push({ kind: "address", fragment });
      return;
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
  // A sandbox can block it, and does not tell.
  if (isFramed && origin === "null") {
    inbox.news.push({ kind: "notice", text: `If ${name} has not arrived, this course page forbids downloads.` });
  }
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
