import { describe, expect, it, onTestFinished } from 'vitest';

import { runtime } from '../../lib/addon/runtime.js';
import { Random } from '../../lib/random.js';
import { expectClose } from '../support/compare.js';
import {
  dot,
  lengthOf,
  onEachTarget,
  raggedLengths,
  randomTexts,
  randomWeights,
  range,
  rowOf,
  SMALL,
  tokenRows,
  uniform,
} from '../support/network.js';

const { Network, Readout, Workers } = runtime();

const weights = randomWeights(SMALL);
const OUTPUTS = { intents: 5, classes: 5, dimensions: 32 };
const EVERYTHING = {
  temperature: 0.8,
  logits: true,
  features: true,
  neighbours: { points: uniform(300 * 32, 0.3, new Random(3)), count: 4, unitLength: true },
};
const floats = (...values: number[]) => Float32Array.from(values);

function startWorkers(threads: number) {
  const workers = new Workers(threads);
  onTestFinished(() => workers.close());
  return workers;
}

function expectRow(batch, row: number, rows: number, alone) {
  const entries = Object.entries(batch).map(([name, values]) => [name, rowOf(values, row, rows)]);
  expect(Object.fromEntries(entries)).toEqual(alone);
}

onEachTarget(runtime(), () => {
  describe("a text's readings", () => {
    const texts = randomTexts([0, 256, ...raggedLengths(80, 12), 0], SMALL.vocabulary);

    it('are the same to the bit alone, cached or not, and in any batch', () => {
      const readout = new Readout(OUTPUTS, 3, EVERYTHING);
      const network = new Network(SMALL, weights);
      const cold = network.runSync(tokenRows(texts), readout);
      const reversed = network.runSync(tokenRows(texts.toReversed()), readout);
      expect([...cold.logits, ...cold.energies].every(Number.isFinite)).toBe(true);
      texts.forEach((text, row) => {
        const alone = new Network(SMALL, weights).runSync(tokenRows([text]), readout);
        expect(network.runSync(tokenRows([text]), readout)).toEqual(alone);
        expectRow(cold, row, texts.length, alone);
        expectRow(reversed, texts.length - 1 - row, texts.length, alone);
      });
    });

    it.each([1, 2, 4])(
      'are the same to the bit on %d threads that share a cache',
      async (count) => {
        const readout = new Readout(OUTPUTS, 3, EVERYTHING);
        const expected = new Network(SMALL, weights).runSync(tokenRows(texts), readout);
        const [network, workers] = [new Network(SMALL, weights), startWorkers(count)];
        const runs = range(3).map(() => network.run(tokenRows(texts), readout, workers));
        expect(await Promise.all(runs)).toEqual([expected, expected, expected]);
        expect(await readout.read(expected.logits, expected.features, workers)).toEqual(expected);
      },
    );
  });

  describe('energy and softmax', () => {
    function read(logits: number[], temperature = 1, intents = logits.length) {
      const shape = { intents, classes: logits.length, dimensions: 1 };
      return new Readout(shape, intents, { temperature }).readSync(floats(...logits), floats(0));
    }

    it.each([
      [[0, Math.log(3)], 1, -Math.log(4), [1, 0], [0.75, 0.25]],
      [[0, Math.log(3)], 0.5, -Math.log(10) / 2, [1, 0], [0.75, 0.25]],
      [[7], 0.8, -7, [0], [1]],
      [[1000, 1000], 1, -1000 - Math.LN2, [0, 1], [0.5, 0.5]],
      [[-1000, -1000], 2, 1000 - 2 * Math.LN2, [0, 1], [0.5, 0.5]],
      [[-3e38, 3e38, 0], 0.001, -3e38, [1, 2, 0], [1, 0, 0]],
      [[-3e38, -3e38], 1000, 3e38, [0, 1], [0.5, 0.5]],
    ])('of %j at temperature %d', (logits, temperature, energy, candidates, probabilities) => {
      const readings = read(logits, temperature);
      expectClose(readings.energies, energy, 3e-7);
      expect([...readings.candidates]).toEqual(candidates);
      expectClose(readings.probabilities, probabilities, 3e-7);
    });

    it('follow their formulas at every width around a vector register', () => {
      for (const width of [...range(34).slice(1), 150]) {
        const logits = [...uniform(width, 20, new Random(width))];
        const sum = (temperature: number) =>
          logits.reduce((total, logit) => total + Math.exp(logit / temperature), 0);
        const { energies, probabilities } = read(logits, 0.8);
        expectClose(energies, -0.8 * Math.log(sum(0.8)), 1e-6);
        const sorted = logits.toSorted((left, right) => right - left);
        expectClose(
          probabilities,
          sorted.map((logit) => Math.exp(logit) / sum(1)),
          1e-6,
        );
      }
    });

    it('leave out the class for out of scope', () => {
      expect(read([1, 2, 50], 1, 2)).toEqual(read([1, 2]));
    });
  });

  describe('the neighbour search', () => {
    it.each([
      { dimensions: 1, size: 1, count: 1 },
      { dimensions: 5, size: 17, count: 17 },
      { dimensions: 33, size: 530, count: 20 },
      { dimensions: 19, size: 257, count: 3, unitLength: true },
      { dimensions: 19, size: 70, count: 3, unitLength: true, projects: true },
    ])('agrees with brute force for %j', ({ dimensions, size, count, unitLength, projects }) => {
      const random = new Random(size);
      const rows = 7;
      const points = uniform(size * dimensions, 1, random);
      const queries = uniform(rows * dimensions, 1, random).fill(0, 0, dimensions);
      const projection = projects ? uniform(dimensions ** 2, 1, random) : undefined;
      const found = new Readout({ intents: 1, classes: 1, dimensions }, 1, {
        neighbours: { points, count, unitLength, projection },
      }).readSync(new Float32Array(rows), queries);

      for (const row of range(rows)) {
        const given = [...rowOf(queries, row, rows)];
        const scaled = unitLength ? given.map((value) => value / (lengthOf(given) || 1)) : given;
        const query = projection
          ? range(dimensions).map((at) => dot(rowOf(projection, at, dimensions), scaled))
          : scaled;
        const distances = range(size).map((point) =>
          lengthOf(query.map((value, at) => value - points[point * dimensions + at])),
        );
        const nearest = range(size)
          .sort((left, right) => distances[left] - distances[right])
          .slice(0, count);
        expect([...rowOf(found.neighbours, row, rows)]).toEqual(nearest);
        expectClose(
          rowOf(found.distances, row, rows),
          nearest.map((at) => distances[at]),
          1e-6,
        );
      }
    });

    it('puts a stored point at distance zero, and ties in their stored order', () => {
      const points = floats(9, 9, 100.1, 200.2, 100.1, 200.2);
      const found = new Readout({ intents: 1, classes: 1, dimensions: 2 }, 1, {
        neighbours: { points, count: 2 },
      }).readSync(floats(0), floats(100.1, 200.2));
      expect(found).toMatchObject({ neighbours: Int32Array.of(1, 2), distances: floats(0, 0) });
    });
  });
});

