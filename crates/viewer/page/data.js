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

/** @param {string} packed Gzipped JSON in base 64. */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
