import { expect, it, vi } from 'vitest';

import { zip } from '../archives.js';
import { type Files, refusal } from '../scratch.js';
import { readers } from './reader.js';

const { readFile, readFolder } = readers();

const json = (files: Record<string, unknown>, prefix = ''): Files =>
  Object.fromEntries(
    Object.entries(files).map(([name, value]) => [prefix + name, JSON.stringify(value)]),
  );
const parts = (...texts: string[]) => texts.map((text) => ({ text }));

const ES = {
  'agent.json': { language: 'en' },
  'entities/city_entries_en.json': [{ value: 'Oslo' }],
  'intents/Fallback.json': { name: 'Fallback', fallbackIntent: true },
  'intents/Fallback_usersays_en.json': [{ data: parts('a joke') }],
  'intents/book_trip.json': { name: 'book/trip', priority: 500000, fallbackIntent: false },
  'intents/book_trip_usersays_en.json': [{ data: parts('to ', 'Oslo', ', now') }],
  'intents/book_trip_usersays_pt-br.json': [{ data: parts('para ', 'Oslo') }],
  'intents/early.json': { name: 'early', userSays: [{ data: parts('hi') }] },
  'intents/event.json': { name: 'event' },
};
const ROWS = ['a joke|null', 'to Oslo, now|book/trip', 'para Oslo|book/trip', 'hi|early'];

it.each(['.', 'intents'])('reads an ES agent from the folder %s', async (path) => {
  expect(await readFolder(json(ES), path)).toEqual(ROWS);
});

it('reads its zip, as exported or as zipped again on a Mac', async () => {
  expect(await readFile('agent', zip(json(ES)))).toEqual(ROWS);
  const again = {
    ...json(ES, 'Bot/'),
    '__MACOSX/Bot/._agent.json': '\0',
    'Bot/intents/._a.json': '\0',
  };
  expect(await readFile('agent.zip', zip(again))).toEqual(ROWS);
});

it('reads a CX agent', async () => {
  const cx = json({
    'agent.json': { displayName: 'Bot' },
    'intents/Negative/Negative.json': { name: '1', displayName: 'Negative', isFallback: true },
    'intents/Negative/trainingPhrases/en.json': { trainingPhrases: [{ parts: parts('a joke') }] },
    'intents/book/book.json': { name: '2', displayName: 'book' },
    'intents/book/trainingPhrases/de.json': {},
    'intents/book/trainingPhrases/en.json': { trainingPhrases: [{ parts: parts('to ', 'Oslo') }] },
  });
  expect(await readFolder(cx)).toEqual(['a joke|null', 'to Oslo|book']);
});

it('says that it leaves out an intent that the agent ignores', async () => {
  const onNotice = vi.fn();
  const agent = json({ ...ES, 'intents/book_trip.json': { name: 'book', priority: -1 } });
  expect(await readFolder(agent, '.', { onNotice })).toEqual(['a joke|null', 'hi|early']);
  expect(onNotice.mock.calls).toEqual([[expect.stringContaining('left out "book"')]]);
});

it('refuses phrases whose intent is missing', async () => {
  const agent = zip(json({ ...ES, 'intents/lost_usersays_en.json': [] }));
  expect(await refusal(readFile('a.zip', agent))).toMatch(
    /a\.zip.intents.lost_usersays_en\.json: the file of its intent is missing/,
  );
});

it('refuses a zip whose text has been damaged', async () => {
  const bytes = zip(json(ES), 0);
  bytes.write('yoke', bytes.indexOf('joke'));
  expect(await refusal(readFile('a.zip', bytes))).toContain('fails its checksum');
});
