// The packed package, installed with no scripts and used with no compiler on the PATH.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';

import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';

import { packageRoot } from '../../lib/addon/package-root.js';
import { cacheFolder } from '../../lib/addon/setup/cache.js';
import { generateCsv, QUICK } from '../cli/harness.js';
import { GOLDEN } from '../model/golden/index.js';
import { tinyFolder } from '../pretrained/fixtures.js';
import { CLI, emptyProject, TRAINED } from './project.js';

const { folder, write, attempt, run } = emptyProject();
const installed = join(folder, 'node_modules', 'outscope');
const NO_TOOLS = { PATH: join(folder, 'no-tools'), OUTSCOPE_CACHE: join(folder, 'cache') };
const node = (...args: string[]) => run(process.execPath, args, NO_TOOLS);

/** A transformer, since it alone needs the subword library. */
const { path: MODEL, predictions } = GOLDEN.transformer;
const { text, intent } = predictions.find(({ reason }) => reason === 'match');
const PREDICT = `Detector.load(${JSON.stringify(MODEL)})
  .then((detector) => detector.predict(${JSON.stringify(text)}))
  .then(({ intent }) => console.log(intent));`;
const ESM = write('app.mjs', `import { Detector } from 'outscope';\n${PREDICT}`);
const COMMONJS = write('app.cjs', `const { Detector } = require('outscope');\n${PREDICT}`);

function pack() {
  const output = run('npm', ['pack', '--pack-destination', folder], {}, packageRoot);
  return join(folder, output.split('\n').at(-1));
}

beforeAll(() => {
  const tarball = process.env.OUTSCOPE_TEST_TARBALL ?? pack();
  run('npm', ['install', '--ignore-scripts', '--no-audit', '--prefer-offline', tarball]);
});

it('takes at most 40 MB of disk with all its dependencies', () => {
  expect(1024 * parseInt(run('du', ['-sk', 'node_modules']))).toBeLessThanOrEqual(40e6);
});

it('trains with the prebuilt trainer, and reports', () => {
  // The machine's LibTorch is lent to an empty cache, to spare the download.
  const libraries = fs.existsSync(cacheFolder()) ? fs.readdirSync(cacheFolder()) : [];
  const lent = libraries.filter((name) => name.startsWith('libtorch-'));
  fs.mkdirSync(NO_TOOLS.OUTSCOPE_CACHE);
  for (const name of lent) {
    fs.symlinkSync(join(cacheFolder(), name), join(NO_TOOLS.OUTSCOPE_CACHE, name));
  }
  const env = { ...NO_TOOLS, LIBTORCH: '', ...(lent.length === 0 && { PATH: process.env.PATH }) };
  const setUp = attempt(process.execPath, [CLI, 'setup'], env);
  expect([setUp.status, setUp.stderr]).toEqual([0, expect.stringMatching(/prebuilt trainer\n$/)]);

  run(process.execPath, [CLI, 'train', 'train.csv', '-o', 'bot.outscope', ...QUICK], env);
  expect(node(CLI, 'predict', 'bot.outscope', TRAINED.text)).toMatch(`${TRAINED.intent}\t`);
  node(CLI, 'evaluate', 'bot.outscope', 'train.csv', '--html', 'report.html');
  expect(fs.statSync(join(folder, 'report.html')).size).toBeGreaterThan(100_000);
});

it('trains, teaches and explains with the instant preset, an empty cache and no Python', () => {
  const env = { ...NO_TOOLS, LIBTORCH: '', OUTSCOPE_CACHE: join(folder, 'empty-cache') };
  const outscope = (...args: string[]) => run(process.execPath, [CLI, ...args], env);
  const [model, rows] = ['instant.outscope', write('few.csv', generateCsv(1, 4))];
  outscope('train', rows, '--preset=instant', '--encoder', tinyFolder('bert'), '-o', model);
  expect(outscope('predict', model, TRAINED.text)).toMatch(`${TRAINED.intent}\t`);
  outscope('teach', model, write('lesson.csv', 'text,intent\nluggage soup,pack\n'), '-o', model);
  expect(outscope('predict', model, '--explain', 'luggage soup')).toMatch(/^ {2}pack$/m);
  expect(fs.existsSync(env.OUTSCOPE_CACHE)).toBe(false);
});

