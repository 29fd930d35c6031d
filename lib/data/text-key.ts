import { tokenize } from '../text/tokenize.js';

/** What texts share if they differ only in case, punctuation, spacing or invisible characters. */
export function textKey(text: string): string {
  return tokenize(text).words.join(' ');
}
