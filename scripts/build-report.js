// Bundles the report's page with the parts of ECharts that it uses, so that an install carries
// 0.6 MB of it rather than the whole 60 MB package.
import { readFileSync } from 'node:fs';
import { URL } from 'node:url';

import { build } from 'esbuild';

/** Every report is a copy of these libraries, and their licences ask to travel with it. */
const NOTICES = [
  'echarts/NOTICE',
  'echarts/LICENSE',
  'echarts/licenses/LICENSE-d3',
  'zrender/LICENSE',
  'tslib/LICENSE.txt',
];

const notices = NOTICES.map((name) => {
  const text = readFileSync(new URL(`../node_modules/${name}`, import.meta.url), 'utf8');
  // HTML turns CRLF into LF, after which the script would not match its hash in the page's policy.
  return `${name}\n\n${text.replaceAll('\r', '').trim()}`;
});

await build({
  entryPoints: [
    { in: 'lib/report/page/main.ts', out: 'page' },
    { in: 'lib/report/page/style.css', out: 'page' },
  ],
  outdir: 'dist/lib/report',
  bundle: true,
  minify: true,
  target: 'es2022',
  legalComments: 'none',
  footer: { js: `/*!\n${notices.join('\n\n\n')}\n*/` },
  logLevel: 'warning',
});
