import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    fileParallelism: false,
    // A guard against hangs only. These may compile both addons.
    testTimeout: 1_200_000,
    hookTimeout: 1_200_000,
  },
});
