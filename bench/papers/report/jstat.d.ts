// The package ships no types; this is the one function that is used.
declare module 'jstat' {
  const jStat: { readonly studentt: { cdf(t: number, degreesOfFreedom: number): number } };
  export default jStat;
}
