// Bundles the two pages, and the parts of four large libraries that are in use, so that an install carries 3 MB
// of them rather than ECharts' 60 MB, the hub client's 12 MB, the language detector's 9 MB and jschardet's 7 MB.
import { readFileSync } from 'node:fs';
import { URL } from 'node:url';

import { build } from 'esbuild';

/** A bundle is a copy of its libraries, and their licences ask to travel with it. */
function bundle(noticeFiles, options) {
  const notices = noticeFiles.map((name) => {
    const text = readFileSync(new URL(`../node_modules/${name}`, import.meta.url), 'utf8');
    // HTML turns CRLF into LF, after which the script would not match its hash in the page's policy.
    return `${name}\n\n${text.replaceAll('\r', '').trim()}`;
  });
  const footer = { js: `/*!\n${notices.join('\n\n\n')}\n*/` };
  return build({ bundle: true, legalComments: 'none', logLevel: 'warning', footer, ...options });
}

await bundle(
  [
    'echarts/NOTICE',
    'echarts/LICENSE',
    'echarts/licenses/LICENSE-d3',
    'zrender/LICENSE',
    'tslib/LICENSE.txt',
  ],
  {
    entryPoints: [
      { in: 'lib/report/page/main.ts', out: 'page' },
      { in: 'lib/report/page/style.css', out: 'page' },
    ],
    outdir: 'dist/lib/report',
    minify: true,
    target: 'es2022',
  },
);

/** For imports that only unused code needs, and that do not say that they can be dropped. */
const drop = (filter) => ({
  name: 'drop',
  setup: ({ onResolve }) => onResolve({ filter }, () => ({ external: true, sideEffects: false })),
});

await bundle(['csv-stringify/LICENSE'], {
  entryPoints: [
    { in: 'lib/report/page/labelling/main.ts', out: 'labelling' },
    { in: 'lib/report/page/labelling/style.css', out: 'labelling' },
  ],
  outdir: 'dist/lib/report',
  minify: true,
  target: 'es2022',
  alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
  plugins: [drop(/^node:/)],
});

await bundle(['@huggingface/hub/LICENSE'], {
  entryPoints: ['lib/pretrained/hub/client.ts'],
  outdir: 'dist/lib/pretrained/hub',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // Only uploads use this.
  plugins: [drop(/xetchunk-wasm$/)],
});

await bundle(['eld/LICENSE'], {
  entryPoints: ['lib/training/messages/detector.ts'],
  outdir: 'dist/lib/training/messages',
  format: 'esm',
  target: 'node20',
  minify: true,
  charset: 'utf8',
});

await bundle(['jschardet/LICENSE'], {
  entryPoints: ['lib/data/detector.ts'],
  outdir: 'dist/lib/data',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  minify: true,
});
