import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { packageRoot } from '../addon/package-root.js';
import { checkEvaluation } from '../evaluation/check.js';
import type { Evaluation } from '../evaluation/summarise.js';
import { checkOptions, OBJECTS } from '../option-ranges.js';
import { reportData, type ReportOptions } from './data.js';

/** By this a file is known to be a report. */
export const REPORT_MARK = '<meta name="generator" content="Outscope">';

/** Where scripts/bundle.js bundles the folder `page`, with its charting library. */
const BUNDLE = join(packageRoot, 'dist', 'lib', 'report', 'page');

/** Documented where it is exported, in lib/index.ts. */
export async function htmlReport(
  evaluation: Evaluation,
  options: ReportOptions = {},
): Promise<string> {
  checkEvaluation('htmlReport', evaluation, 'outcomes');
  checkOptions('htmlReport', options, {
    title: { wording: 'a string', holds: (value) => typeof value === 'string' },
    facts: OBJECTS,
    comparison: OBJECTS,
    gate: OBJECTS,
  });
  const [script, style] = await Promise.all(
    ['js', 'css'].map((extension) => readFile(`${BUNDLE}.${extension}`, 'utf8')),
  );
  // Users' text enters only as JSON. With no "<" in it, nothing there can end its element.
  const json = JSON.stringify(reportData(evaluation, options)).replaceAll('<', '\\u003c');
  // The page may run its own script and no other, and may fetch nothing.
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${REPORT_MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Outscope report</title>
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">${json}</script>
<script>${script}</script>
</body>
</html>
`;
}
