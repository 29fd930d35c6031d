import { type Source, YAML_EXTENSION } from '../../source.js';
import type { Node } from '../../tree/node.js';
import { chain, type Format } from '../format.js';
import { nluEntries } from './nlu.js';
import { dataFiles } from './project.js';

const NLU_KEY = /^nlu *:/m;
/** What stories, rules, domains and lookup tables never have both of. */
const NLU_SIGNS = [/\bintent["']? *:/i, /\bexamples["']? *:/i];
/** Older Rasa kept examples in these, and so may the user. */
const OTHER_DATA = /^\.(?:json|md|csv|tsv)$/;

const NO_NLU = 'no "nlu" key, so it is not Rasa NLU data';
const hasNlu = (document: Node): boolean => document.field('nlu') !== undefined;

/** Rasa's NLU data in YAML: a file, a folder of them, or a project with a `data` folder. */
export const rasa: Format = {
  name: 'Rasa YAML',

  async recognises(source) {
    if (await source.folder()) return (await nluFiles(await dataFiles(source))).length > 0;
    return YAML_EXTENSION.test(source.extension) || NLU_KEY.test(await source.head());
  },

  async read(source) {
    const { parseYaml } = await import('../../tree/yaml.js');
    if (!(await source.folder())) {
      const documents = (await source.yaml()) ?? (await parseYaml(source));
      const filled = documents.find(({ kind }) => kind !== 'null');
      if (filled && !documents.some(hasNlu)) throw filled.fault(NO_NLU);
      return nluEntries(documents);
    }

    const files = await dataFiles(source);
    for (const file of files.filter(({ extension }) => OTHER_DATA.test(extension))) {
      file.notify(
        'left out: only YAML is read from a Rasa folder that has some; give this file as well to read it',
      );
    }
    const parts = [];
    for (const file of await nluFiles(files)) {
      const documents = await parseYaml(file);
      if (documents.some(hasNlu)) parts.push(nluEntries(documents));
      else file.notify(`left out: ${NO_NLU}`);
    }
    return chain(parts);
  },
};

async function nluFiles(files: readonly Source[]): Promise<Source[]> {
  const found: Source[] = [];
  for (const file of files.filter(({ extension }) => YAML_EXTENSION.test(extension))) {
    const text = await file.text();
    if (NLU_SIGNS.every((sign) => sign.test(text))) found.push(file);
  }
  return found;
}
