import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { packageRoot } from '../../lib/addon/package-root.js';

const manual = readdirSync(join(packageRoot, 'docs')).filter((name) => name.endsWith('.md'));

export const PAGES = ['README.md', 'CHANGELOG.md', ...manual.map((name) => `docs/${name}`)].map(
  (path) => ({ path, text: readFileSync(join(packageRoot, path), 'utf8') }),
);

/** The fenced blocks in one language, each with its page and line. */
export function blocksIn(pages: typeof PAGES, language: string) {
  const fenced = new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm');
  return pages.flatMap(({ path, text }) =>
    [...text.matchAll(fenced)].map(({ 1: code, index }) => ({
      place: `${path}:${text.slice(0, index).split('\n').length}`,
      code,
    })),
  );
}
