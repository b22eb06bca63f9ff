import type { IncomingMessage } from 'node:http'
import * as v from 'valibot'
import { LIMITS } from '../../scenario/script/limits.ts'
import { JobSchema } from '../../source/job-schema.ts'
import type { Job } from '../../source/job.ts'
import { Refused } from './refused.ts'

const MIB = 2 ** 20
// JSON spends up to six bytes on one byte of a script.
export const MOST_BODY_BYTES = 6 * LIMITS.bytes + MIB

const JobTextSchema = v.pipe(v.string(), v.parseJson(), JobSchema)

function checkSize(what: string, bytes: number, mostBytes: number): void {
  if (bytes <= mostBytes) return
  const message = `The ${what} is larger than the limit of ${mostBytes / MIB} MiB.`
  throw new Refused({ code: 'too-large', message, values: { bytes: mostBytes } })
}

async function readBody(request: IncomingMessage): Promise<string> {
  checkSize('request', Number(request.headers['content-length'] ?? 0), MOST_BODY_BYTES)
  const chunks: Buffer[] = []
  let bytes = 0
  // The connection has to outlive a refusal, to carry it.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    checkSize('request', (bytes += chunk.length), MOST_BODY_BYTES)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

/** Keeps only a job's own fields, none of which is a path. */
export async function readJob(request: IncomingMessage): Promise<Job> {
  if (request.method !== 'POST' || !/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? ''))
    throw new Refused({ code: 'bad-job', message: 'A job must be sent by POST, as application/json.' })
  const parsed = v.safeParse(JobTextSchema, await readBody(request), { abortEarly: true })
  if (!parsed.success)
    throw new Refused({ code: 'bad-job', message: `This is not a job.\n${v.summarize(parsed.issues)}` })
  const { source } = parsed.output
  if ('ownCode' in source)
    throw new Refused({ code: 'bad-job', message: 'A file of code runs only from the command line.' })
  if ('script' in source) checkSize('script', Buffer.byteLength(source.script), LIMITS.bytes)
  return parsed.output
}
