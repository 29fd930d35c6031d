import { folderWith, type Source } from '../../source.js';
import { chain, type Format } from '../format.js';
import { nluEntries } from './nlu.js';

const YAML_EXTENSION = /^\.ya?ml$/;
const NLU_KEY = /^nlu *:/m;
/** What stories, rules, domains and lookup tables never have both of. */
const NLU_SIGNS = [/\bintent["']? *:/i, /\bexamples["']? *:/i];
/** Older Rasa kept examples in these, and so may the user. */
const OTHER_DATA = /^\.(?:json|md|csv|tsv)$/;

/** Rasa's NLU data in YAML: a file, a folder of them, or a project with a `data` folder. */
export const rasa: Format = {
  name: 'Rasa YAML',

  async recognises(source) {
    if (await source.folder()) return (await nluFiles(await dataFiles(source))).length > 0;
    return YAML_EXTENSION.test(source.extension) || NLU_KEY.test(await source.head());
  },

  async read(source) {
    const { parseYaml } = await import('../../tree/yaml.js');
    const others = await dataFiles(source);
    for (const file of others.filter(({ extension }) => OTHER_DATA.test(extension))) {
      file.notify('left out: only YAML is read from a Rasa folder');
    }

    const parts = [];
    for (const file of (await source.folder()) ? await nluFiles(others) : [source]) {
      parts.push(nluEntries(await parseYaml(file)));
    }
    return chain(parts);
  },
};

/** Rasa trains a project on `data` alone: its other folders may hold test rows, or copies. */
async function dataFiles(source: Source): Promise<Source[]> {
  const project = await folderWith(source, /^(?:config|domain)\.ya?ml$/);
  return (project?.get('data') ?? source).files();
}

async function nluFiles(files: readonly Source[]): Promise<Source[]> {
  const found: Source[] = [];
  for (const file of files.filter(({ extension }) => YAML_EXTENSION.test(extension))) {
    const text = await file.text();
    if (NLU_SIGNS.every((sign) => sign.test(text))) found.push(file);
  }
  return found;
}
