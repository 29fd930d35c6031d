// Bundles the parts of two large libraries that are in use, so that an install carries under 1 MB
// of them rather than ECharts' 60 MB and the hub client's 12 MB.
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

/** Only uploads use this, but it does not say that it can be dropped. */
const dropXet = {
  name: 'drop-xet',
  setup: ({ onResolve }) =>
    onResolve({ filter: /xetchunk-wasm$/ }, () => ({ external: true, sideEffects: false })),
};

await bundle(['@huggingface/hub/LICENSE'], {
  entryPoints: ['lib/pretrained/hub/client.ts'],
  outdir: 'dist/lib/pretrained/hub',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  plugins: [dropXet],
});
