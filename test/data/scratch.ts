import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { afterAll, expect } from 'vitest';

import { OutscopeError } from '../../lib/errors.js';

/** A function that writes a file into a folder that lasts for this test file, and gives its path. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'outscope-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name: string, content: string | Uint8Array) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
}

export type Files = Record<string, string | Uint8Array>;

/** A function that writes files into a new folder, and gives its path. */
export function scratchFolders() {
  const write = scratchFiles();
  let count = 0;
  return (files: Files) => {
    const folder = `folder-${++count}`;
    for (const [name, content] of Object.entries(files)) write(join(folder, name), content);
    return dirname(write(join(folder, '.keep'), ''));
  };
}

/** The message with which `work` is refused, which must be one printable line. */
export async function refusal(work: Promise<unknown>, code = 'INVALID_DATA'): Promise<string> {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(OutscopeError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(/^\P{Cc}+$/u) });
  return (error as OutscopeError).message;
}
