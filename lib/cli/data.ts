import { type Command, Option } from 'commander';

import type { Dataset } from '../data/dataset.js';
import { loadDataset } from '../data/load.js';
import type { LoadOptions } from '../data/options.js';
import { collect } from './options.js';
import { report } from './output.js';

/** The options of every command that reads labelled requests. */
export interface DataFlags extends Pick<
  LoadOptions,
  'textColumn' | 'intentColumn' | 'delimiter' | 'encoding'
> {
  readonly outOfScopeLabel?: string[];
  readonly sheet?: string[];
}

/** Gives `command` the options of `DataFlags`, under a heading of their own in its help. */
export function addDataOptions(command: Command): Command {
  const column = (role: string): Option =>
    new Option(
      `--${role}-column <name|n>`,
      `the column or field of ${role}s: its name, or its number if there is no header`,
    ).argParser((value) => (/^[1-9]\d*$/.test(value) ? Number(value) : value));
  const options = [
    new Option(
      '--out-of-scope-label <label>',
      'another label that means out of scope (repeatable)',
    ).argParser(collect),
    column('text'),
    column('intent'),
    new Option('--delimiter <character>', 'what parts CSV cells; "tab" for a tab').argParser(
      (value) => (value === 'tab' || value === '\\t' ? '\t' : value),
    ),
    new Option('--sheet <name>', 'a sheet to read from a workbook (repeatable)').argParser(collect),
    new Option('--encoding <name>', 'of files that are not UTF-8, such as windows-1251'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading data:'));
  return command;
}

export function loadOptions(flags: DataFlags, signal: AbortSignal): LoadOptions {
  const { outOfScopeLabel, sheet, textColumn, intentColumn, delimiter, encoding } = flags;
  const same = { textColumn, intentColumn, delimiter, encoding };
  return { ...same, outOfScopeLabels: outOfScopeLabel, sheets: sheet, onNotice: report, signal };
}

export function readData(paths: string[], flags: DataFlags, signal: AbortSignal): Promise<Dataset> {
  return loadDataset(paths, loadOptions(flags, signal));
}
