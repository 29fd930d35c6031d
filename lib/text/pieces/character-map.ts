/** The Python tokenizer looks a whole grapheme up only if it has fewer bytes than this. */
const WHOLE_GRAPHEME_BYTES = 6;

/**
 * SentencePiece's normaliser, from its table in base 64: a u32 size, a double-array trie of that
 * size over UTF-8 bytes, and then the replacements that its leaves point to, each ended by a zero.
 */
export function characterMap(table: string): (text: string) => string {
  const bytes = Buffer.from(table, 'base64');
  const trieEnd = 4 + bytes.readUInt32LE();
  const trie = new Uint32Array(new Uint8Array(bytes.subarray(4, trieEnd)).buffer);
  const graphemes = new Intl.Segmenter('en');
  const offsetOf = (unit: number): number => (unit >>> 10) << ((unit & 0x200) >>> 6);

  /** The replacement for the shortest key that `text` starts with. */
  function lookUp(text: string): string | undefined {
    let node = offsetOf(trie[0]);
    for (const byte of Buffer.from(text)) {
      const unit = trie[(node ^= byte)];
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      node ^= offsetOf(unit);
      if (unit & 0x100) {
        const start = trieEnd + (trie[node] & 0x7fffffff);
        return bytes.toString('utf8', start, bytes.indexOf(0, start));
      }
    }
    return undefined;
  }

  const replace = ({ segment }: Intl.SegmentData): string =>
    (Buffer.byteLength(segment) < WHOLE_GRAPHEME_BYTES ? lookUp(segment) : undefined) ??
    Array.from(segment, (character) => lookUp(character) ?? character).join('');
  return (text) => Array.from(graphemes.segment(text), replace).join('');
}
