import { call } from "./channel.js";
import { type Json, toParams, toScreen, toScreenshot } from "./convert.js";
import type { AnimateOptions, ReplayOptions } from "./generated/options.js";
import { toAnimation } from "./generated/results.js";
import type { Animation } from "./generated/values.js";
import type { Replay } from "./values.js";

/** Returns the screen of an asciicast v2 or v3 file at a time, at a marker, or else at its end. */
export async function replay(path: string, options: ReplayOptions = {}): Promise<Replay> {
  const { signal, screenshot, ...rest } = options;
  const params = { path, screenshot: screenshot && toParams(screenshot), ...toParams(rest) };
  const result = await call<Json>("replay", params, { signal });
  return {
    screen: toScreen(result.screen),
    duration: result.duration_ms,
    markers: result.markers.map((marker: Json) => ({ label: marker.label, at: marker.at_ms })),
    cutShort: result.cut_short,
    screenshot: result.screenshot && toScreenshot(result.screenshot),
  };
}

/** Draws an asciicast v2 or v3 file as an animation. `output` ends in .gif or .svg. */
export async function animate(
  path: string,
  output: string,
  { signal, ...options }: AnimateOptions = {},
): Promise<Animation> {
  return toAnimation(await call<Json>("animate", { path, output, ...toParams(options) }, { signal }));
}
