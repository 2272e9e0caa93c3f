// The page's title, icon and cursor, and the clipboard.

/**
 * @param {Uint8Array} pixels red, green, blue and alpha, row by row
 * @param {number} width
 * @returns {string} a `data:` address
 */
export function pictureAddress(pixels, width) {
  const picture = new ImageData(new Uint8ClampedArray(pixels), width);
  const sheet = Object.assign(document.createElement("canvas"), { width, height: picture.height });
  sheet.getContext("2d")?.putImageData(picture, 0, 0);
  return sheet.toDataURL();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @param {string} href */
export function setIcon(href) {
  document.querySelector("link[rel=icon]")?.remove();
  document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href }));
}

/** @param {string} style */
export function setCursor(style) {
  document.querySelector("canvas")?.style.setProperty("cursor", style);
}

/** @param {string} text */
export function copy(text) {
  // Only a secure page has a clipboard, and a frame may be forbidden it.
  navigator.clipboard?.writeText(text).catch((error) => console.warn(`warning: cannot copy: ${error}`));
}
