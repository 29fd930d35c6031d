import { workbook } from '../archives.js';
import type { Files } from '../scratch.js';

export type Pair = readonly [text: string, label: string];

export interface Writer {
  /** What to load, among the files. */
  readonly path: string;
  /** The rows of an intent are together. */
  files(rows: readonly Pair[]): Files;
  /** Set where a text cannot have a line break in it. */
  readonly oneLine?: true;
  /** Set where texts are listed under their intent, so that a blank one is an empty row. */
  readonly listsTexts?: true;
}

const json = (value: unknown) => JSON.stringify(value, null, 1);
const objects = (rows: readonly Pair[]) => rows.map(([text, intent]) => ({ text, intent }));
const lines = (texts: readonly string[]) => texts.map((text) => `${text}\n`).join('');

const groups = (rows: readonly Pair[]) =>
  [...new Set(rows.map(([, label]) => label))].map(
    (label) => [label, rows.filter((row) => row[1] === label).map(([text]) => text)] as const,
  );

function oneFile(path: string, content: (rows: readonly Pair[]) => Files[string]): Writer {
  return { path, files: (rows) => ({ [path]: content(rows) }) };
}

const jsonFile = (value: (rows: readonly Pair[]) => unknown) =>
  oneFile('data.json', (rows) => json(value(rows)));

/** How each format stores rows. A format that is not listed here fails every contract test. */
export const writers: Record<string, Writer> = {
  'xlsx workbook': oneFile('data.xlsx', (rows) => workbook({ A: [['text', 'intent'], ...rows] })),
  'Dialogflow export': {
    path: '.',
    listsTexts: true,
    files: (rows) =>
      Object.fromEntries([
        ['agent.json', '{}'],
        ['intents/unused.json', json({ name: 'unused' })],
        ...groups(rows).flatMap(([name, texts], at) => [
          [`intents/${at}.json`, json({ name })],
          [`intents/${at}_usersays_en.json`, json(texts.map((text) => ({ data: [{ text }] })))],
        ]),
      ]),
  },
  'seq.in with label': {
    path: '.',
    oneLine: true,
    files: (rows) => ({
      'seq.in': lines(rows.map(([text]) => text || ' ')),
      label: lines(rows.map(([, label]) => label || ' ')),
    }),
  },
  'Rasa YAML': {
    ...oneFile('nlu.yml', (rows) =>
      lines([
        'nlu:',
        ...groups(rows).flatMap(([intent, texts]) => [
          `- intent: ${intent}`,
          '  examples: |',
          ...texts.map((text) => `    - ${text}`),
        ]),
      ]),
    ),
    oneLine: true,
    listsTexts: true,
  },
  'CLU export': jsonFile((rows) => ({ assets: { utterances: objects(rows) } })),
  'LUIS export': jsonFile((rows) => ({ luis_schema_version: '7.0.0', utterances: objects(rows) })),
  'NLP.js corpus': {
    ...jsonFile((rows) => ({
      data: groups(rows).map(([intent, utterances]) => ({ intent, utterances })),
    })),
    listsTexts: true,
  },
  'intents.json': {
    ...jsonFile((rows) => ({
      intents: groups(rows).map(([tag, patterns]) => ({ tag, patterns })),
    })),
    listsTexts: true,
  },
  'CLINC JSON': jsonFile((rows) => ({ train: rows })),
  'JSON or JSON Lines rows': oneFile('data.jsonl', (rows) =>
    lines(objects(rows).map((row) => JSON.stringify(row))),
  ),
  'JSON lists by intent': {
    ...jsonFile((rows) => Object.fromEntries([...groups(rows), ['unused', []]])),
    listsTexts: true,
  },
  'fastText lines': {
    ...oneFile('data.txt', (rows) =>
      lines(rows.map(([text, label]) => `__label__${label} ${text}`)),
    ),
    oneLine: true,
  },
  'CSV or TSV': oneFile('data.csv', (rows) =>
    lines([
      'text,intent',
      ...rows.map(([text, label]) => `"${text.replaceAll('"', '""')}",${label}`),
    ]),
  ),
};
