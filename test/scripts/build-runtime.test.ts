// The install script, in a stand-in package whose addon is a few lines of C.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterAll, expect, it } from 'vitest';

import { packageRoot } from '../../lib/addon/package-root.js';

const root = fs.mkdtempSync(join(tmpdir(), 'outscope-install-'));
afterAll(() => fs.rmSync(root, { recursive: true }));

function install(env = {}) {
  const options = { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync('npm', ['run', '--silent', 'install'], options);
  return { status, output: stdout + stderr };
}

it('builds once, skips the build for a prebuild that loads, and never downloads', () => {
  const files = {
    'package.json': '{"type": "module", "scripts": {"install": "node scripts/build-runtime.js"}}',
    'binding.gyp': '{"targets": [{"target_name": "outscope_runtime", "sources": ["addon.c"]}]}',
    'addon.c': '#include <node_api.h>\nNAPI_MODULE_INIT() { return exports; }\n',
  };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(root, name), text);
  fs.cpSync(join(packageRoot, 'scripts/build-runtime.js'), join(root, 'scripts/build-runtime.js'));
  fs.symlinkSync(join(packageRoot, 'node_modules'), join(root, 'node_modules'));

  const built = join(root, 'build/Release/outscope_runtime.node');
  expect(install()).toEqual({ status: 0, output: expect.stringContaining('addon.o') });
  const { mtimeMs } = fs.statSync(built);
  expect(install()).toEqual({ status: 0, output: '' });
  expect(fs.statSync(built).mtimeMs).toBe(mtimeMs);

  const prebuild = join(root, `prebuilds/${process.platform}-${process.arch}/outscope.node`);
  fs.cpSync(built, prebuild);
  fs.rmSync(join(root, 'build'), { recursive: true });
  expect(install()).toEqual({ status: 0, output: '' });
  expect(fs.existsSync(built)).toBe(false);

  fs.writeFileSync(prebuild, 'built for another machine');
  expect(install({ npm_config_nodedir: root })).toEqual({
    status: 1,
    output: expect.stringMatching(/^outscope: .* Node's headers are not in .*\n$/),
  });
});