describe('a network', () => {
  it('gives the same readings once its cache of tokens is full', () => {
    // The cache holds 2,048 tokens at this hidden size, and keeps those that come twice.
    const shape = { ...SMALL, vocabulary: 8300, hiddenSize: 128, layers: 1 };
    const large = randomWeights(shape);
    const readout = new Readout({ ...OUTPUTS, dimensions: 256 }, 3, { logits: true });
    const full = new Network(shape, large);
    full.runSync(tokenRows(range(shape.vocabulary).map((token) => [token, token])), readout);
    const rows = tokenRows([[8299, 1, 8250, 8299], [8200]]);
    expect(full.runSync(rows, readout)).toEqual(new Network(shape, large).runSync(rows, readout));
  });

  it('finishes a call whose handles are closed and whose input is overwritten', async () => {
    const [network, readout] = [new Network(SMALL, weights), new Readout(OUTPUTS, 3, EVERYTHING)];
    const workers = new Workers(2);
    const rows = tokenRows(randomTexts(raggedLengths(200, 12), SMALL.vocabulary));
    const expected = network.runSync(rows, readout);
    const pending = network.run(rows, readout, workers);
    rows.tokens.fill(1e9);
    for (const handle of [network, readout, workers]) handle.close();
    expect(await pending).toEqual(expected);
  });

  it('settles a call with no texts', async () => {
    const readout = new Readout(OUTPUTS, 3, EVERYTHING);
    const pending = new Network(SMALL, weights).run(tokenRows([]), readout, startWorkers(1));
    expect(await pending).toEqual({});
  });
});

