import { byId, element } from "#page/dom.js";

/**
 * Unpacks the data in the page and hands it to `show`. If either fails, the page says why.
 * @template Data
 * @param {(data: Data) => unknown} show
 */
export async function start(show) {
  document.documentElement.classList.add("started");
  try {
    await show(await unpack(byId("data").textContent ?? ""));
  } catch (error) {
    const [headline, cause] = [element("h2", "", "This game cannot be shown"), element("p", "", String(error))];
    document.body.replaceChildren(element("div", "notice card", headline, cause));
    throw error;
  }
}

/**
 * Asks the server that the page came from, and throws the reason if it refuses.
 * @param {string} target
 * @param {string} question
 */
export async function ask(target, question) {
  const response = await fetch(`${target}&${question}`).catch(() => undefined);
  if (!response?.ok) throw new Error("the server cannot be reached");
  const answer = await unpack(await response.text());
  if ("Err" in answer) throw new Error(answer.Err);
  return answer.Ok;
}

/**
 * Opens a page of the server through the address that this one came by, which may be a tunnel or another name for it.
 * @param {string} link
 */
export function follow(link) {
  const { pathname, search } = new URL(link);
  location.assign(pathname + search);
}

/** @param {string} packed Gzipped JSON in base 64. */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
