import { render } from "preact";
import { loadExtras } from "./lazy.js";
import { followAddress } from "./state/address.js";
import { followCase } from "./state/analysis.js";
import { ask, supported } from "./state/engine.js";
import { language, speak } from "./text/language.js";
import { App } from "./ui/app.js";
import { followGestures } from "./ui/gestures.js";

const SIGNS_OF_A_USER = ["pointermove", "pointerdown", "keydown", "dragenter"];

/** Fetches ahead what the next step will wait for. A failure is reported then. */
function prepare() {
  for (const type of SIGNS_OF_A_USER) removeEventListener(type, prepare);
  if (supported) void Promise.allSettled([loadExtras(), ask((engine) => engine.prepare(language.value))]);
}

for (const type of SIGNS_OF_A_USER) addEventListener(type, prepare);
if (location.hash) prepare();

void speak(language.value).then(async () => {
  await followAddress();
  followCase();
  followGestures();
  render(<App />, document.getElementById("app") ?? document.body);
});
