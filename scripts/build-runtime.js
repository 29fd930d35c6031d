// Builds the runtime addon from binding.gyp, unless a prebuild fits and --from-source is not given.
// It is npm's install script, so it is plain JavaScript and runs before anything is compiled.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const require = createRequire(import.meta.url);
const root = dirname(dirname(fileURLToPath(import.meta.url)));

function fail(message) {
  process.stderr.write(`outscope: cannot build the runtime addon: ${message}\n`);
  process.exit(1);
}

function prebuildFits() {
  const { argv, env: settings } = process;
  if (argv.includes('--from-source') || settings.npm_config_build_from_source === 'true')
    return false;
  // Loading is the only proof of fit, and a misfit can crash, so another process tries it.
  const load = `require(${JSON.stringify(require.resolve('node-gyp-build'))})('.')`;
  const env = { ...process.env, PREBUILDS_ONLY: '1' };
  return (
    existsSync(join(root, 'prebuilds')) &&
    spawnSync(process.execPath, ['-e', load], { cwd: root, env }).status === 0
  );
}

/** The folder above Node's own include/node. Without it, node-gyp would download a copy. */
function nodeFolder() {
  // Node's installer for Windows has no headers, so there node-gyp must.
  if (process.platform === 'win32') return process.env.npm_config_nodedir;
  const folder = process.env.npm_config_nodedir || dirname(dirname(process.execPath));
  if (!existsSync(join(folder, 'include', 'node', 'common.gypi'))) {
    fail(
      `Node's headers are not in ${join(folder, 'include', 'node')}; ` +
        'install them, or set npm_config_nodedir to the folder that holds include/node',
    );
  }
  return folder;
}

function nodeGyp(...args) {
  // npm tells its scripts where its own copy is.
  const script = process.env.npm_config_node_gyp;
  if (!script) fail("it needs npm's node-gyp; run `npm run build` or `npm rebuild outscope`");
  const { status } = spawnSync(process.execPath, [script, ...args, '--loglevel=error'], {
    cwd: root,
    // Standard output is left to npm, where `npm pack` names its tarball.
    stdio: ['ignore', process.stderr, process.stderr],
    // Otherwise make announces every folder it enters, even with nothing to do.
    env: { ...process.env, MAKEFLAGS: '--silent' },
  });
  if (status !== 0) fail('node-gyp failed; it needs Python, make and a C++20 compiler');
}

function build() {
  const nodedir = nodeFolder();
  const stampPath = join(root, 'build', 'configured-for.txt');
  const stamp = [root, nodedir, process.version, readFileSync(join(root, 'binding.gyp'))].join(
    '\n',
  );
  if (!existsSync(stampPath) || readFileSync(stampPath, 'utf8') !== stamp) {
    process.stderr.write('Building the runtime addon\n');
    nodeGyp('configure', ...(nodedir ? [`--nodedir=${nodedir}`] : []));
    writeFileSync(stampPath, stamp);
  }
  nodeGyp('build', `--jobs=${availableParallelism()}`);
}

if (!prebuildFits()) build();
