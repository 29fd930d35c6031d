import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

import writeFileAtomic from 'write-file-atomic';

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
    await mkdir(out, { recursive: true });
    await writeFileAtomic(path, JSON.stringify(await work()));
  }
  return JSON.parse(await readFile(path, 'utf8')) as Result;
}

export const points = (share: number | null): string =>
  share === null ? '' : (100 * share).toFixed(1);
