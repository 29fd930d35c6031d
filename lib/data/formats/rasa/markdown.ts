import { quote } from '../../../text/quote.js';
import { linesOf } from '../../lines.js';
import { withoutRasaMarkup } from '../../markup.js';
import type { Entry } from '../../rows.js';
import type { Source } from '../../source.js';
import { chain, type Format } from '../format.js';
import { dataFiles } from './project.js';

const INTENT_HEADING = /^[ \t]*##[ \t]*intent[ \t]*:/im;
const HEADING = /^##\s*(\w+)\s*:(.*)/;
const ENTITY_SECTIONS = ['synonym', 'regex', 'lookup'];

/** Rasa 1's NLU data, with `- hello` under `## intent:greet`: a file, a folder of them, or a project. */
export const rasaMarkdown: Format = {
  name: 'Rasa Markdown',

  recognises: async (source) =>
    (await nluFiles(source)).length > 0 ||
    (source.extension === '.md' &&
      /^#+ /m.test(await source.head()) &&
      /^[ \t]*[-*+] /m.test(await source.head())),

  async read(source) {
    if ((await nluFiles(source)).length === 0) {
      const advice = 'if each heading is an intent, write it so, or call the file .lu';
      throw source.fault(
        undefined,
        `no heading such as "## intent:greet", so it is not Rasa NLU data; ${advice}`,
      );
    }
    const parts = [];
    for (const file of await nluFiles(source)) parts.push(entriesOf(await linesOf(file), file));
    return chain(parts);
  },
};

async function nluFiles(source: Source): Promise<Source[]> {
  if (!(await source.folder())) {
    // A long lookup table may come first.
    const text = source.extension === '.md' ? await source.text() : await source.head();
    return !/^\.(?:[ct]sv|lu)$/.test(source.extension) && INTENT_HEADING.test(text) ? [source] : [];
  }
  const found: Source[] = [];
  for (const file of await dataFiles(source)) {
    if (
      file.extension === '.md' &&
      !/readme\.md$/i.test(file.path) &&
      INTENT_HEADING.test(await file.text())
    )
      found.push(file);
  }
  return found;
}

function* entriesOf(lines: readonly string[], source: Source): Generator<Entry> {
  let label: string | undefined;
  for (const [index, line] of withoutComments(lines).entries()) {
    const location = { file: source.path, place: `line ${index + 1}` };
    const [, kind = '', name = ''] = HEADING.exec(line) ?? [];
    if (kind) {
      label = kind.toLowerCase() === 'intent' ? name.trim() : undefined;
      if (label !== undefined) yield { declares: label, ...location };
      else if (!ENTITY_SECTIONS.includes(kind.toLowerCase())) {
        throw source.fault(
          location.place,
          `expected "intent", "synonym", "regex" or "lookup", found ${quote(kind)}`,
        );
      }
    } else if (label !== undefined && /^[-*+]/.test(line)) {
      const text = withoutRasaMarkup(line.slice(1));
      // A line of dashes is a rule.
      if (/[^\s*-]/.test(text) || (line.startsWith('- ') && text.trim()))
        yield { text, label, ...location };
    } else if (label !== undefined && line.startsWith('##')) {
      throw source.fault(location.place, `expected "## intent:" and a name, found ${quote(line)}`);
    } else if (label !== undefined && line !== '' && !line.startsWith('#')) {
      yield { skipped: 'with no "- " at the start', ...location };
    }
  }
}

/** The lines, trimmed. A comment may run over several. */
function withoutComments(lines: readonly string[]): string[] {
  const blank = (comment: string): string => comment.replace(/[^\n]+/g, '');
  const text = lines.join('\n');
  // An opening mark that nothing closes is text, and searching on from each would take quadratic time.
  const end = text.lastIndexOf('-->') + 3;
  const kept = text.slice(0, end).replace(/<!--[^]*?-->/g, blank) + text.slice(end);
  return kept.split('\n').map((line) => line.trim());
}
