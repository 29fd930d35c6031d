import { type Command, Option } from 'commander';

import type { Dataset } from '../data/dataset.js';
import { loadDataset } from '../data/load.js';
import { LAYOUTS, type LoadOptions, ON_NOTICE, type ReadOptions } from '../data/options.js';
import { spell } from '../message.js';
import { flagNames } from './flag-names.js';
import { collect } from './options.js';
import { report } from './output.js';
import { characters, columnOption, delimiterOption, encodingOption } from './reading-options.js';

/** The options of every command that reads labelled requests. */
export interface DataFlags extends Omit<
  LoadOptions,
  'outOfScopeLabels' | 'sheets' | 'onNotice' | 'signal'
> {
  readonly outOfScopeLabel?: string[];
  readonly sheet?: string[];
}

function dataOptions(): Option[] {
  return [
    new Option(
      '--out-of-scope-label <label>',
      'another label, or the name of a list of texts, that means out of scope (repeatable)',
    ).argParser(collect),
    columnOption('text'),
    columnOption('intent'),
    columnOption('split', '; or "none"'),
    new Option(
      '--text-separator <text>',
      'what parts several texts in a cell; or "newline", or "none"',
    ).argParser(characters),
    new Option('--layout <name>', 'of a table that has texts side by side').choices(LAYOUTS),
    delimiterOption(),
    new Option('--sheet <name>', 'a sheet to read from a workbook (repeatable)').argParser(collect),
    encodingOption(),
  ];
}

/** Gives `command` the options of `DataFlags`, under a heading of their own in its help. */
export function addDataOptions(command: Command): Command {
  for (const option of dataOptions()) command.addOption(option.helpGroup('Reading data:'));
  return command;
}

export function loadOptions(flags: DataFlags, signal: AbortSignal): ReadOptions {
  const { textColumn, intentColumn, splitColumn, textSeparator, layout, delimiter, encoding } =
    flags;
  return {
    ...{ textColumn, intentColumn, splitColumn, textSeparator, layout, delimiter, encoding },
    outOfScopeLabels: flags.outOfScopeLabel,
    sheets: flags.sheet,
    signal,
    [ON_NOTICE]: (notice) => report(spell(notice, flagNames(dataOptions()))),
  };
}

export function readData(paths: string[], flags: DataFlags, signal: AbortSignal): Promise<Dataset> {
  return loadDataset(paths, loadOptions(flags, signal));
}
