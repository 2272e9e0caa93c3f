// `node shipped.js FOLDER` plays the tutorial's game from that folder. `scripts/check-tutorial --ship` runs it.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Tab, newProfile, site, until } from "./browser.js";

const HERO = 0xff463cdc;
const COIN = 0xff3cd2ff;

test("the shipped game shows its level, and keys move its hero", async (t) => {
  cpSync(process.argv[2], join(site, "hopper"), { recursive: true });
  const tab = await Tab.open(await newProfile(t), {}, "hopper/");
  await until("the hero and a coin", async () => {
    const colours = await tab.colours();
    return colours.has(HERO) && colours.has(COIN);
  });
  const heroColumn = async () => (await tab.pixels()).indexOf(HERO) % Tab.SHOWN_WIDTH;
  const start = await heroColumn();
  await tab.page.keyboard.down("KeyD");
  await until("the hero to walk", async () => (await heroColumn()) > start + 50);
});
