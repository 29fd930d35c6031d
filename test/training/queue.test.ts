// The rows of a review queue, through its CSV and into `teach`, `train` and `calibrate`.
import fc from 'fast-check';
import { expect, it } from 'vitest';

import {
  calibrate,
  loadDataset,
  queueCsv,
  teach,
  thresholdEvidence,
  train,
} from '../../lib/index.js';
import { toBytes } from '../../lib/model/format.js';
import { refusal, scratchFiles } from '../data/scratch.js';
import { load } from '../model/fixtures.js';
import { forTest, rows, TINY_INSTANT } from './fixtures.js';

const write = scratchFiles();
const ROWS = rows(undefined, 8, 6);
const marked = (drawn: string, data = rows('dev', 10, 30)) =>
  data.map(({ text, intent }) => ({ text, intent, drawn }));
const instant = (data = ROWS) => forTest(train(data, TINY_INSTANT));
const thresholdsOf = (detector) => [...detector.thresholds.values()];
const saved = async (queue, options = {}) =>
  loadDataset(write('queue.csv', await queueCsv(queue)), options);

it('reads the labelled rows of a queue, each random one as often as it was drawn, and no guess', async () => {
  const notices = [];
  const queue = [
    { text: 'guessed', guess: 'cook', drawn: 'chosen' },
    { text: '=1+1', guess: 'cook', intent: '-x', drawn: 'chosen' },
    { text: 'two\r\nlines', intent: null, drawn: 'random', draws: 2 },
  ];
  const twice = { text: 'two\nlines', intent: null, drawn: 'random' };
  expect(await saved(queue, { onNotice: (notice) => notices.push(notice) })).toEqual([
    { text: '=1+1', intent: '-x', drawn: 'chosen' },
    twice,
    twice,
  ]);
  expect(notices).toEqual([expect.stringMatching(/left out 1 row/)]);
  expect(await refusal(saved(queue.slice(0, 1)))).toMatch(/a guess is no label/);
  const resaved = 'Text;Intent;Guess;Drawn;Notes\r\nsoup;cook;oos;chosen;sure\r\nmine;cook\r\n';
  expect(await loadDataset(write('excel.csv', resaved))).toEqual(
    ['soup', 'mine'].map((text) => ({ text, intent: 'cook', drawn: 'chosen' })),
  );
});

it('writes no cell that a spreadsheet would run', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@\t\r\n ;,"a\0') });
  await fc.assert(
    fc.asyncProperty(text, async (one) => {
      const csv = await queueCsv([{ text: one, intent: one, guess: one, drawn: 'chosen' }]);
      const cells = csv.match(/"(?:[^"]|"")*"/g);
      expect(cells.filter((cell) => /^"\s*[=+\-@]/.test(cell))).toEqual([]);
      expect(csv.replace(/"(?:[^"]|"")*"/g, '')).toMatch(/^\ufeff[,\n]*$/);
    }),
  );
});

it('moves the thresholds the way that a taught queue says, keeps that, and can undo it', async () => {
  const detector = await instant();
  const queue = marked('chosen', rows('dev', 10));
  const shiftBy = async (data) =>
    (await forTest(teach(detector, data))).info().thresholdBasis.move?.shift;
  const asTopic = await shiftBy(marked('topic', queue));
  expect(asTopic).toBeUndefined();
  const refused = queue.slice(0, 1).map((row) => ({ ...row, intent: null }));
  expect(await shiftBy(refused)).toBeLessThan(0);
  expect(await shiftBy(queue)).toBeGreaterThan(0);

  const taught = await load(await toBytes((await forTest(teach(detector, queue))).served.model));
  // No chosen row is counted among those that the rule itself goes by.
  expect(taught.info().thresholdBasis.inScopeRows).toBe(detector.info().thresholdBasis.inScopeRows);
  const later = await forTest(teach(taught, [{ text: 'oven oven soup bread', intent: 'cook' }]));
  expect(thresholdsOf(later)).toEqual(thresholdsOf(taught));
  const once = await forTest(teach(later, [], { undo: true }));
  expect([once.id, (await forTest(teach(once, [], { undo: true }))).id]).toEqual([
    taught.id,
    detector.id,
  ]);
});

it('fits the confidence again, and keeps the scale that parts of messages are weighed by', async () => {
  const detector = await instant();
  const [before, after] = [detector, await forTest(teach(detector, marked('chosen')))].map(
    ({ served }) => served.model.calibration,
  );
  expect(after.midpoint).not.toBe(before.midpoint);
  expect(Object.keys(after)).toContain('scale');
});

it('leaves the thresholds of a budget alone, and says that it no longer holds', async () => {
  const careful = await forTest(
    calibrate(await instant(), rows('dev', 10, 30), { maxFalseAccept: 0.3 }),
  );
  const taught = await forTest(teach(careful, marked('chosen')));
  expect(thresholdsOf(taught)).toEqual(thresholdsOf(careful));
  expect(taught.info().thresholdBasis.isCurrent).toBe(false);
});

it('trains on chosen rows, and sets no threshold on them', async () => {
  // Rows stand for new requests only if they bring new words.
  const varied = ROWS.map((row, at) => ({ ...row, text: `${row.text} ${'a'.repeat(at + 2)}` }));
  const [plain, more] = [await instant(varied), await instant([...varied, ...marked('chosen')])];
  expect(more.info().training.rows).toBe(ROWS.length + 60);
  expect(thresholdEvidence(more).inScopeRows).toBe(thresholdEvidence(plain).inScopeRows);
});

it('sets a budget on the random rows alone, and otherwise calibrates on all', async () => {
  const detector = await instant();
  const [random, chosen] = [marked('random'), marked('chosen', rows('dev', 11, 31))];
  const budgeted = (data) => forTest(calibrate(detector, data, { maxFalseAccept: 0.3 }));
  expect((await budgeted([...chosen, ...random])).id).toBe((await budgeted(random)).id);
  expect(await refusal(budgeted(chosen))).toMatch(/only the random rows count/);

  const novel = { text: 'hotel oven easel now', intent: 'unheard_of', drawn: 'chosen' };
  const moved = await forTest(calibrate(detector, [...chosen, novel]));
  expect(moved.info()).toMatchObject({
    threshold: 'queue',
    thresholdBasis: { move: { by: 'calibrate' } },
  });
  expect(thresholdsOf(moved)).not.toEqual(thresholdsOf(detector));
});

it('shifts every threshold by hand, which ends a budget', async () => {
  const careful = await forTest(
    calibrate(await instant(), rows('dev', 10, 30), { maxFalseAccept: 0.3 }),
  );
  const pinned = await forTest(calibrate(careful, [], { shift: 0.25 }));
  expect(thresholdsOf(pinned)).toEqual(thresholdsOf(careful).map((one) => one + 0.25));
  expect(pinned.info().thresholdBasis.guarantees).toBeUndefined();
  expect(await refusal(calibrate(careful, ROWS, { shift: 1 }), 'INVALID_ARGUMENT')).toMatch(
    /takes no rows/,
  );
});
