import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';

import { describe, expect, it } from 'vitest';

import { loadDataset } from '../../lib/data/load.js';
import type { LoadOptions } from '../../lib/data/options.js';
import { refusal, scratchFiles } from './scratch.js';

const write = scratchFiles();

const labelled = (labels: string[], name = 'labels.csv') =>
  write(name, ['text,intent', ...labels.map((label) => `hi,"${label}"`)].join('\n'));

const intentsOf = async (labels: string[], options?: LoadOptions) =>
  (await loadDataset(labelled(labels), options)).map(({ intent }) => intent);

it('reads a file by its URL, and refuses any other URL', async () => {
  expect(await loadDataset(pathToFileURL(labelled(['greet'])))).toEqual([
    { text: 'hi', intent: 'greet' },
  ]);
  await expect(loadDataset(new URL('data:text/csv,hi'))).rejects.toThrow(/cannot read data:.*file/);
});

describe('labels', () => {
  it('knows those that mean out of scope', async () => {
    const labels = [
      'oos',
      ' OOS',
      'Out of scope',
      'out_of_scope/other',
      'None',
      'NO_NODES_DETECTED',
    ];
    expect(await intentsOf(labels)).toEqual(labels.map(() => null));
  });

  it('takes others from an option', async () => {
    const options = { outOfScopeLabels: ['Fallback', '-1'] };
    expect(await intentsOf(['fallback', '-1', '1', 'oos'], options)).toEqual([
      null,
      null,
      '1',
      null,
    ]);
  });

  it('leaves the rest as they are', async () => {
    const labels = ['oos_report', 'nonexistent', '__proto__', 'constructor', '007', '1.1', '1.10'];
    expect(await intentsOf(labels)).toEqual(labels);
  });

  it('reads a whole number alike with and without a point', async () => {
    expect(await intentsOf(['1', '1.0', '-2.00', '10'])).toEqual(['1', '1', '-2', '10']);
  });

  it('drops differences that cannot be seen', async () => {
    const labels = [' a é ', 'a  e\u0301', 'a\u00a0é\u200b'];
    expect(await intentsOf(labels)).toEqual(['a é', 'a é', 'a é']);
  });

  it.each([
    ['greet', 'Greet'],
    ['track_order', 'track order'],
    ['greet', 'greet.'],
  ])('refuses %j beside %j, even in another file', async (first, second) => {
    const paths = [labelled([first], 'a.csv'), labelled(['x', second], 'b.csv')];
    expect(await refusal(loadDataset(paths))).toBe(
      `${paths[1]}, row 3: the intent "${second}" is spelt "${first}" in ${paths[0]}, row 2; ` +
        'use one spelling',
    );
  });

  it('refuses terminal escapes without repeating them', async () => {
    expect(await refusal(intentsOf(['\x1b[2J\x9b']))).toContain('holds a control character');
  });
});

describe('files', () => {
  it('are merged in order, whatever their formats', async () => {
    const paths = [write('a.json', '{"val": [["bye", "b"]]}'), labelled(['a'])];
    expect(await loadDataset(paths)).toStrictEqual([
      { text: 'bye', intent: 'b', split: 'dev' },
      { text: 'hi', intent: 'a' },
    ]);
  });

  it.each([
    ['comma.json', '{\n"a": []\n"b": []}', ', line 3: not valid JSON (comma expected at'],
    ['prose.json', 'no\n\x1bway', ', line 1: not valid JSON'],
    ['other.json', '{"name": "bot"}', ': not in a known format'],
    ['null.json', 'null', ': not in a known format'],
    ['empty.json', ' \n', ': holds no rows'],
    ['empty.csv', '', ': holds no rows'],
  ])('refuses %s', async (name, content, problem) => {
    const path = write(name, content);
    expect(await refusal(loadDataset(path))).toContain(path + problem);
  });

  it('refuses a file that is missing', async () => {
    expect(await refusal(loadDataset('absent.csv'), 'FILE_ACCESS')).toBe(
      'cannot read absent.csv: no such file or directory',
    );
  });

  it('refuses a folder that is in no format', async () => {
    const folder = dirname(write('tables/train.csv', 'text,intent\nhi,a'));
    expect(await refusal(loadDataset(folder))).toContain('give the files in it one by one');
  });

  it('mixes with rows from a program, under the same rules', async () => {
    const rows = [{ text: ' x ', intent: 'other' }, labelled(['a']), { text: 'y', intent: null }];
    expect(await loadDataset(rows, { outOfScopeLabels: ['other'] })).toStrictEqual([
      { text: 'x', intent: null },
      { text: 'hi', intent: 'a' },
      { text: 'y', intent: null },
    ]);
    expect(await refusal(loadDataset([1] as never))).toContain(
      'row 1 (index 0): expected an object',
    );
  });

  it.each([[[]], [''], [undefined]])('refuses the path %j', async (paths) => {
    expect(await refusal(loadDataset(paths as never), 'INVALID_ARGUMENT')).toContain('path');
  });

  it('refuses out-of-scope labels that are not a list', async () => {
    const loading = intentsOf(['a'], { outOfScopeLabels: 'other' as never });
    expect(await refusal(loading, 'INVALID_ARGUMENT')).toContain('outOfScopeLabels');
  });
});
