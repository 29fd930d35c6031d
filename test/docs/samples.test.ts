// Runs the TypeScript samples and `outscope` commands of the README and the docs, each block in a
// new folder that has the files they name.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

import { transformSync } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';

import { packageRoot } from '../../lib/addon/package-root.js';
import { generateCsv, MAIN } from '../cli/harness.js';
import { zip } from '../data/archives.js';
import { scratchFolders } from '../data/scratch.js';
import { standInEncoders } from '../support/stand-in-encoders.js';
import { blocksIn, PAGES } from './pages.js';

const csv = (seed: number, rowsEach: number) =>
  generateCsv(seed, rowsEach, 'oos')
    .replaceAll(',cook', ',refund')
    .replaceAll(',travel', ',cancel_order');
const named = (names: string[], content) =>
  Object.fromEntries(names.map((name) => [name, content]));

const files = {
  ...named(['intents.csv', 'train.csv', 'es.csv', 'examples/shop/train.csv'], csv(1, 20)),
  ...named(['test.csv', 'dev.csv', 'corrections.csv', 'examples/shop/test.csv'], csv(2, 20)),
  // Numbered, since a budget counts distinct texts.
  'traffic.csv': csv(3, 700).replace(/,oos$/gm, (label, place) => ` ${place}${label}`),
  'past.csv': csv(1, 700),
  'logs.jsonl': '{"id":1,"text":"where is my parcel"}\n',
  'oos.txt': 'tell me a joke\nwho won the match\n',
  'my-bot.zip': zip({ 'intents.csv': csv(1, 20) }),
  'requests.txt': 'where is my parcel\n',
  'rasa-bot/data/nlu.yml': 'nlu:\n- intent: greet\n  examples: |\n    - hello\n',
  // What a sample takes for granted from the page around it.
  'context.mjs': `
    import * as outscope from 'outscope';
    import * as parts from 'outscope/parts';
    const detector = await outscope.Detector.load('bot.outscope');
    const [dataset, rows, traffic] = await Promise.all(
      ['train.csv', 'test.csv', 'traffic.csv'].map((file) => outscope.loadDataset(file)),
    );
    const evaluation = await outscope.evaluate(detector, rows);
    Object.assign(globalThis, outscope, parts, {
      detector, newer: detector, older: detector, path: 'own.outscope',
      dataset, trainingRows: dataset, rows, heldOutRows: rows, traffic,
      evaluation, comparison: outscope.compare(evaluation, evaluation),
    });`,
};
const folderOf = scratchFolders();

async function runAmongFiles(command: string, args: string[], extra = {}) {
  const cwd = folderOf({ ...files, ...extra });
  const link = join(cwd, 'node_modules', 'outscope');
  fs.mkdirSync(dirname(link));
  fs.symlinkSync(packageRoot, link);
  const env = { ...standInEncoders(cwd), NODE: process.execPath, MAIN };
  const running = promisify(execFile)(command, args, { cwd, env });
  running.child.stdin.end();
  await running;
  return cwd;
}

beforeAll(async () => {
  const args = [MAIN, 'train', 'past.csv', '-o', 'model', '--preset=fast'];
  const model = fs.readFileSync(join(await runAmongFiles(process.execPath, args), 'model'));
  Object.assign(
    files,
    named(
      ['bot', 'shop', 'old', 'new'].map((name) => `${name}.outscope`),
      model,
    ),
  );
});

it.each(blocksIn(PAGES, 'ts'))('$place runs', async ({ code }) => {
  // As the target is Node 20, `using` is compiled as TypeScript would compile it.
  const sample = transformSync(code, { loader: 'ts', target: 'node20' }).code;
  const args = ['--import', './context.mjs', 'sample.mjs'];
  await runAmongFiles(process.execPath, args, { 'sample.mjs': sample });
});

const shellBlocks = blocksIn(PAGES, 'sh').map(({ place, code }) => ({
  place,
  lines: code.replaceAll('\\\n', '').replaceAll('npx outscope', 'outscope').split('\n'),
}));
const commandBlocks = shellBlocks
  .map(({ place, lines }) => ({
    place,
    // A GPU's commands have tests of their own.
    lines: lines.filter((line) => line.startsWith('outscope ') && !line.includes('cuda')),
  }))
  .filter(({ lines }) => lines.length > 0);

it.each(commandBlocks)('$place runs', async ({ lines }) => {
  await runAmongFiles('sh', ['-ec', ['outscope() { "$NODE" "$MAIN" "$@"; }', ...lines].join('\n')]);
});

it('every `npm run` names a script', () => {
  const { scripts } = JSON.parse(fs.readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  const used = PAGES.flatMap(({ text }) => [...text.matchAll(/npm run ([\w:]+)/g)]);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(used.map(([, name]) => name)));
});
