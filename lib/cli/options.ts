import { InvalidArgumentError, Option } from 'commander';

/** Only the spelling is checked here: the library knows each setting's range. */
export function parseNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) {
    throw new InvalidArgumentError('It must be a number.');
  }
  return value;
}

/** Gathers the values of an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** An option whose value is one of the names in `registry`. */
export function choice(flags: string, description: string, registry: object): Option {
  return new Option(flags, description).choices(Object.keys(registry));
}

export interface ThreadsFlag {
  readonly threads?: number;
}

export function threadsOption(): Option {
  return new Option('--threads <n>', 'threads to compute on').argParser(parseNumber);
}
