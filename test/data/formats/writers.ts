import { parquetWriteBuffer } from 'hyparquet-writer';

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
  /** Set where every row is out of scope. */
  readonly unlabelled?: true;
}

const json = (value: unknown) => JSON.stringify(value, null, 1);
const objects = (rows: readonly Pair[]) => rows.map(([text, intent]) => ({ text, intent }));
const lines = (texts: readonly string[]) => texts.map((text) => `${text}\n`).join('');

export const groups = (rows: readonly Pair[]) =>
  [...new Set(rows.map(([, label]) => label))].map(
    (label) => [label, rows.filter((row) => row[1] === label).map(([text]) => text)] as const,
  );

function oneFile(path: string, content: (rows: readonly Pair[]) => Files[string]): Writer {
  return { path, files: (rows) => ({ [path]: content(rows) }) };
}

const jsonFile = (value: (rows: readonly Pair[]) => unknown) =>
  oneFile('data.json', (rows) => json(value(rows)));

/** Each intent with its texts, as `shape` has it. */
const listing = (
  value: (groups: (readonly [name: string, texts: string[]])[]) => unknown,
): Writer => ({
  ...jsonFile((rows) => value(groups(rows))),
  listsTexts: true,
});

const fragments = (texts: readonly string[]) => texts.map((text) => ({ data: [{ text }] }));

const markdown = (path: string, heading: string): Writer => ({
  ...oneFile(path, (rows) =>
    lines(
      groups(rows).flatMap(([name, texts]) => [
        heading + name,
        ...texts.map((text) => `- ${path.endsWith('.lu') ? text.replaceAll('\\', '\\\\') : text}`),
        '',
      ]),
    ),
  ),
  oneLine: true,
  listsTexts: true,
});

/** With the names of each `ClassLabel` column, as Hugging Face stores them. */
export function parquetFile(
  columns: Record<string, unknown[]>,
  classes: Record<string, string[]> = {},
) {
  const features = Object.fromEntries(
    Object.entries(classes).map(([name, names]) => [name, { names, _type: 'ClassLabel' }]),
  );
  return Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(columns).map(([name, data]) => ({
        name,
        data,
        type: typeof data[0] === 'number' ? 'INT32' : 'STRING',
      })),
      kvMetadata: [{ key: 'huggingface', value: JSON.stringify({ info: { features } }) }],
    }),
  );
}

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
          [`intents/${at}_usersays_en.json`, json(fragments(texts))],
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
  Parquet: oneFile('data.parquet', (rows) => {
    const names = groups(rows).map(([name]) => name);
    const columns = {
      text: rows.map(([text]) => text),
      label: rows.map(([, label]) => names.indexOf(label)),
    };
    return parquetFile(columns, { label: names });
  }),
  'Snips dataset': listing((all) => ({
    intents: Object.fromEntries(
      all.map(([name, texts]) => [name, { utterances: fragments(texts) }]),
    ),
    entities: {},
    language: 'en',
  })),
  'semantic-router routes': listing((all) => ({
    encoder_type: 'x',
    routes: all.map(([name, utterances]) => ({ name, utterances })),
  })),
  'Rasa Markdown': markdown('nlu.md', '## intent:'),
  'LUIS .lu': markdown('app.lu', '# '),
  'Dialogflow intent': listing((all) => [
    { name: 'unused', userSays: [] },
    ...all.map(([name, texts]) => ({ name, userSays: fragments(texts) })),
  ]),
  'Amazon Lex export': {
    path: '.',
    listsTexts: true,
    files: (rows) =>
      Object.fromEntries(
        [['unused', []] as const, ...groups(rows)].map(([name, texts], at) => [
          `Bot/BotLocales/en_US/Intents/${at}/Intent.json`,
          json({ name, sampleUtterances: texts.map((utterance) => ({ utterance })) }),
        ]),
      ),
  },
  'Alexa interaction model': listing((all) => ({
    interactionModel: {
      languageModel: { intents: all.map(([name, samples]) => ({ name, samples })) },
    },
  })),
  'Wit.ai export': {
    path: '.',
    files: (rows) => ({
      'app/utterances/utterances-1.json': json({
        utterances: objects(rows).map((row) => ({ ...row, traits: [] })),
      }),
    }),
  },
  'Botpress export': {
    path: '.',
    listsTexts: true,
    files: (rows) =>
      Object.fromEntries([
        ['bot.config.json', '{}'],
        ...[['unused', []] as const, ...groups(rows)].map(([name, en], at) => [
          `intents/${at}.json`,
          json({ name, utterances: { en } }),
        ]),
      ]),
  },
  'Watson Assistant JSON': listing((all) => ({
    intents: all.map(([intent, texts]) => ({ intent, examples: texts.map((text) => ({ text })) })),
    counterexamples: [],
  })),
  'Label Studio JSON': jsonFile((rows) =>
    rows.map(([text, label]) => ({
      data: { text },
      annotations: [{ result: [{ from_name: 'kind', value: { choices: [label] } }] }],
    })),
  ),
  'a list of out-of-scope texts': {
    ...oneFile('oos.txt', (rows) => lines(rows.map(([text]) => text))),
    oneLine: true,
    listsTexts: true,
    unlabelled: true,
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
