// Downloads the game behind a loading bar, and starts it.

const panel = /** @type {HTMLElement} */ (document.getElementById("loading"));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));

/**
 * @param {string} address
 * @returns {Promise<Response>} one that moves the bar as it is read
 */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address} cannot be fetched (${response.status})`);
  // Behind compression the length is too short, so the bar fills early.
  bar.max = Number(response.headers.get("Content-Length")) || 1;
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

try {
  const glue = new URL("game.js", import.meta.url).href;
  const [{ default: start }, program] = await Promise.all([import(glue), download("game_bg.wasm")]);
  await start({ module_or_path: program });
  panel.remove();
} catch (error) {
  const message = Object.assign(document.createElement("p"), { role: "alert" });
  message.textContent = `The game could not start. ${error}`;
  bar.replaceWith(message);
}
