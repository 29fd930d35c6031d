import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

import { afterEach, expect, it, vi } from 'vitest';

import { defaultThreads } from '../lib/threads.js';

vi.mock('node:os', () => ({ availableParallelism: () => 64 }));
afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

const version1 = (quota: number) => ({
  '/proc/self/cgroup': '3:cpu,cpuacct:/docker/a1\n',
  '/proc/self/mountinfo':
    '30 25 0:26 /docker/a1 /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct\n',
  '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': `${quota}\n`,
  '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
});
const version2 = (quota: number | 'max') => ({
  '/proc/self/mountinfo': '30 25 0:26 / /sys/fs/cgroup ro - cgroup2 cgroup rw\n',
  '/sys/fs/cgroup/cpu.max': `${quota} 100000\n`,
});

it.runIf(process.platform === 'linux').each([
  ['three processors', version2(300_000), 3],
  ['a quarter of one', version2(25_000), 1],
  ['no limit', version2('max'), 8],
  ['two, under cgroups v1', version1(200_000), 2],
  ['no limit, under cgroups v1', version1(-1), 8],
])('has threads to suit a container with %s', (_, files, threads) => {
  const read = fs.readFileSync;
  vi.spyOn(fs, 'readFileSync').mockImplementation(
    (path, options) => files[path] ?? read(path, options),
  );
  syncBuiltinESMExports();
  expect(defaultThreads()).toBe(threads);
});
