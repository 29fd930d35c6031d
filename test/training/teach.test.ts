// What a lesson does to a model. test/decisions has what it does to a real bot's answers.
import { describe, expect, it } from 'vitest';

import { calibrate, type Detector, teach, train } from '../../lib/index.js';
import { hasText } from '../../lib/model/digests.js';
import { toBytes } from '../../lib/model/format.js';
import { refusal } from '../data/scratch.js';
import { decisionsOn, mistakesOn } from '../decisions/bots.js';
import { load } from '../model/fixtures.js';
import { GOLDEN } from '../model/golden/index.js';
import { DATA, forTest, INTENTS, rows, TINY_INSTANT, trainQuickly } from './fixtures.js';

const { encoder } = TINY_INSTANT;
const ROWS = rows(undefined, 8, 6);
const DEV = rows('dev', 10, 30);
const COOK = ROWS.find(({ intent }) => intent === 'cook');
const labelled = (intent: string | null, ...texts: string[]) =>
  texts.map((text) => ({ text, intent }));
const [NEW] = labelled('cook', 'oven oven soup bread');
const PACK = labelled('pack', 'luggage brush', 'luggage soup canvas');

const instant = (options = {}) => forTest(train(ROWS, { ...TINY_INSTANT, ...options }));
const taught = (detector: Detector, data, options = {}) => forTest(teach(detector, data, options));
const undone = (detector: Detector) => taught(detector, [], { undo: true });
const reloaded = async (detector: Detector) => load(await toBytes(detector.served.model));
const examplesOf = (detector: Detector) =>
  Object.fromEntries(detector.info().intents.map(({ intent, examples }) => [intent, examples]));

async function noticesOf(detector: Detector, data, options = {}) {
  const events = [];
  await taught(detector, data, { ...options, onProgress: (event) => events.push(event) });
  return events.flatMap(({ message }) => message ?? []).join('; ');
}

const NOTHING = { added: 0, relabelled: 0, known: 0, newIntents: [], removedIntents: [] };
const LESSONS = [
  ['adds a row', [NEW], [], { added: 1 }],
  ['corrects a label', labelled('travel', COOK.text), [], { relabelled: 1 }],
  ['marks a new text out of scope', labelled(null, NEW.text), [], { added: 1 }],
  ['marks a training text out of scope', labelled(null, COOK.text), [], { relabelled: 1 }],
  ['starts an intent', PACK, [], { added: 2, newIntents: ['pack'] }],
  ['counts what it knew', [COOK, NEW, NEW], [], { added: 1, known: 1 }],
  ['forgets an intent', [], ['cook'], { removedIntents: [{ intent: 'cook' }] }],
  [
    'starts an intent afresh',
    [COOK],
    ['cook'],
    { added: 1, newIntents: ['cook'], removedIntents: [{ intent: 'cook' }] },
  ],
  [
    'learns an emoji',
    labelled('party', '🎉'),
    [],
    { added: 1, newIntents: ['party'], newCharacters: 1 },
  ],
] as const;

describe.each([
  ['instant', TINY_INSTANT],
  [
    'instant, in floats and with texts',
    { ...TINY_INSTANT, precision: 'float32', keepExamples: true },
  ],
  ['instant, with dev rows', { ...TINY_INSTANT, dev: DEV }],
  ['accurate', { encoder, epochs: 2, threads: 1 }],
  ['fast', { preset: 'fast', vectors: encoder, epochs: 2, threads: 1 }],
])('on a model from %s, a lesson that', (_, options) => {
  it.each(LESSONS)('%s holds, is saved, and can be undone', async (_, data, forget, lesson) => {
    const source = await forTest(train(ROWS, options));
    const texts = [...ROWS, ...data].map(({ text }) => text);
    const [bytes, answers] = [await toBytes(source.served.model), await source.predictBatch(texts)];

    const detector = await taught(source, data, { forget });
    expect(detector.info().lessons).toMatchObject([{ ...NOTHING, ...lesson }]);
    expect(await mistakesOn(detector, data)).toEqual([]);
    expect(detector.id).not.toBe(source.id);
    expect((await taught(await load(bytes), data, { forget })).id).toBe(detector.id);

    const loaded = await reloaded(detector);
    expect(loaded.info()).toEqual(detector.info());
    expect(await loaded.predictBatch(texts)).toEqual(await detector.predictBatch(texts));
    expect([(await undone(detector)).id, (await undone(loaded)).id]).toEqual([
      source.id,
      source.id,
    ]);

    expect((await toBytes(source.served.model)).equals(bytes)).toBe(true);
    expect(await source.predictBatch(texts)).toEqual(answers);
  });
});

