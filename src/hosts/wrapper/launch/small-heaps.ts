import { setFlagsFromString } from 'node:v8';

/** Changing a flag voids Node's cache of its own compiled code, so the workers start first. */
const AFTER_MS = 2000;

/**
 * V8 trades memory for throughput as a server would. We run all day and are mostly idle, so we ask for the reverse,
 * and peak at 180 MB, not 270. These two flags only steer the collector, and are read each time it runs.
 */
export function keepHeapsSmall(): void {
  setTimeout(() => {
    setFlagsFromString('--optimize-for-size');
    setFlagsFromString('--semi-space-growth-factor=1');
  }, AFTER_MS).unref();
}
