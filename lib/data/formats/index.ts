import { clinc } from './clinc.js';
import { clu } from './clu.js';
import { csv } from './csv/index.js';
import { dialogflow } from './dialogflow.js';
import { fastText } from './fasttext.js';
import type { Format } from './format.js';
import { intentLists } from './intent-lists.js';
import { intentsJson } from './intents-json.js';
import { jsonRows } from './json-rows.js';
import { luis } from './luis.js';
import { nlpjs } from './nlpjs/index.js';
import { rasa } from './rasa/index.js';
import { seqIn } from './seq-in.js';
import { xlsx } from './xlsx/index.js';

/** The first that recognises a source reads it, so the least particular come last. */
export const formats: readonly Format[] = [
  xlsx,
  dialogflow,
  seqIn,
  rasa,
  clu,
  luis,
  nlpjs,
  intentsJson,
  clinc,
  jsonRows,
  intentLists,
  fastText,
  csv,
];