it('has all that its modules import', () => {
  const modules = fs
    .readdirSync(join(installed, 'dist'), { recursive: true, encoding: 'utf8' })
    .filter(
      (name) => name.endsWith('.js') && !/(report.(page|labelling)|cli.main)\.js$/.test(name),
    );
  expect(modules).toContain(join('lib', 'pretrained', 'hub', 'client.js'));
  const imports = modules.map((name) => `import './node_modules/outscope/dist/${name}';`);
  node(write('all.mjs', imports.join('\n')));
});

it('needs no compiler in its install script either', () => {
  expect(node(join(installed, 'scripts', 'build-runtime.js'))).toBe('');
  expect(fs.existsSync(join(installed, 'build'))).toBe(false);
});

it('has types for ES modules and for CommonJS', () => {
  const source = `import { Detector } from 'outscope';
    import { energyScore } from 'outscope/parts';
    export async function use(): Promise<string | null> {
      using detector = await Detector.load('bot.outscope', { score: energyScore() });
      // @ts-expect-error A text is a string.
      detector.predictSync(42);
      return detector.predictSync('hello').intent;
    }`;
  const modules = join(packageRoot, 'node_modules');
  node(
    ...[join(modules, 'typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext'],
    ...['--typeRoots', join(modules, '@types'), '--types', 'node'],
    ...[write('use.mts', source), write('use.cts', source)],
  );
});

describe('prediction', () => {
  it.each([ESM, COMMONJS].map((path) => basename(path)))('works from %s', (script) => {
    expect(node(script)).toBe(intent);
  });

  it('works where nothing may be written, started or connected to', () => {
    const offline = `require('node:net').Socket.prototype.connect = () => process.exit(9);`;
    const [permission] = ['--permission', '--experimental-permission'].filter((flag) =>
      process.allowedNodeEnvironmentFlags.has(flag),
    );
    const flags = [permission, '--allow-fs-read=*', '--allow-addons'];
    expect(node(...flags, '--require', write('offline.cjs', offline), ESM)).toBe(intent);
  });

  it('loads no training, reader or report code, and few libraries', () => {
    const coverage = join(folder, 'coverage');
    run(process.execPath, [ESM], { NODE_V8_COVERAGE: coverage });
    const [report] = fs.readdirSync(coverage).map((name) => join(coverage, name));
    const urls = JSON.parse(fs.readFileSync(report, 'utf8')).result.map(({ url }) => url);
    const packages = urls.flatMap((url) => /.*node_modules\/((@.*?\/)?.*?)\//.exec(url)?.[1] ?? []);
    const unwanted =
      /lib\/(training|pretrained|report|cli|addon\/(setup|trainer)|data\/(formats|read|load))/;
    expect(urls.filter((url) => unwanted.test(url))).toEqual([]);
    expect(new Set(packages)).toEqual(
      new Set(['outscope', 'node-gyp-build', '@huggingface/tokenizers', 'leven', 'node-cpu-count']),
    );
  });

  const bundle = (format: 'cjs' | 'esm', external: string[] = []) => {
    const outfile = join(folder, 'out', format === 'cjs' ? 'app.cjs' : 'app.mjs');
    buildSync({ entryPoints: [ESM], outfile, bundle: true, platform: 'node', format, external });
    return outfile;
  };

  it.each(['cjs', 'esm'] as const)('works from an esbuild bundle as %s', (format) => {
    expect(node(bundle(format))).toBe(intent);
    expect(node(bundle(format, ['outscope']))).toBe(intent);
  });

  it('says what a bundle lacks when it is taken away from the package', () => {
    const moved = join(fs.mkdtempSync(join(tmpdir(), 'outscope-')), 'app.cjs');
    onTestFinished(() => fs.rmSync(dirname(moved), { recursive: true }));
    fs.copyFileSync(bundle('cjs'), moved);
    expect(attempt(process.execPath, [moved]).stderr).toContain(
      'install outscope in a node_modules',
    );
  });

  it('says what is missing on a platform with no prebuild', () => {
    const args = [CLI, 'predict', MODEL, text];
    const { status, stderr } = attempt(process.execPath, args, { npm_config_arch: 'riscv64' });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^outscope: .*arch=riscv64.*npm rebuild outscope.*compiler\n$/);
  });
});
