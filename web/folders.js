// Reads the files in a dropped folder.

import { appStatus } from "./inbox.js";

export const MAX_FILES = 1000;
const USEFUL_FILE = /\.(toml|steerlab|rhai|png|jpe?g|svg)$/i;

/** @typedef {{ name: string, file: File }} NamedFile */
/** @typedef {{ path: string, inside?: () => Promise<Thing[]>, file?: () => Promise<File> }} Thing a folder or a file */

/**
 * Every browser has entries, but Chromium cannot read them for a page that was opened from a disk. It has
 * handles too. Both must be asked for during the drop itself.
 * @param {DataTransferItem[]} items
 */
export async function filesInFolders(items) {
  const entries = items.map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (location.protocol !== "file:" || !items[0].getAsFileSystemHandle) {
    return filesAmong(entries.map(thingOfEntry));
  }
  const handles = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.()));
  return filesAmong(handles.flatMap((handle) => (handle ? [thingOfHandle(handle, "")] : [])));
}

/**
 * Each is named by its path from what was dropped.
 * @param {Thing[]} things
 */
async function filesAmong(things) {
  /** @type {NamedFile[]} */
  const files = [];
  // The list grows as folders are read.
  for (const { path, inside, file } of things) {
    if (things.length > MAX_FILES) {
      throw new Error(`the folder holds more than ${MAX_FILES} things`);
    }
    const isHidden = path.includes("/.");
    if (inside && !isHidden) {
      things.push(...(await inside()));
    } else if (file && (appStatus.isMarking || (!isHidden && USEFUL_FILE.test(path)))) {
      files.push({ name: path, file: await file() });
    }
  }
  return files;
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Thing}
 */
function thingOfEntry(entry) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    return { path, file: () => new Promise((resolve, reject) => fileEntry.file(resolve, reject)) };
  }
  const inside = async () => {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const things = [];
    // It gives them a hundred at a time.
    while (things.length <= MAX_FILES) {
      /** @type {FileSystemEntry[]} */
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (some.length === 0) {
        break;
      }
      things.push(...some.map(thingOfEntry));
    }
    return things;
  };
  return { path, inside };
}

/**
 * @param {FileSystemHandle} handle
 * @param {string} folder
 * @returns {Thing}
 */
function thingOfHandle(handle, folder) {
  const path = folder + handle.name;
  if (handle instanceof FileSystemFileHandle) {
    return { path, file: () => handle.getFile() };
  }
  const inside = async () => {
    const things = [];
    for await (const inner of /** @type {FileSystemDirectoryHandle} */ (handle).values()) {
      things.push(thingOfHandle(inner, `${path}/`));
      if (things.length > MAX_FILES) {
        break;
      }
    }
    return things;
  };
  return { path, inside };
}
