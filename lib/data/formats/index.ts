import { clinc } from './clinc.js';
import { csv } from './csv/index.js';
import type { Format } from './format.js';
import { nlpjs } from './nlpjs.js';

/** The first that recognises a source reads it, so the least particular comes last. */
export const formats: readonly Format[] = [clinc, nlpjs, csv];
