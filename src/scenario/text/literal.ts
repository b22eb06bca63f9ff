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

/** A user's text that cannot close the quotes around it, nor turn the writing's direction. */
export function quotable(text: string): string {
  return text
    .replaceAll('“', '‘')
    .replaceAll('”', '’')
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, '')
}
