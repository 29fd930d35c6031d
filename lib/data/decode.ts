import { isUtf8 } from 'node:buffer';

import iconv from 'iconv-lite';

import { message, option } from '../message.js';
import type { SourceFile } from './source-file.js';

const GIVE_ENCODING = message`give its encoding with ${option('encoding')}`;

/** A file's text, less any byte order mark. */
export async function decode(bytes: Buffer, source: SourceFile): Promise<string> {
  // UTF-16 and binary files can pass for UTF-8, but not without NULs.
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString().replace(/^\ufeff/, '');

  const encoding = source.options.encoding ?? (await guessEncoding(bytes));
  const text = encoding && iconv.encodingExists(encoding) && iconv.decode(bytes, encoding);
  if (typeof text !== 'string' || /[\0\ufffd]/.test(text)) {
    const problem = encoding ? `cannot be read as ${encoding} text` : 'does not seem to be text';
    throw source.fault(undefined, message`${problem}; ${GIVE_ENCODING}, or save it as UTF-8`);
  }
  const doubt = source.options.encoding ? '' : message`; if that is wrong, ${GIVE_ENCODING}`;
  source.notify(message`not UTF-8, so read as ${String(encoding)}${doubt}`);
  return text;
}

export async function guessEncoding(bytes: Buffer): Promise<string | null> {
  const { chardet } = await import('./detector.js');
  // A few accents fit the code pages of DOS and mainframes as well as any, and nothing exports those.
  const { MODERN_WEB, LEGACY_ISO, LEGACY_MAC } = chardet.EncodingEra;
  const encodingEra = MODERN_WEB | LEGACY_ISO | LEGACY_MAC;
  const { encoding } = chardet.detect(bytes, {
    encodingEra,
    maxBytes: bytes.length,
    preferSuperset: true,
  });
  // The detector has one name for both byte orders, which to iconv-lite is the little-endian one.
  return encoding === 'UTF-16' && bytes[0] === 0xfe ? 'UTF-16BE' : encoding;
}