describe('teach', () => {
  it('undoes lessons one at a time, the last first', async () => {
    const steps = [await instant()];
    for (const [, data, forget] of LESSONS) {
      steps.push(
        await reloaded(
          await taught(steps.at(-1), data, {
            forget: forget.filter((intent) => steps.at(-1).intents.includes(intent)),
          }),
        ),
      );
    }
    expect(steps.at(-1).info().lessons).toHaveLength(LESSONS.length);
    let detector = steps.pop();
    for (const { id } of steps.toReversed())
      expect((detector = await undone(detector)).id).toBe(id);
  });

  it('changes nothing for rows that it has, whatever their case and spacing', async () => {
    const source = await instant();
    const shouted = ROWS.map((row) => ({ ...row, text: ` ${row.text.toUpperCase()}  ` }));
    expect((await taught(source, shouted)).id).toBe(source.id);
  });

  it('gives a detector that outlives its source', async () => {
    const source = await instant();
    const [detector, same] = [await taught(source, [NEW]), await taught(source, [COOK])];
    source.dispose();
    expect(await mistakesOn(detector, [NEW])).toEqual([]);
    expect(await mistakesOn(same, [COOK])).toEqual([]);
  });

  it('moves a corrected example, and never offers a forgotten intent', async () => {
    const source = await instant();
    const before = examplesOf(source);
    const corrected = await taught(source, labelled('travel', COOK.text));
    expect(examplesOf(corrected)).toEqual({
      ...before,
      cook: before.cook - 1,
      travel: before.travel + 1,
    });
    const forgetful = await taught(source, [], { forget: ['cook'] });
    expect(forgetful.intents).toEqual(INTENTS.filter((intent) => intent !== 'cook'));
    expect(JSON.stringify(await forgetful.explain(COOK.text))).not.toContain('cook');
  });

  it('removes an intent whose last example is corrected', async () => {
    const detector = await taught(
      await taught(await instant(), PACK),
      PACK.map((row) => ({ ...row, intent: 'travel' })),
    );
    expect(detector.intents).toEqual(INTENTS);
    expect(detector.info().lessons[1].removedIntents).toMatchObject([{ intent: 'pack' }]);
  });

  it('learns the emoji that it is given, and no other', async () => {
    const source = await instant();
    const detector = await taught(source, labelled('party', '🎉'));
    expect([source.predictSync('🎉').reason, detector.predictSync('🚀').reason]).toEqual([
      'unknown-words',
      'unknown-words',
    ]);
    const texts = ROWS.map(({ text }) => text);
    expect((await detector.encode(texts)).features).toEqual((await source.encode(texts)).features);
  });

  it('takes taught texts as seen, and uses no dev or test row', async () => {
    const others = DATA.filter(({ split }) => split !== 'train');
    const source = await instant();
    const detector = await taught(source, [NEW, ...others]);
    expect(hasText(detector.served.model.digests, NEW.text)).toBe(true);
    expect(detector.id).toBe((await taught(source, [NEW])).id);
  });

  it.each([
    [labelled('cooks', NEW.text), /"cooks" is a new intent; if "cook" was meant/],
    [[NEW, { ...NEW, intent: 'travel' }], /1 row did not take, such as "oven oven soup bread"/],
    [[NEW, ...labelled('cook', '\uf04a')], /leaving out 1 training row/],
  ])('speaks up about %j', async (data, notice) => {
    expect(await noticesOf(await instant(), data)).toMatch(notice);
  });

  it('honours an abort', async () => {
    const reason = new Error('enough');
    const options = { signal: AbortSignal.abort(reason) };
    await expect(teach(await instant(), [NEW], options)).rejects.toBe(reason);
  });
});

describe('a lesson', () => {
  it('takes where only punctuation tells its text from an example with the same label', async () => {
    const text = COOK.text.replaceAll(' ', ' * * * ');
    const first = await taught(await instant(), labelled(null, text));
    const lesson = labelled(null, COOK.text, text);
    expect(await mistakesOn(first, lesson)).toHaveLength(1);
    expect(await mistakesOn(await taught(first, lesson.slice(0, 1)), lesson)).toEqual([]);
  });

  it('says that it leaves out test rows', async () => {
    const data = [NEW, { ...PACK[0], split: 'test' }];
    expect(await noticesOf(await instant(), data)).toMatch(/leaving out 1 row .* dev or test/);
  });

  it('is not dropped by a score that is fitted on training rows', async () => {
    const detector = await taught(await instant(), [NEW]);
    await expect(calibrate(detector, DEV, { score: 'knn', train: ROWS })).rejects.toThrow(
      /would not keep what the model was taught/,
    );
  });
});

