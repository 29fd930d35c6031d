// scripts/bundle.js replaces this module with the smallest of the library's four tables.
export { eld } from 'eld/extrasmall';
