declare module 'virtual:program/sandbox-script' {
  /** `inside/worker.ts` with all that it imports, as one script. */
  const script: string
  export default script
}
