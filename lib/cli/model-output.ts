import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';

import { Option } from 'commander';

import { OutscopeError } from '../errors.js';
import type { Detector } from '../model/detector.js';
import { assertWritable } from '../model/save.js';
import { type JsonFlag, printResult } from './output.js';

export interface OutputFlag {
  readonly output: string;
}

export function outputOption(): Option {
  return new Option('-o, --output <model>', 'the model file to write').makeOptionMandatory();
}

/** The same under every name of a file, links included; nothing if there is no such file. */
function identityOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );
}

/** Whether a file is named as a model, is empty, or starts as one. */
async function isReplaceable(path: string): Promise<boolean> {
  if (path.endsWith('.outscope')) return true;
  const start = await text(createReadStream(path, { end: 63 }));
  return start === '' || start.includes('"format":"outscope"');
}

/** Refuses, before any long work, a path that cannot be written or would replace the user's data. */
export async function checkOutput(output: string, inputs: readonly string[]): Promise<void> {
  const identity = await identityOf(output);
  if (identity && (await Promise.all(inputs.map(identityOf))).includes(identity)) {
    throw new OutscopeError('INVALID_ARGUMENT', `the output ${output} is also an input`);
  }
  await assertWritable(output);
  // `train -o *.csv` names a data file as the output.
  if (identity && !(await isReplaceable(output))) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `the output ${output} exists and is not a model; choose another name`,
    );
  }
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
  const parts = Object.entries(description).map(([part, name]) => `${part} ${name}`);
  const count = `${intents.length} intent${intents.length === 1 ? '' : 's'}`;
  await printResult(flags, { model: flags.output, ...description, thresholds, ...details }, [
    `Saved ${flags.output}: ${count}; ${parts.join(', ')}`,
  ]);
}
