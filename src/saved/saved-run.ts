import * as v from 'valibot'
import { fileNameOf, sourceToSave } from '../own-code/own-source.ts'
import { encodeCommand, encodeReply, ReplyParser } from '../resp/codec.ts'
import type { Command } from '../resp/reply.ts'
import { judge } from '../scenario/judge.ts'
import type { Setup } from '../scenario/setup.ts'
import { LONG_DOUBLE_BITS } from '../scenario/world.ts'
import { JobSchema } from '../source/job-schema.ts'
import { PackedTraceSchema, packTrace, unpackTrace } from '../trace/packed.ts'
import { Trace, type TraceData } from '../trace/trace.ts'
import { accountOf, AccountSchema } from './account.ts'
import { setupOf, type Job } from '../source/job.ts'
import type { RealRun } from '../validate/validate.ts'

/** The last moment that a `Date` can hold. */
const LAST_UNIX_MS = 8.64e15
export const UnixMs = v.pipe(v.number(), v.minValue(0), v.maxValue(LAST_UNIX_MS))

const ServerSchema = v.object({
  /** `Redis` or `Valkey`, as the program calls itself. */
  name: v.string(),
  version: v.string(),
  /** Such as `linux arm64`. */
  platform: v.string(),
})
export type Server = v.InferOutput<typeof ServerSchema>

const RealSchema = v.object({
  server: ServerSchema,
  startUnixMs: UnixMs,
  /** How many commands the clients sent to real servers, whether or not the trace kept them. */
  commands: v.number(),
  longDoubleBits: v.picklist(LONG_DOUBLE_BITS),
  names: v.record(v.string(), v.string()),
  /** The client, then its command and the reply in RESP2, a character to a byte. */
  exchanges: v.array(v.tuple([v.string(), v.string()])),
})

/** A run as JSON: a receipt, the answer of the local server, and the file that the page or `validate --save` writes. */
export const SavedRunSchema = v.object({
  format: v.literal('faultline-run'),
  version: v.literal(2),
  job: JobSchema,
  trace: PackedTraceSchema,
  /** Only a user's file has it. A receipt is always judged afresh. */
  account: v.optional(AccountSchema),
  /** A run of the model has none. */
  real: v.optional(RealSchema),
  /** Only a receipt has it. It shows whether the scenario has changed since. */
  basis: v.optional(
    v.object({
      staging: v.record(v.string(), v.string()),
      /** A fingerprint of each Lua source. */
      lua: v.array(v.string()),
      /** Where the two worlds' requests differed from the first, as timing or a clock's reading decided them. */
      unshared: v.array(v.string()),
    }),
  ),
})
export type SavedRun = v.InferOutput<typeof SavedRunSchema>
export type SavedRealRun = SavedRun & Required<Pick<SavedRun, 'real'>>

export function isReal(saved: SavedRun): saved is SavedRealRun {
  return saved.real !== undefined
}

/** Without an extension. */
export function runFileName({ scenario, source, variant }: Setup): string {
  if ('ownCode' in source) return fileNameOf(source.ownCode.path)
  return [...new Set([scenario.id, variant])].join('.')
}

export function saveModelRun(job: Job, trace: TraceData): SavedRun {
  const source = 'ownCode' in job.source ? sourceToSave(job.source, new Trace(trace)) : job.source
  return { format: 'faultline-run', version: 2, job: { ...job, source }, trace: packTrace(trace) }
}

export function saveRealRun(job: Job, server: Server, run: RealRun): SavedRealRun {
  const { startUnixMs, commands, longDoubleBits } = run
  const exchanges = run.exchanges.map(({ client, command, reply }): [string, string] => [
    client,
    encodeCommand(command) + encodeReply(reply),
  ])
  const names = Object.fromEntries(run.names)
  const real = { server, startUnixMs, commands, longDoubleBits, names, exchanges }
  return { ...saveModelRun(job, run.trace), real }
}

/** For a file that a user keeps, and that may outlive its scenario. */
export async function withAccount(saved: SavedRun): Promise<SavedRun> {
  const setup = await setupOf(saved.job)
  const judgement = judge(setup, new Trace(unpackTrace(saved.trace)))
  return { ...saved, account: accountOf(setup, judgement, saved.trace) }
}

export function realRunOf({ trace, real }: SavedRealRun): RealRun {
  const { startUnixMs, commands, longDoubleBits } = real
  const exchanges = real.exchanges.map(([client, bytes]) => {
    const [command, reply = null] = new ReplyParser().push(bytes)
    return { client, command: command as Command, reply }
  })
  const names = new Map(Object.entries(real.names))
  return { trace: unpackTrace(trace), exchanges, startUnixMs, commands, longDoubleBits, names }
}
