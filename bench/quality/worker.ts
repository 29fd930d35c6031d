// Runs one of the systems that live in Node, in a process of its own so that its CPU time is too.
import { write } from '../support/results.js';
import { serveJob } from '../support/serve-job.js';
import type { Job } from './jobs.js';
import { NlpjsLearner } from './peers/nlpjs.js';
import { runPeer } from './peers/run.js';
import { runPreset } from './preset.js';
import { isPeer } from './systems.js';

export interface ChildJob extends Job {
  readonly threads: number;
}

await serveJob(async ({ system, rows, seed, threads, resultFile }: ChildJob, signal) => {
  const result = isPeer(system)
    ? await runPeer(new NlpjsLearner(), rows, seed)
    : await runPreset(rows, { preset: system, seed, threads, signal });
  await write(resultFile, JSON.stringify(result));
});
