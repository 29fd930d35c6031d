import { dataError, OutscopeError } from '../errors.js';
import type { Dataset, Split } from './dataset.js';
import { Labels } from './labels.js';
import { toExample } from './rows.js';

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
  return Array.from(value as unknown[], (row, index) => {
    const place = `row ${index + 1} (index ${index})`;
    if (typeof row !== 'object' || row === null) {
      throw dataError(name, place, 'expected an object with a text and an intent');
    }
    const { text, intent, split } = row as Record<string, unknown>;
    if (typeof text !== 'string') throw dataError(name, place, 'text must be a string');
    if (typeof intent !== 'string' && intent !== null) {
      throw dataError(name, place, 'intent must be a string, or null for out of scope');
    }
    if (split !== undefined && !isSplit(split)) {
      throw dataError(name, place, 'split must be "train", "dev" or "test"');
    }
    return toExample({ text, label: intent, split, place }, name, labels);
  });
}

function isSplit(value: unknown): value is Split {
  return value === 'train' || value === 'dev' || value === 'test';
}
