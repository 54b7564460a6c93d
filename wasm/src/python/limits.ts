import { Failure } from "./failure.js";

export const LIMITS = {
  source: 500_000,
  nesting: 100,
  steps: 5_000_000,
  calls: 200,
  /** Expressions, blocks and containers open at once. It keeps the JavaScript stack safe. */
  levels: 1000,
  items: 1_000_000,
  characters: 4_000_000,
  bits: 16_384,
  milliseconds: 1500,
} as const;

export function pastLimit(what: keyof typeof LIMITS, limit: number = LIMITS[what]): Failure {
  return new Failure("limit", "", `python/limit-${what}`, { limit });
}

export function within(what: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[what]) throw pastLimit(what);
}

const STEPS_BETWEEN_CLOCK_READS = 2048;
const CHARACTERS_A_STEP = 32;
const TENSOR_BYTES_A_STEP = 16;
/** Up to this much work the clock has no say, so an ordinary snippet runs on any machine, however busy. */
const LIGHT_WORK = 200_000;

/** Counts the work of the running snippet. Allocation counts as work, which bounds memory too. */
class Meter {
  levels = 0;
  private steps = 0;
  private nextCheck = 0;
  /** The work that `steps` leaves out: earlier attempts, and the engine's. */
  private otherWork = 0;
  private deadline = Infinity;
  private timeLimit = Infinity;
  private lastRead = 0;
  private longestWait = 0;

  startClock(timeLimit: number): void {
    this.startCount();
    this.otherWork = this.longestWait = 0;
    this.lastRead = performance.now();
    this.deadline = this.lastRead + timeLimit;
    this.timeLimit = timeLimit;
  }

  startCount(): void {
    this.otherWork += this.steps;
    this.levels = this.steps = this.nextCheck = 0;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps >= this.nextCheck) this.check();
  }

  /** The engine reads or makes a tensor of this size. */
  touch(bytes: number): void {
    this.otherWork += bytes / TENSOR_BYTES_A_STEP;
  }

  check(): void {
    within("steps", this.steps);
    this.nextCheck = this.steps + STEPS_BETWEEN_CLOCK_READS;
    const now = performance.now();
    // One long wait is a large call or a paused process, and no sign of an endless loop.
    this.longestWait = Math.max(this.longestWait, now - this.lastRead);
    this.lastRead = now;
    if (now - this.longestWait > this.deadline && this.steps + this.otherWork > LIGHT_WORK)
      throw pastLimit("milliseconds", this.timeLimit);
  }

  /** Call before making a container of this many items. */
  items(count: number): void {
    within("items", count);
    this.spend(1 + count / 2);
  }

  /** Call before making or scanning a string of this length. */
  characters(length: number): void {
    within("characters", length);
    this.spend(length / CHARACTERS_A_STEP);
  }

  /** Call before looking for one string in another. At worst that takes the product of their lengths. */
  search(text: string, sought: string): string {
    this.spend((text.length / CHARACTERS_A_STEP) * (1 + sought.length / 8));
    return sought;
  }

  /** Whoever catches a failure restores `levels`. */
  enter(): void {
    if (++this.levels > LIMITS.levels) throw pastLimit("levels");
    this.spend(1);
  }

  nested<T>(work: () => T): T {
    this.enter();
    const result = work();
    this.levels--;
    return result;
  }
}

/** Snippets run synchronously, so one meter serves them all. */
export const meter = new Meter();
