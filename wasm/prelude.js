// Emscripten puts this inside each module's factory. When loading fails, version 4.0.9 rejects both the
// factory's promise and this one, which no caller can reach. Unhandled, it would end a Node process, and
// the threaded build's idle workers would keep one alive.
/* global readyPromise, PThread */
if (typeof readyPromise !== "undefined") {
  readyPromise.catch(() => typeof PThread !== "undefined" && PThread.terminateAllThreads());
}
