import { stat } from 'node:fs/promises';
import { join } from 'node:path';

import { exists } from '../exists.js';
import { type EncoderFiles, type PretrainedOptions, unavailable } from './files.js';
import { openHubModel } from './hub/model.js';

/** No part starts with a dot, so none leads out of the cache. */
const PART = String.raw`\w[\w.-]*`;
const HUB_NAME = new RegExp(`^(${PART}(?:/${PART})?)(?:@(${PART}(?:/${PART})*))?$`);

export const isHubName = (source: string): boolean => HUB_NAME.test(source);

/** The files of a folder or, if there is no such folder, of `name` or `name@revision` on the hub. */
export async function openSource(
  source: string,
  options: PretrainedOptions = {},
): Promise<EncoderFiles> {
  const found = await stat(source).catch(() => undefined);
  if (found?.isDirectory()) {
    const locate = async (file: string): Promise<string | undefined> =>
      (await exists(join(source, file))) ? join(source, file) : undefined;
    return { source, locate };
  }
  if (found) throw unavailable(source, 'it is a file; give the folder that holds config.json');

  const [, name, revision = 'main'] = (HUB_NAME.exec(source) ?? []) as (string | undefined)[];
  if (name === undefined) {
    throw unavailable(source, 'there is no such folder, and a hub name looks like owner/model');
  }
  return openHubModel({ source, name, revision }, options);
}
