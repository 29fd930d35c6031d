import { OutscopeError } from '../errors.js';
import type { Dataset, Split } from './dataset.js';
import { Labels } from './labels.js';
import { faultAt } from './location.js';
import { NULL_LABEL, type Row, toExample } from './rows.js';

/**
 * Checks rows that a program made, and returns a copy under the rules for files: no stray spaces,
 * and `null` for a label that means out of scope. Messages call the array `name`.
 */
export function checkDataset(value: unknown, name = 'dataset'): Dataset {
  if (!Array.isArray(value)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `${name} must be an array of { text, intent } rows, such as \`await loadDataset(path)\` gives`,
    );
  }

  const labels = new Labels();
  return Array.from(value as unknown[], (item, index) =>
    toExample(checkRow(item, name, index), labels),
  );
}

/** The item at `index` of the array called `name`, as a row. */
export function checkRow(item: unknown, name: string, index: number): Row {
  const location = { file: name, place: `row ${index + 1} (index ${index})` };
  if (typeof item !== 'object' || item === null) {
    throw faultAt(location, 'expected an object with a text and an intent');
  }
  const { text, intent, split, drawn } = item as Record<string, unknown>;
  if (typeof text !== 'string') throw faultAt(location, 'text must be a string');
  if (typeof intent !== 'string' && intent !== null) {
    throw faultAt(location, 'intent must be a string, or null for out of scope');
  }
  if (split !== undefined && !isSplit(split)) {
    throw faultAt(location, 'split must be "train", "dev" or "test"');
  }
  if (drawn !== undefined && drawn !== 'chosen' && drawn !== 'topic' && drawn !== 'random') {
    throw faultAt(location, 'drawn must be "chosen", "topic" or "random"');
  }
  return { text, split, drawn, ...location, ...(intent === null ? NULL_LABEL : { label: intent }) };
}

function isSplit(value: unknown): value is Split {
  return value === 'train' || value === 'dev' || value === 'test';
}
