// The sandbox in a real browser. `scripts/check-web` builds it first.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { PNG } from "pngjs";

import { Tab, desktop, newProfile, site, until } from "./browser.js";

const SMALL_WORLD = "--seed 7 --size 200x200 --trace";

test("keys move the player", async (t) => {
  const tab = await Tab.open(await newProfile(t), { args: SMALL_WORLD });
  await tab.ticks(5);
  const start = tab.player;
  await tab.page.keyboard.down("KeyD");
  await until("the player to walk", () => tab.player.x > start.x + 10);
  await tab.page.keyboard.down("KeyW");
  await until("the player to fly", () => tab.player.y < start.y - 20);
});

test("the pinned recording gives the desktop's hash", async (t) => {
  copyFileSync("tests/fixtures/pinned.rec", join(site, "pinned.rec"));
  const query = { file: "pinned.rec", args: "replay dropped/pinned.rec --check" };
  const tab = await Tab.open(await newProfile(t), query);
  await until("the hash", () => tab.states.length > 0);
  assert.deepEqual(tab.states, [desktop("replay pinned.rec --check")]);
});

test("a frame matches the desktop's", async (t) => {
  writeFileSync(join(site, "walk.input"), "40 D\n20\n");
  const simulate = "simulate --seed 7 --size 200x200 --window 640x400";
  desktop(`${simulate} --input walk.input --screenshot desktop.png`);
  const profile = await newProfile(t);
  const arrival = profile.waitForEvent("page").then((page) => page.waitForEvent("download"));
  await Tab.open(profile, { file: "walk.input", args: `${simulate} --input dropped/walk.input --screenshot web.png` });

  const ours = PNG.sync.read(readFileSync(await (await arrival).path())).data;
  const theirs = PNG.sync.read(readFileSync(join(site, "desktop.png"))).data;
  assert.equal(ours.length, theirs.length);
  // The two drivers round in their own ways.
  const wrong = ours.filter((value, index) => Math.abs(value - theirs[index]) > 4);
  assert.equal(wrong.length, 0);
});

test("a dug block survives a reload, and the desktop opens the same world", async (t) => {
  const tab = await Tab.open(await newProfile(t), { args: `${SMALL_WORLD} --world dug.world` });
  await tab.ticks(30);
  const start = tab.player;
  await tab.page.mouse.down();
  await until("the player to dig itself in", async () => {
    await tab.page.mouse.move(312 + (tab.states.length % 60 < 30 ? 0 : 16), 240);
    return tab.player.y > start.y + 8;
  });
  await tab.page.mouse.up();
  await tab.ticks(30);
  const inHole = tab.player;
  const firstCount = tab.states.length;

  await tab.page.reload();
  await tab.ticks(30);
  assert.deepEqual(tab.player, inHole);
  assert.ok(tab.states.at(-1).tick > firstCount);

  await tab.download("Download dug.world", "dug.world");
  writeFileSync(join(site, "none.input"), "");
  const opened = desktop("simulate --world dug.world --input none.input");
  assert.ok(opened.tick >= firstCount);
  assert.deepEqual(opened, tab.states.find((state) => state.tick === opened.tick));
});

test("a second tab cannot save, and says so", async (t) => {
  const profile = await newProfile(t);
  const query = { args: `${SMALL_WORLD} --world shared.world` };
  await (await Tab.open(profile, query)).ticks(5);
  const second = await Tab.open(profile, query);
  assert.match(await second.page.getByRole("alert").textContent(), /open in another tab/);
});

test("a dropped picture and a dropped map are swapped in", async (t) => {
  const tab = await Tab.open(await newProfile(t), { args: SMALL_WORLD });
  await tab.ticks(5);
  const green = new PNG({ width: 16, height: 16 });
  green.data.fill(Buffer.from([0, 255, 0, 255]));
  await tab.drop("stone.png", PNG.sync.write(green));
  await until("green stone", async () => (await tab.colours()).has(0xff00ff00));

  const room = ".........\n.........\n....@....\n#########\n";
  writeFileSync(join(site, "room.map"), room);
  writeFileSync(join(site, "rest.input"), "60\n");
  const { player } = desktop("simulate room.map --input rest.input");
  await tab.drop("room.map", Buffer.from(room));
  await until("the room", () => isDeepStrictEqual(tab.player, player));
});

test("a recording is never written over a world", async (t) => {
  const profile = await newProfile(t);
  const first = await Tab.open(profile, { args: `${SMALL_WORLD} --world kept.world` });
  await first.ticks(5);
  await first.page.close();
  const second = await Tab.open(profile, { args: `${SMALL_WORLD} --record kept.world` });
  await until("the refusal", () => second.messages.some((line) => line.startsWith("error: kept.world")));
});

test("the picture comes back after a lost context", async (t) => {
  const tab = await Tab.open(await newProfile(t), { args: SMALL_WORLD });
  await tab.ticks(30);
  const control = await tab.page.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  await control.evaluate((extension) => extension.loseContext());
  await tab.ticks(10);
  await control.evaluate((extension) => extension.restoreContext());
  await tab.ticks(30);
  const colours = await tab.colours();
  assert.ok(colours.size > 100, `${colours.size} colours`);
});

test("a browser without WebGL 2 is told so", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  const tab = await Tab.open(profile, {});
  assert.match(await tab.page.getByRole("alert").textContent(), /no WebGL 2/);
});
