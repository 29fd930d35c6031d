// What each folder of native/ may include. .dependency-cruiser.js checks the same of lib/.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, it } from 'vitest';

import { packageRoot } from '../lib/addon/package-root.js';

const NATIVE = join(packageRoot, 'native');
const includes = readdirSync(NATIVE, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.(h|cpp|cuh?)$/.test(file))
  .flatMap((file) => {
    const found = readFileSync(join(NATIVE, file), 'utf8').matchAll(/^#\s*include [<"](.+)[>"]/gm);
    return [...found].map(([, header]) => ({ file, header }));
  });

it.each([
  ['Node-API', /^(napi|node_api)\.h$/, /^binding\//],
  ['the binding', /^binding\//, /^binding\//],
  ['LibTorch', /^(ATen|c10|torch)\//, /^trainer\//],
  ['the trainer', /^trainer\//, /^(trainer\/|binding\/trainer_addon)/],
  ['the runtime', /^runtime\//, /^(runtime\/|binding\/runtime_addon)/],
  ['intrinsics', /intrin\.h$|^arm_/, /^kernels\/simd\//],
])('%s is included only where it belongs', (_, headers, allowed) => {
  const users = includes.filter(({ header }) => headers.test(header));
  expect(users).not.toEqual([]);
  expect(users.filter(({ file }) => !allowed.test(file))).toEqual([]);
});
