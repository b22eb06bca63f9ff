// In a sentence, backticks mark code. One that is a user's own is followed by an invisible word joiner.

export const CODE = /`(?!\u2060)(.*?)`(?!\u2060)/gs

/** A user's text, fit to go into a sentence. */
export function literal(text: string): string {
  return text.replaceAll('`', '`\u2060')
}

/** Undoes `literal`. */
export function asTyped(sentence: string): string {
  return sentence.replaceAll('`\u2060', '`')
}
