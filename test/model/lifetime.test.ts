// Processes and worker threads that end with native work in flight. They run the built library.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { describe, expect, it } from 'vitest';

import { packageRoot } from '../../lib/addon/package-root.js';
import { scratchFiles } from '../data/scratch.js';
import { bytesOf } from './fixtures.js';

const write = scratchFiles();
const PRELUDE = `
  import { once } from 'node:events';
  import { isMainThread, parentPort, Worker } from 'node:worker_threads';
  import { Detector, train } from '${pathToFileURL(join(packageRoot, 'dist/lib/index.js'))}';
  const model = ${JSON.stringify(write('bot.outscope', await bytesOf()))};
`;

/** Each defines `work(busy)`, which never ends, and calls `busy` while native code is running. */
const WORK = {
  predictions: `
    async function work(busy) {
      const detector = await Detector.load(model, { threads: 2 });
      const texts = Array(1200).fill('where is my parcel '.repeat(10));
      for (setImmediate(busy); ; ) {
        await Promise.all([detector.predictBatch(texts), detector.predict('my parcel')]);
      }
    }`,
  training: `
    function work(busy) {
      const rows = Array.from({ length: 40 }, (_, at) => ({ text: 'a b ' + at, intent: 'i' + (at % 2) }));
      const onProgress = ({ type, epoch }) => type === 'epoch' && epoch === 1 && setTimeout(busy, 2);
      return train(rows, { preset: 'energy', vectors: 'none', epochs: 100000, patience: 100000, threads: 1, onProgress });
    }`,
};

function run(script: string) {
  const options = { encoding: 'utf8', timeout: 240_000 } as const;
  const path = write('script.mjs', PRELUDE + script);
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [path], options);
  return { status, signal, output: stdout + stderr };
}

describe.each([
  ['predictions', 10],
  ['training', 2],
])('with %s in flight', (kind, rounds) => {
  it('a process exits with the status it chose', () => {
    const outcome = run(`${WORK[kind]}; await work(() => process.exit(7));`);
    expect(outcome).toEqual({ status: 7, signal: null, output: '' });
  });

  it('a process outlives the worker threads that it terminates', () => {
    const outcome = run(`${WORK[kind]}
      if (!isMainThread) await work(() => parentPort.postMessage('busy'));
      for (let round = 0; round < ${rounds}; round++) {
        const worker = new Worker(new URL(import.meta.url));
        await once(worker, 'message');
        await worker.terminate();
      }
      console.log((await (await Detector.load(model)).predict('my parcel')).reason);`);
    expect(outcome).toEqual({ status: 0, signal: null, output: 'match\n' });
  });

  it('a process exits while a worker thread is busy', () => {
    const outcome = run(`${WORK[kind]}
      if (!isMainThread) await work(() => parentPort.postMessage('busy'));
      await once(new Worker(new URL(import.meta.url)), 'message');
      process.exit(7);`);
    expect(outcome).toEqual({ status: 7, signal: null, output: '' });
  });
});

it('a process that only predicts ends by itself with no dispose, and never loads LibTorch', () => {
  const outcome = run(`
    const detector = await Detector.load(model, { threads: 2 });
    const { reason } = await detector.predict('my parcel');
    const loaded = process.report.getReport().sharedObjects.join();
    console.log(reason, /outscope_runtime/.test(loaded), /torch|outscope_trainer/.test(loaded));`);
  expect(outcome).toEqual({ status: 0, signal: null, output: 'match true false\n' });
});
