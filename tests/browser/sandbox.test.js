// The sandbox in a real browser is the desktop's game. `scripts/check-web` builds it first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { PNG } from "pngjs";

import { SMALL_WORLD, Tab, desktop, newProfile, site, until } from "./browser.js";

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

/** How many of a frame's values differ between the browser and the desktop. */
async function differencesIn(t, world) {
  writeFileSync(join(site, "walk.input"), "40 D\n20\n");
  const simulate = `simulate ${world} --window 640x400`;
  desktop(`${simulate} --input walk.input --screenshot desktop.png`);
  const profile = await newProfile(t);
  const arrival = profile.waitForEvent("page").then((page) => page.waitForEvent("download"));
  await Tab.open(profile, { file: "walk.input", args: `${simulate} --input dropped/walk.input --screenshot web.png` });

  const ours = PNG.sync.read(readFileSync(await (await arrival).path())).data;
  const theirs = PNG.sync.read(readFileSync(join(site, "desktop.png"))).data;
  assert.equal(ours.length, theirs.length);
  // The two drivers round in their own ways.
  return ours.filter((value, index) => Math.abs(value - theirs[index]) > 4).length;
}

test("a frame with no water or glow matches the desktop's", async (t) => {
  assert.equal(await differencesIn(t, "maps/playground.map"), 0);
});

test("a frame of a new world matches the desktop's, but for the edges of waves", async (t) => {
  // Those lie between pixels, and may fall to either side. The frame has 1,024,000 values.
  const count = await differencesIn(t, "--seed 7 --size 200x200");
  assert.ok(count < 500, `${count} values differ`);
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

test("a dropped shader is swapped in", async (t) => {
  const tab = await Tab.open(await newProfile(t), { args: SMALL_WORLD });
  await tab.ticks(5);
  const shader = "vec4 shade(vec4 color, vec2 world) { return vec4(0.0, color.a, 0.0, color.a); }";
  await tab.drop("shade.glsl", Buffer.from(shader));
  await until("a green world", async () => (await tab.colours()).has(0xff00ff00));
});

test("frames go on while a world is made, saved and opened", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    const log = console.log;
    let frames = 0;
    const count = () => {
      frames += 1;
      requestAnimationFrame(count);
    };
    count();
    console.log = (line) => log(JSON.stringify({ ...JSON.parse(line), frames }));
  });
  const tab = await Tab.open(profile, { args: "--seed 7 --size 8400x2400 --trace --world large.world" });
  await tab.ticks(1);
  assert.ok(tab.states[0].frames > 10, `${tab.states[0].frames} frames`);

  await tab.page.close();
  const again = await Tab.open(profile, { args: "--trace --world large.world" });
  await again.ticks(1);
  assert.ok(again.states[0].frames > 5, `${again.states[0].frames} frames`);
});

test("the download is at most 5 MB", () => {
  const archive = execFileSync("tar", ["--create", "--gzip", "target/web"], { maxBuffer: Infinity });
  assert.ok(archive.length <= 5_000_000, `${archive.length} bytes`);
});
