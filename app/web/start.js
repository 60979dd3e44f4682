"use strict";
// Unpacks the viewer and starts it. All else is done in Go.
(async () => {
  /** @param {string} text */
  const fail = (text) => {
    document.body.className = "failed";
    document.getElementById("message").textContent = text;
  };
  /** @param {string} id @returns {Uint8Array} */
  const bytesOf = (id) => {
    const element = document.getElementById(id), text = atob(element.textContent), bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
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
})();
