import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { asToken, MAX_CHARACTERS, MAX_TOKENS, tokenize } from '../../lib/text/tokenize.js';

const spaced = (text: string) => tokenize(text).words.join(' ');

describe('tokenize', () => {
  it.each([
    ['Where is my  order?', 'where is my order'],
    ["I can't, won't and DON'T", "i ca n't wo n't and do n't"],
    ["it's we've I'm he'd you'll they're", "it 's we 've i 'm he 'd you 'll they 're"],
    ["shouldn't've", "should n't 've"],
    ["'tis 'sup o'clock dogs' don'ts", 'tis sup o clock dogs don ts'],
    ['top-up #58213 at 5pm, 3.5', 'top up 58213 at 5pm 3 5'],
    ['$5 & 10% + €3', '$ 5 & 10 % + € 3'],
    ['Привет, МИР', 'привет мир'],
    ['नमस्ते दुनिया', 'नमस्ते दुनिया'],
    ['주문 취소', '주문 취소'],
    ['我的iPhone在哪？', '我 的 iphone 在 哪'],
    ['コーヒーを、2つ', 'コ ー ヒ ー を 2 つ'],
    ['ที่ไหน', 'ที่ ไ ห น'],
    ['ok👍🏽❤️🇫🇷🇩🇪', 'ok 👍 ❤ 🇫🇷 🇩🇪'],
    ['?! ¿', '? ! ¿'],
    ['a\0b\ud800c', 'a b c'],
    ['constructor __proto__', 'constructor proto'],
  ])('reads %j as %j', (text, expected) => {
    expect(spaced(text)).toBe(expected);
  });

  it.each([
    "CAFÉ  ISN'T\topen",
    'cafe\u0301 isn’t open',
    'ｃａｆé ｉｓｎ＇ｔ\u3000ｏｐｅｎ',
    '\ufeffcafe\u200b\u0301 isn`t\u00a0o\u00adpen',
    'café isn´t 𝐨𝐩𝐞𝐧',
  ])('reads %j as its plain form', (text) => {
    expect(spaced(text)).toBe("café is n't open");
  });

  it.each(['', ' \t\r\n', '\u200b', '\0\u0085', '\udc00'])('finds nothing in %j', (text) => {
    expect(tokenize(text)).toEqual({ words: [], truncated: false });
  });

  it('says when it has cut a text, and only then', () => {
    const words = Array(MAX_TOKENS).fill('a');
    expect(tokenize('a '.repeat(MAX_TOKENS))).toEqual({ words, truncated: false });
    expect(tokenize('a '.repeat(MAX_TOKENS + 1))).toEqual({ words, truncated: true });

    const longest = 'a'.repeat(MAX_CHARACTERS);
    expect(tokenize(longest)).toEqual({ words: [longest], truncated: false });
    expect(tokenize('a'.repeat(1e6))).toEqual({ words: [longest], truncated: true });
  });

  it('reads plain ASCII as its Unicode path does', () => {
    const piece = fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom("n't", "'s", "'ll", 'n'));
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join('');
        expect(tokenize(`${text}\u200b`)).toEqual(tokenize(text));
      }),
      { numRuns: 2000 },
    );
  });

  it('yields well-formed tokens with no white space, whatever the text', () => {
    const codeUnit = fc.nat(0xffff).map((code) => String.fromCharCode(code));
    fc.assert(
      fc.property(
        fc.oneof(fc.string({ unit: codeUnit }), fc.string({ unit: 'grapheme' })),
        (text) => {
          for (const word of tokenize(text).words) expect(word).toMatch(/^[^\s\p{Cc}\p{Cs}]+$/u);
        },
      ),
      { numRuns: 2000 },
    );
  });
});

describe('asToken', () => {
  it.each([
    ['Paris', 'paris'],
    ['n’t', "n't"],
    ['cafe\u0301', 'café'],
    ['?', '?'],
    ['e-mail', undefined],
    ['mr.', undefined],
    ["can't", undefined],
    ['你好', undefined],
    ['', undefined],
  ])('takes %j for %j', (entry, token) => {
    expect(asToken(entry)).toBe(token);
  });
});
