import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['**/node_modules/**'],
    setupFiles: ['test/rig/scratch-home.ts'],
    // Tests wait on conditions; the limit only ends one that hangs.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // One more than two cores, since a test of a real agent spends part of its time waiting.
    maxWorkers: 3,
    tags: [{ name: 'long', description: 'A repeat on another agent or route, or a rarer case that takes seconds.' }],
  },
});
