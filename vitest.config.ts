import { defineConfig } from 'vitest/config';

// From scripts/sanitize.ts. A sanitiser must be in a process from its start.
const preload = process.env.OUTSCOPE_TEST_PRELOAD;

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These pack the checkout, which rebuilds what the others run; `npm run test:install` has them.
    exclude: ['test/install/**'],
    env: preload ? { LD_PRELOAD: preload } : {},
    setupFiles: ['test/support/seed-properties.ts'],
    // A guard against hangs only: no test asserts on time.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
