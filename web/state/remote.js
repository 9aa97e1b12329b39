/** Tables that come with a link: from the address that it names, or packed into the link itself. */

import catalogue from "logreg:catalogue";

/** @param {string} name */
export const tooLarge = (name) =>
  new Error(
    `${name} is larger than the page's limit of ${catalogue.maxBytes / 2 ** 20} MB. ` +
      "The logreg command takes files of up to 2 GB.",
  );

/**
 * Read a stream to its end, unless it outgrows the page's limit.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 */
async function collect(stream) {
  const [reader, chunks] = [stream.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let size = 0; size <= catalogue.maxBytes; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw tooLarge("The table");
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
export async function download(address, signal) {
  /** @param {string} why */
  const failure = (why) => new Error(`The table at ${address.slice(0, 200)} could not be fetched: ${why}`);
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : null;
  if (!url?.protocol.startsWith("http")) throw failure("that is not a web address.");
  if (url.protocol === "http:" && location.protocol === "https:") {
    throw failure("a secure page can only read from an https address.");
  }
  const response = await fetch(url, { signal }).catch(() => {
    throw failure(
      url.origin === location.origin
        ? "the server did not answer. Check your connection."
        : "its server did not answer, or does not let other sites read it (CORS). " +
            "Put the file beside this page, or download it and open it here.",
    );
  });
  if (!response.ok) throw failure(`its server answered with error ${response.status}. Check the address.`);
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw failure("that is a web page, perhaps a sign-in page. Use the address of the file itself.");
  }
  if (Number(response.headers.get("content-length")) > catalogue.maxBytes) throw tooLarge("The table");
  return collect(response.body ?? new Blob().stream());
}

/**
 * Return a file's bytes as text that is safe in a link.
 * @param {Blob} blob
 */
export async function pack(blob) {
  const packed = await new Response(
    blob.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text from `pack` */
export async function unpack(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
      c.charCodeAt(0),
    );
    return await collect(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  } catch {
    throw new Error("The rows in this link are damaged. It may have been cut short: ask for it again.");
  }
}
