// Resident memory, each time in a process of its own. `npm run bench:process` has the long run.
import { expect, it } from 'vitest';

import { PAPERS, randomWeights } from '../support/network.js';
import { built, scriptRunner } from '../support/script.js';
import { bytesOf, MODEL } from './fixtures.js';

const { vocabulary, classes } = MODEL.classifier.shape;
const shape = { ...PAPERS, vocabulary, classes };
const classifier = { ...MODEL.classifier, shape, weights: randomWeights(shape, 1) };
const [runSmall, runLarge] = [await bytesOf(), await bytesOf({ classifier })].map(scriptRunner);

/** Megabytes gained over `rounds` calls of the script's `round`, after as many to warm up. */
function growth(run, rounds: number, script: string) {
  const { status, output } = run(
    `${script}
    async function residentAfter() {
      for (let done = 0; done < ${rounds}; done++) await round();
      for (let pass = 0; pass < 3; pass++) await new Promise((resolve) => setImmediate(resolve, gc()));
      return process.memoryUsage.rss() / 1e6;
    }
    const warm = await residentAfter();
    console.log((await residentAfter()) - warm);`,
    '--expose-gc',
    // Otherwise V8's nursery is what grows, by up to 48 MB.
    '--max-semi-space-size=1',
  );
  expect([status, output]).toEqual([0, expect.stringMatching(/^-?[\d.]+\n$/)]);
  return Number(output);
}

it('levels off over 100,000 predictions of ever new texts', () => {
  const script = `
    const detector = await Detector.load(model, { threads: 2 });
    let count = 0;
    const fresh = (length) => Array.from({ length }, () => 'my parcel ' + (count++).toString(36));
    async function round() {
      for (const text of fresh(400)) detector.predictSync(text);
      for (const text of fresh(200)) await detector.predict(text);
      await Promise.all(fresh(200).map((text) => detector.predict(text)));
      await detector.predictBatch(fresh(200));
    }`;
  expect(growth(runSmall, 100, script)).toBeLessThan(10);
});

it('levels off over 200 loads and disposals of a 3 MB model', () => {
  // The detectors are kept, so that only `dispose` can free what they hold.
  const script = `
    const kept = [];
    async function round() {
      const detector = await Detector.load(model, { threads: 2 });
      await detector.predict('my parcel');
      detector.dispose();
      kept.push(detector);
    }`;
  expect(growth(runLarge, 200, script)).toBeLessThan(100);
});

it('is reported to the collector, which frees networks that were never closed', () => {
  // JavaScript allocates next to nothing here, so only the report can start a collection.
  const { output } = runLarge(`
    import { runtime } from '${built('addon/runtime.js')}';
    const { shape, weights } = (await Detector.load(model)).served.model.classifier;
    const before = process.memoryUsage.rss();
    for (let count = 0; count < 400; count++) {
      new (runtime().Network)(shape, weights);
      await new Promise(setImmediate);
    }
    console.log(1024 * process.resourceUsage().maxRSS - before);`);
  expect(parseFloat(output)).toBeLessThan(300e6);
});
