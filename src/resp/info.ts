import type { Bytes } from './bytes.ts'

/** The `name:value` lines of an INFO reply. */
export function parseInfo(info: Bytes): Map<string, string> {
  const fields = new Map<string, string>()
  for (const line of info.split('\r\n')) {
    const colon = line.indexOf(':')
    if (colon > 0) fields.set(line.slice(0, colon), line.slice(colon + 1))
  }
  return fields
}
