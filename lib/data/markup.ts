// How bot tools mark an entity inside a text. No part of a pattern may hold its own opening bracket,
// but for one level of parentheses, which keeps each search linear.

const MARKED = String.raw`\[([^[\]]+)\]`;
const IN_PARENTHESES = String.raw`(?:[^()]|\([^()]*\))`;
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;

/** `[text](entity)`, `[text]{"entity": ...}` and `[text][{...}, {...}]`. */
const RASA = new RegExp(
  String.raw`${MARKED}(?:\(${IN_PARENTHESES}{1,1000}\)|\{[^{}]+\}|\[\s*\{[^[\]]*\])`,
  'g',
);

/** The forms that nobody types in a request, unlike a link or an array's index. */
const UNMISTAKABLE = new RegExp(
  [
    String.raw`(?<![\w\]])${MARKED}(?:\((?!mailto:|tel:)${NAME}(?::(?!/)${IN_PARENTHESES}{1,1000})?\)|\{\s*"entity"[^{}]+\}|\[\s*\{\s*"entity"[^[\]]*\])`,
    // Dialogflow CX's `(text)[@entity, parameter]`, and LUIS's `{@entity=text}`.
    String.raw`\(([^()]+)\)\[@[^[\]]+\]`,
    String.raw`\{@[^{}=]+=\s*([^{}\s][^{}]*)\}`,
  ].join('|'),
  'gu',
);

/** What is left of broken markup, and slots with no value: `{city}`, `[time : noon]`. */
const REMAINS = new RegExp(
  [
    String.raw`\][([]?\{|\]\((?![^()\s]{0,200}[/@]|www\.)|\)\[@|\{\s*"entity"`,
    String.raw`\[[^[\]()]{1,80}\(${NAME}\)(?![^[\]]{0,80}\])`,
    String.raw`\{[@\p{L}][\p{L}\p{N} _.:=-]{0,80}\}|\[${NAME} : |<\/${NAME}>`,
  ].join('|'),
  'u',
);

/** Most texts have no bracket, and this is all the work that they cost. */
export const mayHaveMarkup = (text: string): boolean => /[[\]{<]/.test(text);

/** For the formats in which brackets are always markup. */
export const withoutRasaMarkup = (text: string): string => text.replace(RASA, '$1');

/** For a text from any file, which may have been pasted from a bot's. */
export const withoutMarkup = (text: string): string => text.replace(UNMISTAKABLE, '$1$2$3');

export const hasMarkup = (text: string): boolean => mayHaveMarkup(text) && REMAINS.test(text);
