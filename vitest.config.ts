import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These pack the checkout, which rebuilds what the others run; `npm run test:install` has them.
    exclude: ['test/install/**'],
    setupFiles: ['test/support/seed-properties.ts'],
    // A guard against hangs only: no test asserts on time.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
