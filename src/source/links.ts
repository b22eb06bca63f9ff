import { formatFault } from '../faults/notation.ts'
import { arrayFromBytes, bytesFromArray } from '../resp/bytes.ts'
import { changedValues, fragmentOf, paramsInAddress } from '../scenario/replay.ts'
import type { Setup } from '../scenario/setup.ts'

/**
 * A script or a program in an address is `<version>.<length>.<data>`. In version 1 the data is the text's UTF-8, compressed as
 * zlib (which has a checksum), in base64url. The length counts the data's characters, and so tells a cut link from a garbled one.
 */
const VERSION = 1
export const MOST_PACKED_LETTERS = 32_000
export const MOST_UNPACKED_BYTES = 256 * 1024

export type LinkFault = 'broken' | 'truncated' | 'oversized' | 'newer'

/** Undefined if the script is too large for an address. */
export async function packScript(text: string): Promise<string | undefined> {
  const plain = new Blob([text])
  if (plain.size > MOST_UNPACKED_BYTES) return undefined
  const zipped = await new Response(
    plain.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer()
  const data = btoa(bytesFromArray(new Uint8Array(zipped)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '')
  return data.length > MOST_PACKED_LETTERS ? undefined : `${VERSION}.${data.length}.${data}`
}

/** Stops as soon as the text passes the limit, and gives undefined. */
async function inflate(data: string): Promise<string | undefined> {
  const zipped = arrayFromBytes(
    atob(data.replaceAll('-', '+').replaceAll('_', '/')),
  ) as Uint8Array<ArrayBuffer>
  const reader = new Blob([zipped]).stream().pipeThrough(new DecompressionStream('deflate')).getReader()
  const chunks: BlobPart[] = []
  let sizeBytes = 0
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    sizeBytes += read.value.length
    if (sizeBytes > MOST_UNPACKED_BYTES) return undefined
    chunks.push(read.value)
  }
  return new Blob(chunks).text()
}

export async function unpackScript(packed: string): Promise<{ text: string } | { fault: LinkFault }> {
  const [version, length, data = ''] = packed.split('.', 3)
  if (/^\d+$/.test(version!) && Number(version) > VERSION) return { fault: 'newer' }
  if (version !== String(VERSION)) return { fault: 'broken' }
  if (data.length > MOST_PACKED_LETTERS) return { fault: 'oversized' }
  if (data === '' || data.length < Number(length)) return { fault: 'truncated' }
  try {
    const text = await inflate(data)
    return text === undefined ? { fault: 'oversized' } : { text }
  } catch {
    return { fault: 'broken' }
  }
}

/** What a link may say of a program's run. Faults are in the notation of `--fault`. */
interface ProgramChoices {
  readonly seed?: string
  readonly params?: Readonly<Record<string, string | number>>
  readonly faults?: readonly string[]
  readonly settings?: readonly string[]
  readonly lang?: string
  readonly theme?: string
}

/** The address that opens this text in the playground's editor, from its `#` on. Undefined if the text is too large. */
export async function linkToProgram(text: string, choices: ProgramChoices = {}): Promise<string | undefined> {
  const { seed, params = {}, faults = [], settings, lang, theme } = choices
  const program = await packScript(text)
  const values = { seed, ...paramsInAddress(params), lang, theme, program }
  return program && fragmentOf('/playground', values, faults, settings)
}

/** The page's address for the same run, from its `#` on. Undefined if its source is a file that needs Node, or too large. */
export async function linkTo(setup: Setup): Promise<string | undefined> {
  const { source, variant, settings } = setup
  const seed = String(setup.seed)
  const faults = setup.faults.map(formatFault)
  const params = changedValues(setup)
  if ('scenarioId' in source)
    return fragmentOf(
      `/s/${source.scenarioId}`,
      { variant, seed, ...paramsInAddress(params) },
      faults,
      settings,
    )
  if ('ownCode' in source) {
    const [text] = 'isProgram' in source ? Object.values(source.files ?? {}) : []
    return text && linkToProgram(text, { seed, params, faults, settings })
  }
  const script = await packScript(source.script)
  return script && fragmentOf('/playground', { seed, script }, faults, settings)
}
