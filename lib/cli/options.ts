import { type Command, InvalidArgumentError, Option } from 'commander';

import { closestName } from '../text/closest.js';

/** Only the spelling is checked here: the library knows each setting's range. */
export function parseNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) {
    throw new InvalidArgumentError('It must be a number.');
  }
  return value;
}

/** "0.05" or "5%". */
export function parseRate(text: string): number {
  const digits = text.trim().replace(/\s*%$/, '');
  // 57.3 / 100 is not the number nearest to 0.573.
  return parseNumber(digits === text.trim() ? digits : `${digits}e-2`);
}

/** A rate that cannot pass one, where "5" is most likely a percentage without its sign. */
export function parseShare(text: string): number {
  const share = parseRate(text);
  if (share > 1 && share < 100 && !text.includes('%')) {
    throw new InvalidArgumentError(`Did you mean ${share}%?`);
  }
  return share;
}

/** Gathers the values of an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Adds `name=rate` to those of an option that may be repeated. `example` shows the form. */
export function collectRate(
  text: string,
  earlier: Readonly<Record<string, number>> | undefined,
  example: string,
): Record<string, number> {
  const at = text.lastIndexOf('=');
  const name = text.slice(0, Math.max(at, 0)).trim();
  if (name === '') throw new InvalidArgumentError(`Write it as ${example}.`);
  if (earlier && Object.hasOwn(earlier, name)) {
    throw new InvalidArgumentError(`${name} has a limit already.`);
  }
  return { ...earlier, [name]: parseRate(text.slice(at + 1)) };
}

/** An option whose value is one of the names in `registry`: a list, or an object's keys. */
export function choice(flags: string, description: string, registry: object): Option {
  const names = Array.isArray(registry) ? (registry as string[]) : Object.keys(registry);
  // `choices` lists the names in the help; the parser after it replaces its check.
  return new Option(flags, description).choices(names).argParser((value) => {
    if (names.includes(value)) return value;
    const meant = closestName(value, names);
    throw new InvalidArgumentError(
      meant ? `Did you mean ${meant}?` : `It must be one of ${names.join(', ')}.`,
    );
  });
}

export interface ThreadsFlag {
  readonly threads?: number;
}

export function threadsOption(): Option {
  return new Option('--threads <n>', 'threads to compute on').argParser(parseNumber);
}

/** Ends a command's help with examples, each a purpose and what follows the command's name. */
export function addExamples(command: Command, examples: Readonly<Record<string, string>>): void {
  const name = command.parent ? `outscope ${command.name()}` : 'outscope';
  const entries = Object.entries(examples).map(
    ([purpose, words]) => `  # ${purpose}\n  ${`${name} ${words}`.trimEnd()}`,
  );
  command.addHelpText('after', `\nExamples:\n${entries.join('\n\n')}`);
}
