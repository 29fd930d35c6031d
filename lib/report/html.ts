import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { packageRoot } from '../addon/package-root.js';
import { OutscopeError } from '../errors.js';
import { checkEvaluation } from '../evaluation/check.js';
import type { Evaluation } from '../evaluation/summarise.js';
import { checkOptions, OBJECTS, type Range } from '../option-ranges.js';
import type { Review } from '../review/review.js';
import { reportData, type ReportOptions } from './data.js';
import type { LabellingData, LabellingOptions } from './labelling-data.js';

/** By this a file is known to be a report. */
export const REPORT_MARK = '<meta name="generator" content="Outscope">';

export const LABELLING_MARK = '<meta name="generator" content="Outscope review">';

/** scripts/bundle.js bundles each page's folder, with its libraries, under the folder's name. */
const PAGES = {
  page: { title: 'Outscope report', mark: REPORT_MARK },
  labelling: { title: 'Outscope review', mark: LABELLING_MARK },
};

const STRINGS: Range = { wording: 'a string', holds: (value) => typeof value === 'string' };

/** Documented where it is exported, in lib/index.ts. */
export async function htmlReport(
  evaluation: Evaluation,
  options: ReportOptions = {},
): Promise<string> {
  checkEvaluation('htmlReport', evaluation, 'outcomes');
  checkOptions('htmlReport', options, {
    title: STRINGS,
    model: STRINGS,
    facts: OBJECTS,
    comparison: OBJECTS,
    gate: OBJECTS,
  });
  return pageOf('page', reportData(evaluation, options));
}

/** Documented where it is exported, in lib/index.ts. */
export async function labellingPage(
  found: Review,
  options: LabellingOptions = {},
): Promise<string> {
  if (!Array.isArray((Object(found) as Partial<Review>).queue)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      'labellingPage needs what `await review(detector, texts)` gives',
    );
  }
  checkOptions('labellingPage', options, { model: STRINGS, queue: STRINGS });
  const { model = 'bot.outscope', queue = 'queue.csv' } = options;
  const texts = [found.queue.map(({ text }) => text), found.topics.map((topic) => topic.texts)];
  const id = createHash('sha256').update(JSON.stringify(texts)).digest('hex');
  return pageOf('labelling', { review: found, model, queue, id } satisfies LabellingData);
}

async function pageOf(name: keyof typeof PAGES, data: object): Promise<string> {
  const bundle = join(packageRoot, 'dist', 'lib', 'report', name);
  const [script, style] = await Promise.all(
    ['js', 'css'].map((extension) => readFile(`${bundle}.${extension}`, 'utf8')),
  );
  // Users' text enters only as JSON. With no "<" in it, nothing there can end its element.
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  // The page may run its own script and no other, and may fetch nothing.
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${PAGES[name].mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${PAGES[name].title}</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="data">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}
