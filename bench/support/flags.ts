import { InvalidArgumentError } from 'commander';

/** Reads a flag such as `--repeats`. */
export function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1.');
}
