// What stands in for a detail has its shape, so that a masked row teaches what the real one would.

/** The bounds are those of a real address, and keep the search linear. */
const EMAIL = /[\p{L}\p{N}._%+'-]{1,64}[@＠][\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}/gu;
/** Digits, with what people put between the parts of a phone, card or account number. */
const NUMBER = /\p{Nd}(?:[\s\p{Pd}./()]{0,3}\p{Nd})*/gu;
const DIGIT = /\p{Nd}/gu;
const LEAST_DIGITS = 5;

/** The text with no email address, and with zeros for each number of five digits or more. */
export function masked(text: string): string {
  const withoutEmails = /[@＠]/.test(text) ? text.replace(EMAIL, 'name@example.com') : text;
  return withoutEmails.replace(NUMBER, (number) =>
    (number.match(DIGIT)?.length ?? 0) < LEAST_DIGITS ? number : number.replace(DIGIT, '0'),
  );
}
