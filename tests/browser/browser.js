// Serves the built sandbox on loopback, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import serve from "sirv";

const PATIENCE_MS = 60_000;
const PROGRAM = resolve("target/debug/tilestone");

/** A copy of the site, to which a test may add files. */
export const site = mkdtempSync(join(tmpdir(), "tilestone-web-"));
cpSync("target/web", site, { recursive: true });
const server = createServer(serve(site, { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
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
export async function newProfile(test) {
  const profile = await browser.newContext({ viewport: { width: 640, height: 400 } });
  test.after(() => profile.close());
  return profile;
}

export class Tab {
  /** Each JSON line that the game has printed. */
  states = [];
  /** Its other lines. */
  messages = [];

  static async open(profile, query) {
    const tab = new Tab();
    tab.page = await profile.newPage();
    tab.page.on("console", (line) => {
      if (line.text().startsWith("{")) tab.states.push(JSON.parse(line.text()));
      else tab.messages.push(line.text());
    });
    await tab.page.goto(`http://127.0.0.1:${server.address().port}/?${new URLSearchParams(query)}`);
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

  /** Those that the game shows, clear of the page's menu, each as 0xAABBGGRR. */
  async colours() {
    const { data } = PNG.sync.read(await this.page.screenshot({ clip: { x: 0, y: 0, width: 500, height: 400 } }));
    return new Set(new Uint32Array(new Uint8Array(data).buffer));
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
