import { Option } from 'commander';

import type { Dataset } from '../data/dataset.js';
import { loadDataset } from '../data/load.js';
import { collect } from './options.js';

export interface LabelFlag {
  readonly outOfScopeLabel?: string[];
}

export function labelOption(): Option {
  const description = 'another label that means out of scope (repeatable)';
  return new Option('--out-of-scope-label <label>', description).argParser(collect);
}

export function readData(paths: string[], flags: LabelFlag, signal: AbortSignal): Promise<Dataset> {
  return loadDataset(paths, { outOfScopeLabels: flags.outOfScopeLabel, signal });
}
