import type { Bytes } from '../resp/bytes.ts'
import type { Command, Reply } from '../resp/reply.ts'
import type { Call } from './call.ts'
import { redacted } from './redaction.ts'

const MAX_WORDS = 32
const MAX_WORD_BYTES = 128

/** The commands that took longest in simulated time. */
export class SlowLog {
  /** As SLOWLOG GET gives them, but oldest first. */
  readonly entries: Reply[] = []
  private nextId = 0

  consider({ args, client, node, origin, spec }: Call, durationUs: number): void {
    const thresholdUs = node.config['slowlog-log-slower-than']
    if (thresholdUs < 0 || (durationUs < thresholdUs && this.entries.length === 0)) return
    if (spec.flags.includes('skip_slowlog')) return
    if (durationUs >= thresholdUs) {
      const sender = origin === 'script' ? ['?:0', ''] : [client.address, client.name ?? '']
      const words = shorten(redacted(spec, args))
      this.entries.push([this.nextId++, node.unixSeconds, durationUs, words, ...sender])
    }
    while (this.entries.length > node.config['slowlog-max-len']) this.entries.shift()
  }
}

function shorten(args: Command): Bytes[] {
  const kept = args.length > MAX_WORDS ? args.slice(0, MAX_WORDS - 1) : args
  const words = kept.map((word) =>
    word.length > MAX_WORD_BYTES
      ? `${word.slice(0, MAX_WORD_BYTES)}... (${word.length - MAX_WORD_BYTES} more bytes)`
      : word,
  )
  return kept === args ? words : [...words, `... (${args.length - kept.length} more arguments)`]
}
