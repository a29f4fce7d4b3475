/** Calls to the server, and its news. */

/** The server's reason for not doing what was asked, in words for the player. */
export class Refusal extends Error {}

const NOT_RUNNING = "FreeCell Lens is not running. Open it again to go on.";

export const isPhone = document.documentElement.dataset.role === "phone";

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} [message]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function call(route, message = {}, signal = undefined) {
  const request = { method: "POST", body: JSON.stringify(message), signal };
  const response = await fetch(`api/${route}`, request).catch(() => {
    throw signal?.aborted ? signal.reason : new Refusal(NOT_RUNNING);
  });
  const answer = answerIn(await response.text(), response.status);
  signal?.throwIfAborted();
  return answer;
}

/**
 * Send a file. Only XMLHttpRequest tells of an upload's progress in every browser.
 * @param {string} route
 * @param {File} file
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @param {(bytes: number) => void} onSent
 * @returns {Promise<Source>}
 */
export async function upload(route, file, query, signal, onSent) {
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open("POST", `api/${route}?${new URLSearchParams({ name: file.name, ...query })}`);
  request.upload.addEventListener("progress", (event) => onSent(event.loaded));
  signal.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.addEventListener("loadend", resolve);
    request.send(file);
  });
  signal.throwIfAborted();
  if (!request.status) throw new Refusal("It could not be sent. Is it a file that you can open?");
  return answerIn(request.responseText, request.status);
}

/**
 * @param {string} text
 * @param {number} status
 */
function answerIn(text, status) {
  const answer = text.startsWith("{") ? JSON.parse(text) : { refusal: text || `Error ${status}` };
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** @type {Promise<Choices> | undefined} */
let lists;

export function choices() {
  return (lists ??= call("choices"));
}

/** @type {Set<(news: News) => void>} */
const listeners = new Set();
/** @type {News | undefined} */
let latest;

/**
 * Have the latest news, and each later one, until the signal.
 * @param {(news: News) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onNews(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
  if (latest) listener(latest);
}

/**
 * The latest news, once there is any. Whatever is asked after it is at least as new, so that later
 * news tells of every change.
 * @param {AbortSignal} signal
 * @returns {Promise<News>}
 */
export async function latestNews(signal) {
  const news = await new Promise((resolve) => onNews(resolve, signal));
  signal.throwIfAborted();
  return news;
}

/**
 * Ask for news until it is refused, and give the cause. A hidden page asks for none: connections
 * are few.
 */
export async function followNews() {
  for (;;) {
    const hiding = new AbortController();
    const changed = new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true, signal: hiding.signal });
    });
    const asking = document.hidden
      ? changed
      : call("news", { since: latest?.version }, hiding.signal);
    try {
      const news = await Promise.race([asking, changed]);
      if (news instanceof Event) continue;
      latest = /** @type {News} */ (news);
      for (const listener of [...listeners]) listener(latest);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    } finally {
      hiding.abort();
    }
  }
}
