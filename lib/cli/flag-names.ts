import type { Option } from 'commander';

/** "train: batchSize must be", as `checkOptions` words a value that is out of range. */
const OUT_OF_RANGE = /^[\w.]+: (\w+)(?= must be )/;
/** "the train option". A quotation is matched too, so that a user's text is passed over whole. */
const MENTION = /"(?:[^"\\]|\\.)*"|\bthe (\w+) option\b/g;

/** Rewords a message of the library's, which names its own options, for someone who typed flags. */
export function inTermsOfFlags(message: string, options: readonly Option[]): string {
  const toFlag = (found: string, name: string | undefined): string =>
    options.find((option) => option.attributeName() === name)?.long ?? found;
  return message.replace(OUT_OF_RANGE, toFlag).replace(MENTION, toFlag);
}
