import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterAll, expect } from 'vitest';

import { OutscopeError } from '../../lib/errors.js';

/** A function that writes a file into a folder that lasts for this test file, and gives its path. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'outscope-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name: string, content: string | Uint8Array) => {
    const path = join(folder, name);
    writeFileSync(path, content);
    return path;
  };
}

/** The message with which `work` is refused, which must be one printable line. */
export async function refusal(work: Promise<unknown>, code = 'INVALID_DATA'): Promise<string> {
  const error = await work.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(OutscopeError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(/^\P{Cc}+$/u) });
  return (error as OutscopeError).message;
}
