export const MAX_FILE_BYTES = 64 * 1024 * 1024;
export const MAX_FILE_ROWS = 1_000_000;

export const TOO_MANY_BYTES = `larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB a file`;
export const TOO_MANY_ROWS = `more rows than the limit of ${MAX_FILE_ROWS} a file`;
