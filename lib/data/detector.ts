// The part of jschardet in use. scripts/bundle.js puts it in this file's place.
export { chardet } from 'jschardet';
