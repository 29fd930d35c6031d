import type { Entry } from '../rows.js';
import type { Source } from '../source.js';
import { isHeader, nameIn } from '../table/names.js';
import { firstItem, type Node } from '../tree/node.js';
import { rowsUnder } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

const NAME_FIELDS = ['tag', 'intent', 'name', 'label'];
const TEXT_FIELDS = ['patterns', 'utterances', 'examples', 'text'];

function oneOf(group: Node, names: readonly string[]): Node | undefined {
  return names.map((name) => group.field(name)).find(Boolean);
}

function textsOf(group: Node): Node | undefined {
  return (
    oneOf(group, TEXT_FIELDS) ??
    group.fields.find(({ key, kind }) => kind === 'list' && nameIn('text', key))
  );
}

/** A group has its name in a field, or is a field of that name. Lists of texts and intents are columns. */
function isGroup(group: Node | undefined): boolean {
  const texts = group && textsOf(group);
  if (!group || texts?.kind !== 'list') return false;
  if (firstItem(texts)?.fields.some(({ key }) => nameIn('intent', key))) return false;
  const name = oneOf(group, NAME_FIELDS);
  const hasLabels = group.fields.some(({ key, kind }) => kind === 'list' && nameIn('intent', key));
  if (name?.value === undefined) return !name && group.key !== '' && !hasLabels;
  return !hasLabels || TEXT_FIELDS.includes(texts.key);
}

/** The groups are at the top or under any key; or the file is one group. */
function groupsOf(root: Node): readonly Node[] {
  const holder = [root.field('intents'), root, ...root.fields].find((node) =>
    isGroup(node?.children.at(0)),
  );
  return holder?.children ?? (isGroup(root) ? [root] : []);
}

/** Where an intent recurs, or the options name fields, the groups are a table's rows. */
function areRows(groups: readonly Node[], { options }: Source): boolean {
  const keys = groups[0].fields.map(({ key }) => key);
  const names = new Set(groups.map((group) => oneOf(group, NAME_FIELDS)?.value ?? group.key));
  const isAsked = (options.textColumn ?? options.intentColumn ?? options.splitColumn) !== undefined;
  return (isAsked || names.size < groups.length) && !groups[0].key && isHeader(keys, options);
}

export function* groupEntries(groups: readonly Node[]): Generator<Entry> {
  for (const group of groups) {
    const name = oneOf(group, NAME_FIELDS) ?? (group.key ? undefined : group.required('tag'));
    const label = name?.text() ?? group.key;
    yield { declares: label, ...(name ?? group).location };
    yield* rowsUnder(label, textsOf(group) ?? group.required('patterns'));
  }
}

/** The file of chatbot tutorials: `{ "intents": [{ "tag": ..., "patterns": [...] }] }`. */
export const intentsJson = jsonFormat({
  name: 'intents.json',
  recognises: (root, source) => groupsOf(root).length > 0 && !areRows(groupsOf(root), source),
  read: (root) => groupEntries(groupsOf(root)),
});
