"use strict";
// Unpacks the viewer and starts it. All else is done in Go.
// It comes before the data in the page, so that it is there to speak of a file that was cut short.
addEventListener("DOMContentLoaded", async () => {
  /** @param {string} text */
  const fail = (text) => {
    document.body.className = "failed";
    document.getElementById("message").textContent = text;
  };
  /** Reads what asText in page.go wrote. @param {string} id @returns {Uint8Array} */
  const bytesOf = (id) => {
    const element = document.getElementById(id), text = element.textContent, bytes = new Uint8Array(parseInt(text));
    /** @param {number} i */
    const digit = (i) => text.charCodeAt(i) - (text.charCodeAt(i) > 60 ? 36 : 35);
    for (let from = text.indexOf(" ") + 1, to = 0, bits = 0, count = 0; from < text.length; from += 2) {
      bits |= (91 * digit(from) + digit(from + 1)) << count;
      for (count += 13; count >= 8; count -= 8, bits >>= 8) bytes[to++] = bits;
    }
    element.remove();
    return bytes;
  };
  if (!window.WebAssembly || !window.DecompressionStream) {
    return fail("This page needs WebAssembly and a browser from 2023 or later.");
  }
  try {
    window.stagerunBundle = bytesOf("bundle").buffer;
    const go = new Go(), unpacked = new Blob([bytesOf("viewer")]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), go.importObject);
    await go.run(instance);
    fail("The page has stopped, perhaps for lack of memory. Load it again to go on.");
  } catch (error) {
    fail(`The page cannot start. Its file may be damaged.\n${error}`);
  }
});
