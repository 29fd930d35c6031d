import { addAbortSignal } from 'node:stream';

import { Command } from 'commander';

import { ON_NOTICE, type ReadOptions } from '../data/options.js';
import { type Message, spell } from '../message.js';
import type { LogInput, LogOptions } from '../review/logs/index.js';
import { addDataOptions } from './data.js';
import { flagNames } from './flag-names.js';
import { report } from './output.js';

export type LogFlags = Pick<LogOptions, 'textColumn' | 'delimiter' | 'encoding'>;

const NAMES = ['textColumn', 'delimiter', 'encoding'];
const FLAGS = addDataOptions(new Command()).options.filter((one) =>
  NAMES.includes(one.attributeName()),
);

/** Gives `command` the options of `LogFlags`, under a heading of their own in its help. */
export function addLogOptions(command: Command): Command {
  for (const option of FLAGS) command.addOption(option.helpGroup('Reading a file:'));
  return command;
}

export const withFlagNames = (words: Message): string => spell(words, flagNames(FLAGS));

export function logOptions(
  { textColumn, delimiter, encoding }: LogFlags,
  notify: (line: string) => void = report,
): LogOptions & Pick<ReadOptions, typeof ON_NOTICE> {
  return {
    textColumn,
    delimiter,
    encoding,
    [ON_NOTICE]: (notice) => notify(withFlagNames(notice)),
  };
}

/** A dash is standard input. */
export const logInput = (path: string, signal: AbortSignal): LogInput =>
  path === '-' ? addAbortSignal(signal, process.stdin) : path;
