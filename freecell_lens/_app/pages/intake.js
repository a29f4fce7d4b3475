/** Takes what the player drops, pastes or chooses, and sends it to the server. */

import { address, attempt, isInField, toast } from "./controls.js";
import { call, choices, isPhone, Refusal, upload } from "./server.js";

/**
 * A source on its way to the server. Once there, it is a `picture`, a `text` or one of the tasks.
 * @typedef {object} Transfer
 * @property {string} title
 * @property {number} share
 * @property {AbortController} stop
 * @property {string} [message] Why it was refused.
 * @property {string} [href] Where it can be analysed.
 */

const PICTURE_NAME = /\.(png|jpe?g|jfif|webp|bmp|gif|tiff?|avif|hei[cf])$/i;

/** @type {Transfer[]} */
export const transfers = [];
/** Has a "change" event whenever a transfer does. */
export const intake = new EventTarget();
/** The tasks to open as soon as they are done. @type {Set<number>} */
export const awaited = new Set();

const changed = () => intake.dispatchEvent(new Event("change"));

/**
 * Go to what the server made of a source.
 * @param {Source} source
 * @param {Record<string, string>} [params]
 */
export function openSource(source, params = {}) {
  if (source.task) awaited.add(source.task);
  location.hash = source.task ? "#/" : boardAddress(source, params);
}

/**
 * @param {Source} source
 * @param {Record<string, string>} [params]
 */
function boardAddress({ picture, text = "" }, params = {}) {
  return address("board", { ...(picture ? { picture } : { text }), ...params });
}

/** @param {File[]} files */
export function takeFiles(files) {
  return sendEach(files.map((file) => [file.name, [file], sendFile]));
}

/** @param {File[]} files Those that an input gave for a folder. */
export function takeFolder(files) {
  const own = files.filter((file) => file.webkitRelativePath.split("/").length === 2);
  return sendEach([[files[0]?.webkitRelativePath.split("/")[0] ?? "The folder", own, sendFolder]]);
}

/** @typedef {(transfer: Transfer, files: File[]) => Promise<Source>} Sender */

/**
 * Send sources in turn. One that is refused does not stop the rest, and one alone is opened.
 * @param {[string, File[], Sender][]} sources
 */
async function sendEach(sources) {
  if (!sources.length) return;
  const batch = sources.map(([title]) => ({ title, share: 0, stop: new AbortController() }));
  transfers.unshift(...batch);
  location.hash = "#/";
  changed();
  for (const [at, [, files, send]] of sources.entries()) {
    /** @type {Transfer} */
    const transfer = batch[at];
    const sent = async () => {
      const source = await send(transfer, files);
      if (!source.task) transfer.href = boardAddress(source);
      if (sources.length === 1 && /^(#\/)?$/.test(location.hash)) openSource(source);
    };
    await attempt(sent, (message) => (transfer.message = message));
    if (!transfer.href && !transfer.message) transfers.splice(transfers.indexOf(transfer), 1);
    changed();
  }
}

/**
 * @param {Transfer} transfer
 * @param {string} route
 * @param {File[]} files
 * @param {Record<string, string>} query
 */
async function sendAll(transfer, route, files, query) {
  const total = files.reduce((bytes, file) => bytes + file.size, 0);
  const limits = await choices();
  if (total > limits.upload_bytes) throw new Refusal(limits.too_large);
  /** @type {Source} */
  let answer = {};
  let before = 0;
  for (const file of files) {
    const own = { ...query, modified: `${file.lastModified / 1000}` };
    answer = await upload(route, file, own, transfer.stop.signal, (bytes) => {
      transfer.share = (before + bytes) / (total || 1);
      changed();
    });
    before += file.size;
  }
  return answer;
}

/** @type {Sender} */
function sendFile(transfer, files) {
  return sendAll(transfer, "upload", files, {});
}

/** @type {Sender} */
async function sendFolder(transfer, files) {
  const pictures = files.filter(({ name }) => PICTURE_NAME.test(name) && !name.startsWith("."));
  if (!pictures.length) throw new Refusal("This folder holds no pictures.");
  const { folder } = await call("folder");
  try {
    await sendAll(transfer, "folder/file", pictures, { folder });
  } catch (error) {
    await call("folder/drop", { folder });
    throw error;
  }
  return call("folder/review", { folder, title: transfer.title });
}

/** @param {FileSystemDirectoryEntry} folder */
async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {File[]} */
  const files = [];
  for (;;) {
    // A reader gives a hundred entries at a time.
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (!entries.length) return files;
    for (const entry of entries.filter(({ isFile }) => isFile)) {
      const own = /** @type {FileSystemFileEntry} */ (entry);
      files.push(
        ...(await new Promise((resolve) =>
          own.file(
            (file) => resolve([file]),
            () => resolve([]),
          ),
        )),
      );
    }
  }
}

/** @param {DataTransfer} data */
async function takeData(data) {
  const items = [...data.items].filter(({ kind }) => kind === "file");
  // The browser empties `data` once the event is over.
  const given = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const text = data.getData("text/plain");
  if (!given.length && text.trim() && !isPhone) return openSource(await call("text", { text }));
  /** @type {[string, File[], Sender][]} */
  const sources = [];
  for (const { entry, file } of given) {
    if (entry?.isDirectory && !isPhone) {
      sources.push([
        entry.name,
        await filesIn(/** @type {FileSystemDirectoryEntry} */ (entry)),
        sendFolder,
      ]);
    } else if (file) sources.push([file.name, [file], sendFile]);
  }
  return sendEach(sources);
}

export function takeDropsAndPastes() {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function take(event, data) {
    document.body.classList.remove("dragged-over");
    if (!data || (isInField(event) && !data.files.length)) return;
    event.preventDefault();
    attempt(() => takeData(data), toast);
  }
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragged-over");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dragged-over"));
}
