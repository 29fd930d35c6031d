declare module 'node-cpu-count/dist/index.mjs' {
  export * from 'node-cpu-count';
}
