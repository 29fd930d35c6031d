// Seeded damage, to bytes and to JSON. OUTSCOPE_TEST_MUTATIONS asks for a longer search.
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';

export const MUTATION_RUNS = Number(process.env.OUTSCOPE_TEST_MUTATIONS ?? 150);

/** Anywhere in [0, length), where `fc.nat` would favour the ends. */
export const placeIn = (length: number) => fc.noBias(fc.nat(Math.max(0, length - 1)));

const ODD_VALUES = [
  ...[0, -1, 1, 2, 0.5, 16, 17, 4096, 2 ** 31, 2 ** 32 + 16, 2 ** 53, 1e39, -1e308, 1e-50],
  ...[null, undefined, true, '', '16', '__proto__', 'constructor', [], [[]], {}, { length: 1e9 }],
];

/** What means something in one of the data formats. */
const FRAGMENTS = [
  ...'\0\n\r\t"\',;:{}[]<>&*#|-\\',
  ...['null', '&a ', '*a', '!!binary ', '1048576', '99999999999', 'XFD', '__label__', '\ufeff'],
];

function pathsIn(value: unknown, path: string[] = []): string[][] {
  if (value === null || typeof value !== 'object') return [path];
  // Past its first few, a long list's entries are all alike.
  const entries = Object.entries(value);
  const chosen = entries.length > 32 ? entries.slice(0, 3) : entries;
  return [path, ...chosen.flatMap(([key, inner]) => pathsIn(inner, [...path, key]))];
}

function replaced(value, [key, ...rest]: string[], change: (old: unknown) => unknown) {
  if (key === undefined) return change(value);
  const inner = replaced(value[key], rest, change);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...value, [key]: inner };
}

/** The value with one part of it made odd, or with one number in it nudged or scaled. */
export function jsonMutants(value: unknown) {
  const changes = fc.oneof(
    fc.constantFrom(...ODD_VALUES).map((odd) => () => odd),
    fc.constantFrom(-1, 1, 0.5, 2 ** 32).map((step) => (old) => old + step),
    fc.constantFrom(-1, 2, 0.5).map((factor) => (old) => old * factor),
  );
  const paths = fc.noBias(fc.constantFrom(...pathsIn(value).slice(1)));
  return fc.tuple(paths, changes).map(([path, change]) => replaced(value, path, change));
}

/** The bytes with up to three runs of them dropped, repeated or replaced. */
export function byteMutants(bytes: Buffer) {
  const insertions = fc.oneof(
    fc.uint8Array({ maxLength: 2 }),
    fc.constantFrom(...FRAGMENTS).map((text) => Buffer.from(text)),
    placeIn(bytes.length).map((at) => bytes.subarray(at, at + 24)),
  );
  const edits = fc.tuple(placeIn(bytes.length), fc.constantFrom(0, 1, 1, 2, 8), insertions);
  return fc
    .array(edits, { minLength: 1, maxLength: 3 })
    .map((all) =>
      all.reduce(
        (old, [at, dropped, added]) =>
          Buffer.concat([old.subarray(0, at), added, old.subarray(at + dropped)]),
        bytes,
      ),
    );
}

/** Any file. JSON is also changed as a tree, and a zip inside, with its checksums valid again. */
export function mutants(content: string | Uint8Array): fc.Arbitrary<Uint8Array> {
  const bytes = Buffer.from(content);
  if (bytes.toString('latin1', 0, 2) === 'PK') {
    const members = unzipSync(bytes);
    const inside = Object.entries(members).map(([name, member]) =>
      mutants(member).map((changed) => zipSync({ ...members, [name]: changed })),
    );
    return fc.oneof(byteMutants(bytes), ...inside);
  }
  if (!/^[[{]\n/.test(bytes.toString())) return byteMutants(bytes);
  const trees = jsonMutants(JSON.parse(bytes.toString()));
  return fc.oneof(
    byteMutants(bytes),
    trees.map((tree) => Buffer.from(JSON.stringify(tree))),
  );
}
