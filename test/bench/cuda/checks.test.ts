// The CUDA checks that need no GPU, and that each kind of them can fail.
import { describe, expect, it } from 'vitest';

import { cpuChecks, runChecks } from '../../../bench/cuda/checks.js';
import { auditOf, checkResidence } from '../../../bench/cuda/device-use.js';
import { NETWORKS } from '../../../bench/cuda/networks.js';
import { compare } from '../../../bench/cuda/parity.js';
import { everyTask } from '../../../bench/cuda/tasks.js';

it.each(cpuChecks().map(({ name, run }) => [name, run]))('%s', async (_, run) => {
  await run(); // which asserts
});

describe('an audit', () => {
  it('sees the forward pass, the backward pass and the optimiser of every step', async () => {
    const [task] = await everyTask();
    expect((await auditOf(NETWORKS[0], task, 'meta')).calls).toMatchObject({
      'aten::lstm': 2 * 5,
      'aten::_log_softmax_backward_data': 5,
      'aten::_fused_adam_': 5,
    });
  });

  it('finds arrays that are on the host', async () => {
    await expect(checkResidence(NETWORKS[0], 'cpu')).rejects.toThrow(/onHost.*aten::index_select/);
  });
});

it.each([
  ['a value that is too far off', { a: [1, 2.1] }],
  ['NaN', { a: [NaN, 2] }],
  ['another size', { a: [1, 2, 3] }],
  ['another tensor', { a: [1, 2], b: [] }],
])('a comparison fails on %s', (_, found) => {
  expect(() => compare(found, { a: [1, 2] }, 0.01)).toThrow();
});

it('reports a check that cannot run as skipped, and carries on after a failure', async () => {
  const fail = () => Promise.reject(new Error('wrong\nstack'));
  const checks = [
    { name: 'a', run: fail, skip: 'no GPU' },
    { name: 'b', run: fail },
    { name: 'c', run: () => Promise.resolve('close') },
  ];
  const lines = [];
  expect(await runChecks(checks, (line) => lines.push(line))).toBe(1);
  expect(lines).toEqual([
    'skipped a (no GPU)',
    'failed  b (wrong)',
    'passed  c (close)',
    '1 passed, 1 failed, 1 skipped',
  ]);
});
