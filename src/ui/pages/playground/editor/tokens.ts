interface ScriptToken {
  readonly kind: 'comment' | 'client' | 'directive' | 'command' | 'string'
  readonly from: number
  readonly to: number
}

/** A pasted prompt, the client that sends the command, or a repeat count. Only for colour and completion: the parser decides what runs. */
export const LEAD = /^\s*(?:(?:\S*>(?:\(TX\)>)?|[^\s"':#@]+(?:@\S+)?:|\d+)\s+)*/
const WORD = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\S+/g
const MOST_LETTERS = 2000

export function tokensOf(wholeLine: string): ScriptToken[] {
  if (/^\s*#/.test(wholeLine)) return [{ kind: 'comment', from: 0, to: wholeLine.length }]
  const line = wholeLine.slice(0, MOST_LETTERS)
  const lead = LEAD.exec(line)![0]
  const tokens: ScriptToken[] =
    lead.trim() === '' ? [] : [{ kind: 'client', from: 0, to: lead.trimEnd().length }]
  for (const { 0: word, index } of line.slice(lead.length).matchAll(WORD)) {
    const place = { from: lead.length + index, to: lead.length + index + word.length }
    if (index === 0 && /^@say$/i.test(word) && place.to < line.length)
      return [...tokens, { kind: 'directive', ...place }, { kind: 'string', from: place.to, to: line.length }]
    if (index === 0 && word.startsWith('@')) return [...tokens, { kind: 'directive', ...place }]
    if (index === 0) tokens.push({ kind: 'command', ...place })
    else if (/^["']/.test(word)) tokens.push({ kind: 'string', ...place })
  }
  return tokens
}
