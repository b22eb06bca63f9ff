/** A script's source is no label. Its opening comment stands for it, if it has one. */
export function briefCommand(text: string): string {
  const script = /^EVAL "(?:\\n|\s)*(?:-- *([^\\"]+)\\n)?/i.exec(text)
  return script ? `EVAL ‹${script[1] ?? 'Lua'}›` : text
}
