// The options that labelled data and logs share. `predict` has them too, so this loads no reader.
import { type Command, Option } from 'commander';

import { type Message, spell } from '../message.js';
import type { LogOptions } from '../review/logs/index.js';
import { flagNames } from './flag-names.js';

export type LogFlags = Pick<LogOptions, 'textColumn' | 'delimiter' | 'encoding'>;

/** Characters that are hard to type in a shell. */
const SPELT_OUT = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['newline', '\n'],
  ['\\n', '\n'],
]);

export const characters = (value: string): string => SPELT_OUT.get(value) ?? value;

export const columnOption = (role: string, otherwise = ''): Option =>
  new Option(
    `--${role}-column <name|n>`,
    `the column or field of ${role}s: its name, or its number if there is no header${otherwise}`,
  ).argParser((value) => (/^[1-9]\d*$/.test(value) ? Number(value) : value));

export const delimiterOption = (): Option =>
  new Option('--delimiter <character>', 'what parts CSV cells; "tab" for a tab').argParser(
    characters,
  );

export const encodingOption = (): Option =>
  new Option('--encoding <name>', 'of files that are not UTF-8, such as windows-1251');

const logFlags = (): Option[] => [columnOption('text'), delimiterOption(), encodingOption()];

/** Gives `command` the options of `LogFlags`, under a heading of their own in its help. */
export function addLogOptions(command: Command): Command {
  for (const option of logFlags()) command.addOption(option.helpGroup('Reading a file:'));
  return command;
}

export const withLogFlags = (words: Message): string => spell(words, flagNames(logFlags()));
