// The studies behind docs/encoders.md and the BERT table of docs/reproduction.md. They resume.
import { Argument, program } from 'commander';

import { messageOf } from '../../lib/errors.js';
import { hardwareLine } from '../support/timing.js';
import { bertStudy } from './bert.js';
import { choiceStudy } from './choice.js';
import { precisionStudy } from './precision.js';
import type { Flags, Study } from './study.js';
import { tokenTableStudy } from './token-tables.js';

const STUDIES: Record<string, Study> = {
  choice: choiceStudy,
  precision: precisionStudy,
  'token-tables': tokenTableStudy,
  bert: bertStudy,
};

await program
  .name('npm run bench:encoders --')
  .addArgument(new Argument('<study...>').choices(Object.keys(STUDIES)))
  .requiredOption('--data <folder>', 'the folder that holds clinc150/ and massive/')
  .requiredOption('--out <folder>', "where each model's results are kept")
  .option('--vectors <file>', 'word vectors, for token-tables')
  .action(async (names: string[], flags: Flags) => {
    console.log(hardwareLine());
    for (const name of names) console.log(`\n${await STUDIES[name](flags)}`);
  })
  .parseAsync()
  .catch((error: unknown) => program.error(`The study failed: ${messageOf(error)}`));
