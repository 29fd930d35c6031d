// Model files of format 1, which every later version must open, with what they predicted when
// scripts/make-golden-models.ts made them. They are never made again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

function golden(name: string) {
  const stem = join(import.meta.dirname, `format-1-${name}`);
  const predictions = JSON.parse(readFileSync(`${stem}.json`, 'utf8'));
  return { name, path: `${stem}.outscope`, predictions };
}

export const GOLDEN = {
  words: golden('words'),
  bilstm: golden('bilstm'),
  transformer: golden('transformer'),
};
