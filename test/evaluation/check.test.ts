import { expect, it } from 'vitest';

import { compare, evaluate, gate, htmlReport, mistakesCsv } from '../../lib/index.js';
import { refusal } from '../data/scratch.js';
import { row, scripted } from './fixtures.js';

const { detector, dataset } = scripted(['a'], [row('a', 'a'), row('a', null)]);
const evaluation = await evaluate(detector, dataset);
const printed = JSON.parse(JSON.stringify({ ...evaluation, outcomes: undefined }));

const CALLS = {
  compare: async (value) => compare(evaluation, value),
  gate: async (value) => gate(value, { min: { accuracy: 0.5 } }),
  htmlReport,
  mistakesCsv,
};

it.each(Object.keys(CALLS))('%s refuses what is no evaluation', async (name) => {
  for (const value of [undefined, 'result.json', Promise.resolve(evaluation)]) {
    expect(await refusal(CALLS[name](value), 'INVALID_ARGUMENT')).toContain(`${name} needs an`);
  }
});

it('takes what --json printed wherever no outcomes are needed', async () => {
  expect((await CALLS.gate(printed)).passed).toBe(true);
  expect(await mistakesCsv(printed)).toBe(await mistakesCsv(evaluation));
  for (const call of [CALLS.compare, htmlReport]) {
    expect(await refusal(call(printed), 'INVALID_ARGUMENT')).toContain('with its outcomes');
  }
});

it('evaluate refuses what is no detector', async () => {
  for (const value of [undefined, 'bot.outscope', Promise.resolve(detector)]) {
    const evaluating = evaluate(value as never, dataset);
    expect(await refusal(evaluating, 'INVALID_ARGUMENT')).toContain('needs a detector');
  }
});