describe('a bad argument', () => {
  const [network, readout] = [new Network(SMALL, weights), new Readout(OUTPUTS, 3, {})];
  const rows = tokenRows([[1, 2], [3]]);
  const run = (change) => () => network.runSync({ ...rows, ...change }, readout);
  const build =
    (shape, change = {}) =>
    () =>
      new Network({ ...SMALL, ...shape }, { ...weights, ...change });
  const search = (change) => () =>
    new Readout(OUTPUTS, 1, { neighbours: { ...EVERYTHING.neighbours, ...change } });
  const closed = (handle) => (handle.close(), handle.close(), handle);

  it.each([
    ['tokens in a plain array', run({ tokens: [1, 2, 3] }), /Int32Array/],
    ['tokens as floats', run({ tokens: floats(1, 2, 3) }), /Int32Array/],
    ['a token past the table', run({ tokens: Int32Array.of(1, 2, 23) }), /out of range/],
    ['a negative token', run({ tokens: Int32Array.of(1, -1, 3) }), /out of range/],
    ['no offsets', run({ offsets: Int32Array.of() }), /offsets/],
    ['an offset past the end', run({ offsets: Int32Array.of(0, 2, 4) }), /offsets/],
    ['falling offsets', run({ offsets: Int32Array.of(0, 9, 3) }), /offsets/],
    ['a negative offset', run({ offsets: Int32Array.of(-1, 2, 3) }), /offsets/],
    ['no rows', () => network.runSync(undefined, readout), /object/],
    ['no shape', () => new Network(), /object/],
    ['a size in words', build({ classes: 'five' }), /number/i],
    ['a hidden size of 17', build({ hiddenSize: 17 }), /multiple of 16/],
    ['no layers', build({ layers: 0 }), /layers/],
    ['a negative vocabulary', build({ vocabulary: -1 }), /empty dimension/],
    ['a vocabulary past its table', build({ vocabulary: 2 ** 31 - 1 }), /tensor vectors/],
    ['a missing tensor', build({ layers: 3 }), /tensor lstm\.2/],
    ['a short tensor', build({}, { 'head.bias': floats(1) }), /tensor head\.bias/],
    ['weights as doubles', build({}, { 'head.bias': new Float64Array(5) }), /Float32Array/],
    ['a NaN weight', build({}, { 'head.bias': floats(0, 0, NaN, 0, 0) }), /finite/],
    ['more candidates than intents', () => new Readout(OUTPUTS, 6, {}), /candidates/],
    ['a temperature of NaN', () => new Readout(OUTPUTS, 1, { temperature: NaN }), /temperature/],
    ['more neighbours than points', search({ count: 301 }), /count of neighbours/],
    ['points of another width', search({ points: floats(1, 2, 3) }), /as wide/],
    ['a projection of another width', search({ projection: floats(1) }), /square/],
    ['logits of another width', () => readout.readSync(floats(1), new Float32Array(32)), /widths/],
    ['no threads', () => new Workers(0), /one thread/],
    [
      'a readout of another shape',
      () => network.runSync(rows, new Readout({ ...OUTPUTS, classes: 6 }, 1, {})),
      /another shape/,
    ],
    ['a network for a readout', () => network.runSync(rows, network), /another kind/],
    ['a plain object for a readout', () => network.runSync(rows, {}), /another kind/],
    ['a readout for workers', () => network.run(rows, readout, readout), /another kind/],
    ['a method on another handle', () => network.runSync.call(readout, rows, readout), /Illegal/],
    [
      'a closed network',
      () => closed(new Network(SMALL, weights)).runSync(rows, readout),
      /closed/,
    ],
    [
      'a closed readout',
      () => network.runSync(rows, closed(new Readout(OUTPUTS, 1, {}))),
      /closed/,
    ],
    ['closed workers', () => network.run(rows, readout, closed(new Workers(1))), /closed/],
    ['an unknown instruction set', () => runtime().useSimdTarget('mmx'), /mmx/],
  ])('throws: %s', (_, call, message) => {
    expect(call).toThrow(message);
  });
});
