/** Quotes a word for a POSIX shell. It stands apart so that `import 'faultline'` loads no scenario. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
