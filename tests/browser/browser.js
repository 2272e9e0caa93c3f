// Serves the built games on loopback, and opens them in Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import serve from "sirv";

const PATIENCE_MS = 60_000;
export const SMALL_WORLD = "--seed 7 --size 200x200 --trace";
const PROGRAM = resolve("target/debug/tilestone");

/** A copy of the sandbox's site, with two examples in folders of their names. A test may add files to it. */
export const site = mkdtempSync(join(tmpdir(), "tilestone-web-"));
cpSync("target/web", site, { recursive: true });
for (const example of ["window", "split_screen"]) {
  cpSync(`target/web-${example}`, join(site, example), { recursive: true });
}
writeFileSync(join(site, "none.input"), "");
const server = createServer(serve(site, { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
export const port = server.address().port;
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader"],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(site, { recursive: true });
});

/** Runs the desktop's program in the site's folder, and gives the state that it prints. */
export function desktop(words) {
  return JSON.parse(execFileSync(PROGRAM, words.split(" "), { cwd: site, encoding: "utf8" }));
}

export async function until(what, isSo) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`waited in vain for ${what}`);
    await sleep(20);
  }
}

/** A browser profile with empty storage, which is closed when the test ends. */
export async function newProfile(test, options = {}) {
  const profile = await browser.newContext({ viewport: { width: 640, height: 400 }, ...options });
  test.after(() => profile.close());
  return profile;
}

export class Tab {
  static SHOWN_WIDTH = 500;

  /** Each JSON line that the game has printed. */
  states = [];
  /** Its other lines. */
  messages = [];

  static async open(profile, query, path = "") {
    const tab = new Tab();
    tab.page = await profile.newPage();
    tab.page.on("console", (line) => {
      if (line.text().startsWith("{")) tab.states.push(JSON.parse(line.text()));
      else tab.messages.push(line.text());
    });
    await tab.page.goto(`http://127.0.0.1:${port}/${path}?${new URLSearchParams(query)}`);
    return tab;
  }

  get player() {
    return this.states.at(-1)?.player;
  }

  async ticks(count) {
    const wanted = this.states.length + count;
    await until(`${count} ticks`, async () => {
      const [alert] = await this.page.getByRole("alert").allTextContents();
      if (alert) throw new Error(alert);
      return this.states.length >= wanted;
    });
  }

  async says(pattern) {
    await until(pattern, () => this.messages.some((line) => pattern.test(line)));
  }

  /** Moves a pointer that is down, with `moveTo`, until the player has dug itself in. */
  async dig(moveTo) {
    const start = this.player;
    await until("the player to dig itself in", async () => {
      await moveTo(312 + (this.states.length % 60 < 30 ? 0 : 16), 240);
      return this.player.y > start.y + 8;
    });
  }

  /** Those that the game shows, clear of the page's menu, each as 0xAABBGGRR. */
  async pixels() {
    const clip = { x: 0, y: 0, width: Tab.SHOWN_WIDTH, height: 400 };
    const { data } = PNG.sync.read(await this.page.screenshot({ clip }));
    return new Uint32Array(new Uint8Array(data).buffer);
  }

  async colours() {
    return new Set(await this.pixels());
  }

  async drop(name, bytes) {
    await this.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, [name, [...bytes]]);
  }

  /** Takes a stored file from the page's menu, and puts it in the site's folder. */
  async download(label, name) {
    await this.page.getByText("Files", { exact: true }).click();
    const arrival = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: label }).click();
    await (await arrival).saveAs(join(site, name));
  }
}