describe('thresholds', () => {
  it("are not restored from another score's scale", async () => {
    const without = await taught(await instant(), [], { forget: ['cook'] });
    const dev = DEV.filter(({ intent }) => intent !== 'cook');
    const { thresholds } = await undone(await forTest(calibrate(without, dev, { score: 'msp' })));
    expect(thresholds.get('cook')).toBe(thresholds.get('travel'));
  });

  it('that came from training rows are set again, with the taught ones', async () => {
    // With a word of its own, each row is evidence.
    const varied = ROWS.map((row, at) => ({ ...row, text: `${row.text} x${at}` }));
    const source = await forTest(train(varied, TINY_INSTANT));
    const before = source.info().thresholdBasis;
    const detector = await taught(source, [...PACK, ...labelled(null, NEW.text)]);
    expect(detector.info().thresholdBasis).toMatchObject({
      inScopeRows: before.inScopeRows + 2,
      outOfScopeRows: before.outOfScopeRows + 1,
      isCurrent: true,
    });
  });

  it('that came from dev rows stay, and a new intent takes their median', async () => {
    const threshold = { name: 'mine', fit: () => [-1, -5, -2] };
    const detector = await taught(
      await forTest(calibrate(await instant(), DEV, { threshold })),
      PACK,
    );
    expect(detector.intents).toEqual(['__proto__', 'cook', 'pack', 'travel']);
    expect([...detector.thresholds.values()]).toEqual([-1, -5, -2, -2]);
  });

  const budgeted = (detector: Detector) =>
    forTest(calibrate(detector, DEV, { maxFalseAccept: 0.5 }));
  const isCurrent = (detector: Detector) => detector.info().thresholdBasis.isCurrent;

  it('that keep a budget go stale with a lesson, until it is undone or they are set again', async () => {
    const source = await budgeted(await instant());
    expect(await noticesOf(source, [NEW])).toMatch(/calibrate it again/);
    expect(await noticesOf(source, [COOK])).toBe('');
    const detector = await reloaded(await taught(source, [NEW]));
    expect(await noticesOf(detector, [], { undo: true })).toBe('');
    const later = [detector, await undone(detector), await budgeted(detector)];
    expect([source, ...later].map(isCurrent)).toEqual([true, false, true, true]);
  });

  it('that keep a budget stay stale when another lesson replaces one that they were set on', async () => {
    const source = await budgeted(await taught(await instant(), [NEW]));
    expect(await noticesOf(source, [], { undo: true })).toMatch(/calibrate it again/);
    const earlier = await undone(source);
    expect([earlier, await taught(earlier, PACK)].map(isCurrent)).toEqual([false, false]);
  });
});

describe('teach refuses', () => {
  it.each([
    ['no rows', [], {}, 'INVALID_DATA', /no training rows/],
    ['test rows alone', rows('test', 2), {}, 'INVALID_DATA', /no training rows/],
    ['another spelling', labelled('Cook', 'soup'), {}, 'INVALID_DATA', /"Cook" is spelt "cook"/],
    ['an unreadable intent', labelled('odd', '\uf04a'), {}, 'INVALID_DATA', /cannot read/],
    ['an unknown intent', [], { forget: ['cok'] }, 'INVALID_ARGUMENT', /did you mean "cook"/],
    ['to forget all', [], { forget: INTENTS }, 'INVALID_ARGUMENT', /no intent left/],
    ['a bare name to forget', [], { forget: 'cook' }, 'INVALID_ARGUMENT', /array of intents/],
    ['an undo with no lesson', [], { undo: true }, 'INVALID_ARGUMENT', /no lesson to undo/],
    ['an undo with rows', [NEW], { undo: true }, 'INVALID_ARGUMENT', /takes no rows/],
    ['an option of train', [NEW], { epochs: 1 }, 'INVALID_ARGUMENT', /unknown option/],
  ])('%s', async (_, data, options, code, message) => {
    const detector = await instant();
    expect(await refusal(teach(detector, data, options), code)).toMatch(message);
    expect(await decisionsOn(detector, [COOK])).toEqual(['cook']);
  });

  const untaught = (detector: Detector) => refusal(teach(detector, [NEW]), 'INVALID_ARGUMENT');

  it.each(Object.values(GOLDEN))('the format 1 $name model', async ({ path }) => {
    expect(await untaught(await load(path))).toMatch(/cannot be taught.*format 1.*instant/);
  });

  it("a paper's preset", async () => {
    const { detector } = await trainQuickly();
    expect(await untaught(detector)).toMatch(/cannot be taught.*cross-entropy.*instant/);
  });

  it.each(['knn', 'gda', 'adb'])('the fitted %s score, until it is replaced', async (score) => {
    const detector = await instant({ score });
    expect(await untaught(detector)).toMatch(/cannot be taught.*fitted.*logit-norm/);
    const mended = await forTest(calibrate(detector, DEV, { score: 'logit-norm' }));
    expect(await mistakesOn(await taught(mended, [NEW]), [NEW])).toEqual([]);
  });

  it('anything but a live detector', async () => {
    expect(await untaught({})).toMatch(/needs a detector/);
    const detector = await instant();
    detector.dispose();
    await refusal(teach(detector, [NEW]), 'DISPOSED');
  });
});
