import type { Split } from '../dataset.js';
import { Labels } from '../labels.js';
import { checkLoadOptions, type LoadOptions } from '../options.js';
import { type DataInput, type InputSummary, readInputs } from '../read.js';
import { toExample } from '../rows.js';
import { LabelCensus, type LabelFindings } from './labels.js';
import { TextCensus, type TextFindings } from './texts.js';

/** What data holds, and what is wrong with it. */
export interface Inspection extends LabelFindings, TextFindings {
  /** As read: every split, with duplicates and out-of-scope rows. */
  readonly rows: number;
  /** The rows of each split, and under `none` those that belong to no split. */
  readonly splits: Readonly<Record<Split | 'none', number>>;
  readonly inputs: readonly InputSummary[];
}

export async function inspect(input: DataInput, options: LoadOptions = {}): Promise<Inspection> {
  checkLoadOptions('inspect', options);
  const labels = new Labels(options.outOfScopeLabels, { anySpelling: true });
  const labelCensus = new LabelCensus();
  const textCensus = new TextCensus();
  const splits = { train: 0, dev: 0, test: 0, none: 0 };

  const inputs = await readInputs(input, options, (entry, path) => {
    if ('text' in entry) {
      const example = toExample(entry, labels);
      splits[example.split ?? 'none']++;
      labelCensus.add(example, entry);
      textCensus.add(example, entry, path);
    } else if (!labels.meansOutOfScope(entry.declares)) {
      labelCensus.declare(entry);
    }
  });
  return {
    rows: inputs.reduce((sum, { rows }) => sum + rows, 0),
    splits,
    inputs,
    ...labelCensus.findings(),
    ...(await textCensus.findings(options.signal)),
  };
}
