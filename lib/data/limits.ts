const MiB = 2 ** 20;

/** Of a file, of all that a zip archive unpacks to, and of all the texts that one input gives. */
export const MAX_BYTES = 256 * MiB;
/** Rows of one input, and lines of a file that has a row a line. */
export const MAX_ROWS = 2_000_000;
/** Of a CSV file, or of a workbook from A1 to the last value of each sheet. */
export const MAX_CELLS = 40_000_000;
/** Of a table. */
export const MAX_COLUMNS = 1000;
/** Entries of a zip archive, or of a folder with all that is below it. */
export const MAX_FILES = 20_000;
/** Of JSON, YAML and folders. */
export const MAX_DEPTH = 100;

export const inMiB = (bytes: number): string => `${bytes / MiB} MiB`;

export const TOO_MANY_BYTES = `larger than the limit of ${inMiB(MAX_BYTES)}`;
export const UNPACKS_TOO_LARGE = `unpacks to be ${TOO_MANY_BYTES}`;
export const TOO_MANY_ROWS = `more rows than the limit of ${MAX_ROWS}`;
export const TOO_MANY_CELLS = `more cells than the limit of ${MAX_CELLS}`;
export const TOO_MANY_FILES = `more files than the limit of ${MAX_FILES}`;
export const TOO_DEEP = `nested deeper than the limit of ${MAX_DEPTH} levels`;
