import { Option } from 'commander';

import { plural } from '../evaluation/phrases.js';
import type { Detector } from '../model/detector.js';
import { thresholdEvidence } from '../model/evidence.js';
import { closingLines } from './closing-summary.js';
import type { OutputKind } from './output-path.js';
import { type JsonFlag, printResult, styled } from './output.js';

export const MODEL_FILE: OutputKind = {
  name: 'a model',
  mark: '"format":"outscope"',
  extension: '.outscope',
};

export interface OutputFlag {
  readonly output: string;
}

export function outputOption(): Option {
  return new Option('-o, --output <model>', 'the model file to write').makeOptionMandatory();
}

/** Saves a model and says what it is. `details` are further fields for the JSON form. */
export async function saveModel(
  detector: Detector,
  flags: OutputFlag & JsonFlag,
  details: object = {},
): Promise<void> {
  await detector.save(flags.output);
  const { intents, description } = detector;
  const thresholds = Object.fromEntries(detector.thresholds);
  const evidence = thresholdEvidence(detector);
  const parts = Object.entries(description).map(([part, name]) => `${part} ${name}`);
  const result = { model: flags.output, ...description, thresholds, evidence, ...details };
  await printResult(flags, result, [
    styled(
      'bold',
      `Saved ${flags.output}: ${plural(intents.length, 'intent')}; ${parts.join(', ')}`,
    ),
    ...(evidence ? closingLines(evidence, flags.output) : []),
  ]);
}
