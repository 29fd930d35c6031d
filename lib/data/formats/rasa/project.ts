import { folderWith, type Source } from '../../source.js';

/** Rasa trains a project on `data` alone: its other folders may hold test rows, or copies. */
export async function dataFiles(source: Source): Promise<Source[]> {
  const project = await folderWith(source, /^(?:config\.ya?ml|domain(?:\.ya?ml)?)$/);
  return (project?.get('data') ?? source).files();
}
