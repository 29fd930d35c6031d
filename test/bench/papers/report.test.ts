import { copyFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterEach, beforeEach, describe, expect, it } from 'vitest';

import { geometryOf } from '../../../bench/papers/measure.js';
import { scoreHistograms } from '../../../bench/papers/report/analyses/distributions.js';
import { mostConfused } from '../../../bench/papers/report/analyses/errors.js';
import { ANALYSES } from '../../../bench/papers/report/analyses/index.js';
import { f1WithDevRows } from '../../../bench/papers/report/analyses/sweeps.js';
import { claimTables } from '../../../bench/papers/report/claims.js';
import { confusionOf, rate } from '../../../bench/papers/report/detection.js';
import { interClassDistance } from '../../../bench/papers/report/geometry.js';
import { analysisTables } from '../../../bench/papers/report/tables.js';
import { writeReport } from '../../../bench/papers/report/write.js';
import type { Result, StoredRows } from '../../../bench/papers/result.js';
import { expectClose } from '../../support/compare.js';
import { madeUpResult, runsOf } from './made-up-results.js';

const results = [1, 2, 3].map((seed) => madeUpResult(seed));
const complete = runsOf((_, seed) => results[seed - 1]);

const rowsOf = (labels: number[], predicted: number[], energy: number[]): StoredRows => ({
  labels,
  predicted,
  readable: labels.map(() => true),
  scores: { energy },
});

describe('figures', () => {
  it('takes its thresholds from the dev rows alone', () => {
    // Dev puts the threshold at 2; the best for the test rows would be 5.
    const dev = rowsOf([0, -1], [0, 0], [1, 3]);
    const test = rowsOf([0, 1, 1, -1], [0, 0, 1, 1], [0, 1, 4, 6]);
    expect(confusionOf({ ...results[0], dev, test }, 'energy').errors).toEqual({
      wrongIntents: 1,
      falseRejects: 1,
      falseAccepts: 0,
    });
  });

  it('gives the plain F1 when every out-of-scope dev row is drawn, and none for more', () => {
    const plain = rate('outOfScopeF1', 'gda', 'per-intent')(results[0])!;
    expectClose(f1WithDevRows(100, 'gda', 'per-intent')(results[0])!, plain, 1e-12);
    expect(f1WithDevRows(10, 'gda', 'per-intent')(results[0])).not.toBeCloseTo(plain);
    expect(f1WithDevRows(101, 'gda', 'per-intent')(results[0])).toBeNull();
  });

  it('measures centres, variances and distances', async () => {
    const features = Float32Array.of(-1, 0, 1, 0, 3, 1, 3, 7, 0, -12);
    const rows = { features, logits: features, labels: Int32Array.of(0, 0, 1, 1, 2) };
    const raw = await geometryOf(rows, { intents: 3, classes: 3, dimensions: 2 });
    expect(raw.variances).toEqual([1, 9, 0]);
    // The centres are (0, 0), (3, 4) and (0, -12).
    const result = { ...results[0], geometry: { raw, unit: raw } };
    expectClose(interClassDistance('raw', 1)(result)!, (5 + 5 + 12) / 3, 1e-12);
  });

  it('puts every row in exactly one bin of a histogram', () => {
    const totals = new Map<string, number>();
    for (const { panel, series, samples } of scoreHistograms.points(complete)) {
      totals.set(panel + series, (totals.get(panel + series) ?? 0) + samples[0]!);
    }
    expectClose([...totals.values()], Array(8).fill(100), 1e-12);
  });

  it('finds the intents that are confused most', () => {
    const dev = rowsOf([0, 4, 4, -1, -1, -1, 5, 5, 5], [1, 2, 2, 3, 3, 3, 5, 5, 5], []);
    expect(mostConfused([{ ...results[0], dev }], 3)).toEqual([4, 2, 0]);
  });

  it("gives the training cost with and without rcl's first model", () => {
    const runs = runsOf(({ objective }) =>
      objective === 'scl' ? { ...results[0], epochs: results[0].epochs.slice(1) } : results[0],
    );
    expect(analysisTables(runs).join()).toMatch(
      /1\.33 ± 0\.00 \(1\.10\) +\| 1\.00 ± 0\.00 \(1\.10\)/,
    );
  });

  it('lets a claim hold only on the dataset where its model is better', () => {
    const perfect = (result: Result): Result => {
      const separate = (rows: StoredRows): StoredRows => ({
        ...rows,
        scores: { ...rows.scores, energy: rows.labels.map((label) => Number(label < 0)) },
      });
      return { ...result, dev: separate(result.dev), test: separate(result.test) };
    };
    const better = ['clinc-full/rcl', 'clinc-small/scl'];
    const runs = runsOf(({ name }, seed) =>
      better.includes(name) ? perfect(results[seed - 1]) : results[seed - 1],
    );
    expect(claimTables(runs).join()).toMatch(
      /rcl beats scl under energy.*holds.*reversed.*not shown/,
    );
  });
});

describe('the written report', () => {
  let out: string;
  let docs: string;
  const page = () => readFile(join(docs, 'reproduction.md'), 'utf8');

  beforeEach(async () => {
    out = await mkdtemp(join(tmpdir(), 'outscope-papers-'));
    docs = join(out, 'docs');
    await mkdir(docs);
    await copyFile(
      new URL('../../../docs/reproduction.md', import.meta.url),
      join(docs, 'reproduction.md'),
    );
  });
  afterEach(() => rm(out, { recursive: true }));

  it('fills the page and draws every figure, then withdraws them when the results go', async () => {
    await writeReport(complete, out, docs);
    const filled = await page();
    expect(filled).toContain('80 of the 80 planned jobs');
    expect(filled).toMatch(/\| Energy \+ Margin .*\d ± [\d.]+ \(74\.1\)/);
    expect(filled).not.toMatch(/NaN|undefined|Infinity/);
    for (const { name } of ANALYSES) {
      expect(filled).toContain(`(figures/${name}.svg)`);
      const svg = await readFile(join(docs, 'figures', `${name}.svg`), 'utf8');
      expect(svg).toMatch(/^<svg/);
      expect(svg).not.toContain('NaN');
      const [point] = JSON.parse(await readFile(join(out, 'analyses', `${name}.json`), 'utf8'));
      expect(point.mean).toBeTypeOf('number');
    }

    await writeReport(
      runsOf(() => undefined),
      out,
      docs,
    );
    expect(await page()).toContain('missing (74.1)');
    expect(await page()).not.toMatch(/\d ± |p = 0\.\d{3}|!\[/);
    expect(await readdir(join(docs, 'figures'))).toEqual([]);
  });

  it('reports a run that has only begun', async () => {
    const runs = runsOf(({ name }, seed) =>
      name === 'clinc-full/cross-entropy' && seed === 1 ? results[0] : undefined,
    );
    await writeReport(runs, out);
    const report = await readFile(join(out, 'report.md'), 'utf8');
    expect(report).toMatch(/\| Energy .*\[1 of 3\] \(69\.6\)/);
    expect(report).toContain('Some points are missing');
    for (const name of await readdir(join(out, 'figures'))) {
      expect(await readFile(join(out, 'figures', name), 'utf8'), name).not.toContain('NaN');
    }
  });

  it('leaves alone a page that lacks a marker', async () => {
    const damaged = (await page()).replace('<!-- end: claims -->', '');
    await writeFile(join(docs, 'reproduction.md'), damaged);
    await expect(
      writeReport(
        runsOf(() => undefined),
        out,
        docs,
      ),
    ).rejects.toThrow('end: claims');
    expect(await page()).toBe(damaged);
  });
});
