// The work whose cost grows with the rows. Each stage prepares, and gives the part to time.
import { type Dataset, Detector, evaluate, train } from '../../lib/index.js';
import { type ScoreName, scores } from '../../lib/scores/index.js';
import { thresholdRules } from '../../lib/thresholds/index.js';
import { fitContext, scoredRows } from '../support/encoded.js';
import { FAST } from './workloads.js';

type Stage = (rows: Dataset, model: string) => Promise<() => unknown>;

const fitting =
  (name: ScoreName): Stage =>
  async (rows, model) => {
    const detector = await Detector.load(model);
    const context = await fitContext(detector, rows, rows.slice(0, rows.length / 5), 2);
    return () => scores[name]().fit(context);
  };

export const STAGES = {
  'Training `fast` for two epochs': (rows) =>
    Promise.resolve(async () => (await train(rows, { ...FAST, epochs: 2, threads: 2 })).dispose()),
  'Fitting `gda`': fitting('gda'),
  'Fitting `knn`': fitting('knn'),
  'Fitting `openmax`': fitting('openmax'),
  'Fitting `adb`': fitting('adb'),
  'Fitting `lof`': fitting('lof'),
  'Every threshold rule': async (rows, model) => {
    const scored = { ...(await scoredRows(await Detector.load(model), rows)), boundary: 0 };
    return () => Object.values(thresholdRules).map((rule) => rule().fit(scored));
  },
  Evaluation: async (rows, model) => {
    const detector = await Detector.load(model);
    return () => evaluate(detector, rows);
  },
} as const satisfies Record<string, Stage>;

export type StageName = keyof typeof STAGES;
