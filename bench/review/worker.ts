import { existsSync } from 'node:fs';

import { Detector } from '../../lib/index.js';
import { toBytes } from '../../lib/model/format.js';
import { withModel } from '../support/models.js';
import { write } from '../support/results.js';
import { serveJob } from '../support/serve-job.js';
import type { Job, Study } from './jobs.js';
import { measureLabels, measureRetraining } from './labels.js';
import { measureSpeed } from './speed.js';
import { measureTopics } from './topics.js';
import { measureBudget, measureDrift } from './trials.js';

await serveJob(
  async ({ study, task, preset, seed, sources, modelFile, resultFile }: Job, signal) => {
    const options = { preset, seed, threads: 1, signal };
    if (!existsSync(modelFile)) {
      await write(
        modelFile,
        await withModel(task.given, options, ({ served }) => toBytes(served.model)),
      );
    }
    const detector = await Detector.load(modelFile, { threads: 1 });
    const studies: Record<Study, () => Promise<object>> = {
      labels: () => measureLabels(detector, task, seed),
      retraining: () => measureRetraining(detector, task, options),
      topics: () => measureTopics(detector, task, seed),
      drift: () => measureDrift(detector, task, seed),
      budget: () => measureBudget(detector, task, seed),
      speed: () => measureSpeed(modelFile, sources),
    };
    await write(resultFile, JSON.stringify(await studies[study]()));
  },
);
