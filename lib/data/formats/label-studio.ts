import { addTo } from '../../groups.js';
import { message, option } from '../../message.js';
import { listed } from '../../text/quote.js';
import { type Entry, NOT_LABELLED } from '../rows.js';
import type { Source } from '../source.js';
import { candidates, isNamed } from '../table/names.js';
import { namedTableRows } from '../table/rows.js';
import { firstItem, type Node } from '../tree/node.js';
import { objectTable } from '../tree/table.js';
import { jsonFormat } from './json-format.js';

/** The labels that one annotation gives, under the name of the control that took them. */
type Choices = ReadonlyMap<string, readonly string[]>;

const annotationsOf = (task: Node | undefined): Node | undefined =>
  task?.field('annotations') ?? task?.field('completions');
const isSet = (annotation: Node, flag: string): boolean => annotation.field(flag)?.value === 'true';

/** Tasks, each with its `data` and its `annotations`. The CSV and JSON-MIN exports are tables. */
export const labelStudio = jsonFormat({
  name: 'Label Studio JSON',

  recognises(root) {
    const task = firstItem(root) ?? root;
    return task.field('data')?.kind === 'object' && annotationsOf(task)?.kind === 'list';
  },

  *read(root, source): Generator<Entry> {
    const tasks = (root.kind === 'list' ? root.children : [root]).map((task) => ({
      task,
      choices: choicesOf(task),
    }));
    const control = chooseControl(
      [...new Set(tasks.flatMap(({ choices }) => choices.flatMap((each) => [...each.keys()])))],
      root,
      source,
    );

    const data: Node[] = [];
    const labels: (readonly string[])[] = [];
    for (const { task, choices } of tasks) {
      const given = choices.map((each) => each.get(control)).filter((each) => each !== undefined);
      const distinct = new Set(given.map((each) => each.join('\0'))).size;
      if (distinct === 1) {
        data.push(task.required('data'));
        labels.push(given[0]);
      } else {
        yield {
          skipped: distinct === 0 ? NOT_LABELLED : 'whose annotations disagree',
          ...task.location,
        };
      }
    }

    // The data may keep the label that it was imported with, which the annotation replaces.
    const table = objectTable(data, source);
    const intent = table.names.length;
    const names = table.names.map((name) =>
      isNamed(name, control) ? '' : intent === 1 && !source.options.textColumn ? 'text' : name,
    );
    yield* namedTableRows(
      {
        ...table,
        names: [...names, control],
        intent,
        cell: (row, column) => (column === intent ? labels[row] : table.cell(row, column)),
      },
      source,
    );
  },
});

/** Skipped annotations count for nothing, and one that is marked as the truth outranks the others. */
function choicesOf(task: Node): Choices[] {
  const done = (annotationsOf(task)?.items() ?? []).filter(
    (each) => !isSet(each, 'was_cancelled') && !isSet(each, 'skipped'),
  );
  const truths = done.filter((each) => isSet(each, 'ground_truth'));
  return (truths.length > 0 ? truths : done).map((annotation) => {
    const choices = new Map<string, string[]>();
    for (const result of annotation.list('result')) {
      const control = result.field('from_name')?.text() ?? '';
      for (const choice of result.at('value', 'choices')?.items() ?? [])
        addTo(choices, control, choice.text());
      for (const path of result.at('value', 'taxonomy')?.items() ?? []) {
        addTo(
          choices,
          control,
          path
            .items()
            .map((step) => step.text())
            .join('/'),
        );
      }
    }
    return choices;
  });
}

function chooseControl(controls: readonly string[], root: Node, { options }: Source): string {
  if (controls.length === 0) return '';
  const found = candidates('intent', controls, options);
  if (found.length === 1) return controls[found[0]];
  if (controls.length === 1 && options.intentColumn === undefined) return controls[0];
  throw root.fault(
    message`its annotations give ${listed(controls)}; name the intent among them with ${option('intentColumn')}`,
  );
}
