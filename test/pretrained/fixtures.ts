import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { onTestFinished } from 'vitest';

export const referencePath = (...parts: string[]) =>
  join(fileURLToPath(new URL('../reference', import.meta.url)), ...parts);

export const tinyFolder = (architecture: string) => referencePath('encoders', architecture);

export const parseFile = (...parts: string[]) => JSON.parse(readFileSync(join(...parts), 'utf8'));

/** Lasts for the test. */
export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'outscope-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A copy of a tiny encoder. For each file named, null removes it and an object is merged into it. */
export function changedEncoder(architecture: string, changes: Record<string, unknown>): string {
  const folder = emptyFolder();
  cpSync(tinyFolder(architecture), folder, { recursive: true });
  for (const [file, change] of Object.entries(changes)) {
    const path = join(folder, file);
    if (change === null) rmSync(path);
    else if (typeof change === 'string' || change instanceof Buffer) writeFileSync(path, change);
    else writeFileSync(path, JSON.stringify(Object.assign(parseFile(path), change)));
  }
  return folder;
}
