import { beforeAll, expect, it } from 'vitest';

import { rowsOf, SHOP } from '../decisions/shop.js';
import { Workspace } from './harness.js';

const space = new Workspace();
const csv = (rows) =>
  ['text,intent', ...rows.map((row) => `"${row.text}",${row.intent}`)].join('\n');

beforeAll(async () => {
  const fresh = ['kettle', 'lamp', 'bicycle', 'blanket', 'camera'].flatMap((thing) => [
    { text: `no sign of the ${thing} yet`, intent: 'track_order' },
    { text: `forget about sending the ${thing}`, intent: 'cancel_order' },
    { text: `compensate me for the ${thing}`, intent: 'refund' },
    { text: `the ${thing} seems to be lost`, intent: 'track_order' },
    { text: `do not ship that ${thing}`, intent: 'cancel_order' },
    { text: `I was overcharged for the ${thing}`, intent: 'refund' },
  ]);
  space.write('shop.csv', csv(rowsOf(SHOP)));
  space.write('fresh.csv', csv(fresh));
  await space.json(['train', 'shop.csv', '--preset=fast', '-o', 'shop.outscope']);
}, 300_000);

const DOUBT = /shop\.csv: most of its in-scope rows score as the training rows do/;

it('refuses to calibrate on the training file, even beside a fresh one', async () => {
  const calibrate = (...files) =>
    space.run(['calibrate', 'shop.outscope', ...files, '-o', 'x.outscope']);
  expect(await calibrate('fresh.csv', 'shop.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(DOUBT),
  });
  expect((await calibrate('fresh.csv')).status).toBe(0);
});

it('says when it evaluates on the training file', async () => {
  const evaluate = (file) => space.run(['evaluate', 'shop.outscope', file]);
  expect(await evaluate('shop.csv')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(DOUBT),
  });
  expect(await evaluate('fresh.csv')).toMatchObject({ status: 0, stderr: '' });
});
