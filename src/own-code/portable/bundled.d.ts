/** Made by scripts/program-libraries.ts. */
declare module 'virtual:program-library/*' {
  const text: string
  export default text
}
