/** For a CSV file that a spreadsheet will open. */
export const SPREADSHEET = {
  header: true,
  // Excel reads UTF-8 only after a byte-order mark.
  bom: true,
  escape_formulas: true,
  // A spreadsheet that splits at semicolons could find a formula inside an unquoted text.
  quoted_string: true,
} as const;
