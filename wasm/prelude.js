// Emscripten puts this inside each module's factory. When loading fails, version 4.0.9 rejects both the
// factory's promise and this one, which no caller can reach. Unhandled, it would end a Node process.
/* global readyPromise */
if (typeof readyPromise !== "undefined") readyPromise.catch(() => {});
