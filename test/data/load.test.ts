import { truncateSync } from 'node:fs';

import { describe, expect, it } from 'vitest';

import { MAX_FILE_BYTES, MAX_FILE_ROWS } from '../../lib/data/limits.js';
import { loadDataset } from '../../lib/data/load.js';
import type { LoadOptions } from '../../lib/data/options.js';
import { refusal, scratchFiles } from './scratch.js';

const write = scratchFiles();

const labelled = (labels: string[], name = 'labels.csv') =>
  write(name, ['text,intent', ...labels.map((label) => `hi,"${label}"`)].join('\n'));

const intentsOf = async (labels: string[], options?: LoadOptions) =>
  (await loadDataset(labelled(labels), options)).map(({ intent }) => intent);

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

  it('drops differences that cannot be seen', async () => {
    const labels = [' a é ', 'a  e\u0301', 'a\u00a0é\u200b'];
    expect(await intentsOf(labels)).toEqual(['a é', 'a é', 'a é']);
  });

  it.each([
    ['greet', 'Greet'],
    ['track_order', 'track order'],
    ['greet', 'greet.'],
    ['1', '1.0'],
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
    ['latin.csv', Buffer.from('text,intent\ncafé,a', 'latin1'), ', line 2: not UTF-8'],
    ['wide.csv', Buffer.from('\ufefftext,intent', 'utf16le'), ', line 1: not UTF-8'],
    ['bare.csv', Buffer.from('text,intent', 'utf16le'), ', line 1: holds a NUL'],
    ['comma.json', '{\n"train": [],\n}', ', line 3: not valid JSON'],
    ['prose.json', 'no\n\x1bway', ': not valid JSON'],
    ['other.json', '{"intents": []}', ': not in a known format'],
    ['null.json', 'null', ': not in a known format'],
    ['nlu.yml', 'nlu:\n- intent: a', ': not in a known format'],
  ])('refuses %s', async (name, content, problem) => {
    const path = write(name, content);
    expect(await refusal(loadDataset(path))).toContain(path + problem);
  });

  it('refuses a file that is missing', async () => {
    expect(await refusal(loadDataset('absent.csv'), 'FILE_ACCESS')).toBe(
      'cannot read absent.csv: no such file or directory',
    );
  });

  it('refuses a file that is past a limit', async () => {
    const large = write('large.csv', '');
    truncateSync(large, MAX_FILE_BYTES + 1);
    expect(await refusal(loadDataset(large))).toContain('larger than the limit of 64 MiB');

    const long = write(
      'long.json',
      JSON.stringify({ train: Array(MAX_FILE_ROWS + 1).fill(['a', 'b']) }),
    );
    expect(await refusal(loadDataset(long))).toContain('more rows than the limit');
  });

  it.each([[[]], [''], [undefined], [[1]]])('refuses the path %j', async (paths) => {
    expect(await refusal(loadDataset(paths as never), 'INVALID_ARGUMENT')).toContain('path');
  });

  it('refuses out-of-scope labels that are not a list', async () => {
    const loading = intentsOf(['a'], { outOfScopeLabels: 'other' as never });
    expect(await refusal(loading, 'INVALID_ARGUMENT')).toContain('outOfScopeLabels');
  });
});
