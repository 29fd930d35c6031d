import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { readResult, write } from '../support/results.js';

export interface Flags {
  readonly data: string;
  readonly out: string;
  readonly vectors?: string;
}

/** Trains some models, and gives a table in Markdown. */
export type Study = (flags: Flags) => Promise<string>;

/** What `work` gives, from `out` if an earlier run got that far. After a change, use a new `out`. */
export async function remembered<Result>(
  { out }: Flags,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const path = join(out, `${name.replaceAll(/[^\w.-]/g, '-')}.json`);
  if (!existsSync(path)) {
    console.error(name);
    await write(path, JSON.stringify(await work()));
  }
  return (await readResult<Result>(path)) as Result;
}

export const points = (share: number | null): string =>
  share === null ? '' : (100 * share).toFixed(1);
