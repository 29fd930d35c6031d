import { alexa } from './alexa.js';
import { botpress } from './botpress.js';
import { clinc } from './clinc.js';
import { clu } from './clu.js';
import { csv } from './csv/index.js';
import { dialogflow } from './dialogflow.js';
import { dialogflowIntent } from './dialogflow-intent.js';
import { fastText } from './fasttext.js';
import type { Format } from './format.js';
import { intentLists } from './intent-lists.js';
import { intentsJson } from './intents-json.js';
import { jsonRows } from './json-rows.js';
import { labelStudio } from './label-studio.js';
import { lex } from './lex.js';
import { lu } from './lu.js';
import { luis } from './luis.js';
import { nlpjs } from './nlpjs/index.js';
import { outOfScopeList } from './out-of-scope-list.js';
import { parquet, parquetFolder } from './parquet/index.js';
import { rasa } from './rasa/index.js';
import { rasaMarkdown } from './rasa/markdown.js';
import { semanticRouter } from './semantic-router.js';
import { seqIn } from './seq-in.js';
import { snips } from './snips.js';
import { watson } from './watson.js';
import { wit } from './wit.js';
import { xlsx } from './xlsx/index.js';

/** The first that recognises a source reads it, so the least particular come last. */
export const formats: readonly Format[] = [
  xlsx,
  dialogflow,
  seqIn,
  parquet,
  snips,
  semanticRouter,
  rasa,
  rasaMarkdown,
  lu,
  dialogflowIntent,
  lex,
  alexa,
  wit,
  botpress,
  parquetFolder,
  watson,
  labelStudio,
  clu,
  luis,
  nlpjs,
  intentsJson,
  clinc,
  jsonRows,
  intentLists,
  fastText,
  outOfScopeList,
  csv,
];
