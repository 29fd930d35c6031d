// NLP.js as a peer. It has its own package.json, so that only those who run a benchmark install it.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { packageRoot } from '../../lib/addon/package-root.js';
import type { Dataset } from '../../lib/index.js';

const FOLDER = join(packageRoot, 'bench', 'peers', 'nlpjs');

/** Its label for out of scope. */
export const NONE = 'None';

export interface Classification {
  readonly intent: string;
  readonly score: number;
}

/** The part of its `Nlp` class that is used; the packages ship no types. */
export interface Nlp {
  addDocument(locale: string, text: string, intent: string): void;
  train(): Promise<unknown>;
  /** The intents alone, best first. It keeps the stems of each text that it has seen. */
  classify(locale: string, text: string): Promise<{ classifications: readonly Classification[] }>;
  /** The model file's contents. */
  export(minified: boolean): string;
  import(model: string): void;
}

export function installNlpjs(): void {
  // npm writes this last, so an interrupted install is redone.
  if (existsSync(join(FOLDER, 'node_modules', '.package-lock.json'))) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund', {
    cwd: FOLDER,
    stdio: ['ignore', process.stderr, process.stderr],
  });
}

/** An untrained English model, which prints and saves nothing. */
export function createNlpjs(): Nlp {
  installNlpjs();
  const require = createRequire(join(FOLDER, 'package.json'));
  const core = require('@nlpjs/core') as { containerBootstrap(): { use(plugin: unknown): void } };
  const english = require('@nlpjs/lang-en-min') as { LangEn: unknown };
  const nlp = require('@nlpjs/nlp') as { Nlp: new (settings: object) => Nlp };
  const container = core.containerBootstrap();
  container.use(english.LangEn);
  // The None feature counts unknown words as evidence that a text is out of scope.
  const nlu = { log: false, useNoneFeature: true };
  return new nlp.Nlp({ container, languages: ['en'], autoSave: false, nlu });
}

/** Trains on all of `rows`. */
export async function trainNlpjs(rows: Dataset): Promise<Nlp> {
  const nlp = createNlpjs();
  for (const { text, intent } of rows) nlp.addDocument('en', text, intent ?? NONE);
  await nlp.train();
  return nlp;
}
