import type { Source } from '../source.js';
import type { Node } from '../tree/node.js';
import type { Format } from './format.js';
import { groupEntries } from './intents-json.js';

async function routesOf(source: Source): Promise<Node | undefined> {
  const root = (await source.yaml())?.at(0) ?? (await source.json());
  const routes = root?.field('routes');
  const isRouter = root?.field('encoder_type') ?? routes?.children.at(0)?.field('utterances');
  return isRouter ? routes : undefined;
}

/** A router's configuration, in JSON or YAML: `{ "routes": [{ "name": ..., "utterances": [...] }] }`. */
export const semanticRouter: Format = {
  name: 'semantic-router routes',
  recognises: async (source) => (await routesOf(source)) !== undefined,
  read: async (source) => groupEntries((await routesOf(source))?.items() ?? []),
};
