// What is at the page's own address: a Qek server, or plain files.

const NOT_FOUND = 404;
export const FORBIDDEN = 403;

/**
 * Gives nothing if there is no answer.
 * @param {string} path
 * @param {HeadersInit} [headers]
 */
export function ask(path, headers) {
  return fetch(path, { headers, cache: "no-store" }).catch(() => undefined);
}

/** @type {(answer: Response, type: string) => boolean} */
export const hasType = (answer, type) => (answer.headers.get("content-type") ?? "").includes(type);

/**
 * A Qek server answers /healthz with "ok", and the site's own file of that name says "static". A host
 * that lacks the file says so, or answers with a page. A refusal or an error proves nothing.
 */
export async function isStaticHosting() {
  const answer = await ask("healthz");
  if (!answer?.ok) return answer?.status === NOT_FOUND;
  return hasType(answer, "html") || (await answer.text().catch(() => "")).startsWith("static");
}

/**
 * A Qek server refuses in plain sentences. A proxy's or a file host's page is not for the player.
 * @param {Response} answer
 */
export async function reasonOf(answer) {
  const text = hasType(answer, "text/plain") ? await answer.text().catch(() => "") : "";
  return text.trim() || `The server answered with error ${answer.status}.`;
}
