import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { root, run } from "./process.js";

/**
 * Configures a preset, unless that was done with this toolchain: Ninja follows any later change.
 * @param {string} preset
 */
function configure(preset) {
  const folder = join(root, "build", preset);
  const isCurrent =
    existsSync(join(folder, "build.ninja")) &&
    readFileSync(join(folder, "CMakeCache.txt"), "utf8").includes(`${process.env.CMAKE_PREFIX_PATH}/`);
  const isWebAssembly = preset === "wasm" || preset === "lint";
  if (!isCurrent) run([...(isWebAssembly ? ["emcmake"] : []), "cmake", "--preset", preset, "--fresh"]);
}

/**
 * @param {string} preset
 * @param {string[]} targets
 */
export function compile(preset, targets) {
  configure(preset);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  run(["cmake", "--build", join("build", preset), "--parallel", jobs, "--target", ...targets]);
}
