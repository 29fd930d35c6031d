import {
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml';

import { printable, quote } from '../../text/quote.js';
import { inMiB, MAX_DEPTH } from '../limits.js';
import type { SourceFile } from '../source-file.js';
import { TreeBuilder } from './builder.js';
import type { Kind, Node } from './node.js';

/** Also of the texts, once aliases are written out. The parser holds an object for every value. */
export const MAX_YAML_BYTES = 16 * 2 ** 20;

const TOO_LARGE = `larger than the limit of ${inMiB(MAX_YAML_BYTES)} of YAML`;

/** How much has been met so far, counting an alias as all that it stands for. */
interface Size {
  readonly values: number;
  readonly characters: number;
}

/** The documents of a YAML file. No tag has any effect. */
export async function parseYaml(source: SourceFile): Promise<readonly Node[]> {
  if ((await source.bytes()).length > MAX_YAML_BYTES) throw source.fault(undefined, TOO_LARGE);
  const text = await source.text();
  const tree = new TreeBuilder(source, text);
  const anchors = new Map<string, Size & { node: Node }>();
  /** What to do at the end of each document and collection that is open. */
  const endings: (() => void)[] = [];
  let characters = 0;

  for (const event of eventsOf(text, tree)) {
    if (event.type === EVENT_ID.DOCUMENT) endings.push(() => anchors.clear());
    else if (event.type === EVENT_ID.POP) endings.pop()?.();
    else {
      const anchor = event.anchorStart < 0 ? '' : text.slice(event.anchorStart, event.anchorEnd);
      const before: Size = { values: tree.values, characters };
      const remember = (node: Node): void => {
        if (!anchor) return;
        const values = tree.values - before.values;
        anchors.set(anchor, { node, values, characters: characters - before.characters });
      };

      if (event.type === EVENT_ID.ALIAS) {
        const named = anchors.get(anchor);
        if (!named) throw tree.fault(event.anchorStart, `no anchor ${quote(anchor)} above`);
        const { kind, value, children } = named.node;
        tree.add(kind, value, event.anchorStart).children = children;
        tree.count(named.values);
        characters += named.characters;
        if (characters > MAX_YAML_BYTES) {
          throw tree.fault(event.anchorStart, `its aliases make it ${TOO_LARGE}`);
        }
      } else if (event.type === EVENT_ID.SCALAR) {
        const value = getScalarValue(text, event);
        const kind = kindOf(event, value);
        characters += value.length;
        remember(tree.add(kind, kind === 'null' ? undefined : value, event.valueStart));
      } else {
        const node = tree.open(event.type === EVENT_ID.MAPPING ? 'object' : 'list', event.start);
        endings.push(() => {
          tree.close();
          remember(node);
        });
      }
    }
  }
  return tree.finish().children;
}

function eventsOf(text: string, tree: TreeBuilder): Event[] {
  try {
    return parseEvents(text, { maxDepth: MAX_DEPTH });
  } catch (cause) {
    if (!(cause instanceof YAMLException)) throw cause;
    throw tree.fault(cause.mark?.position ?? 0, `not valid YAML (${printable(cause.reason)})`);
  }
}

function kindOf({ style }: ScalarEvent, value: string): Kind {
  if (style === SCALAR_STYLE.LITERAL_BLOCK) return 'literal';
  if (style === SCALAR_STYLE.FOLDED_BLOCK) return 'folded';
  return style === SCALAR_STYLE.PLAIN && ['', '~', 'null'].includes(value) ? 'null' : 'text';
}
