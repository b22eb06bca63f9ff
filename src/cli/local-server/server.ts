import { randomUUID } from 'node:crypto'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { RedisBinary } from '../../real/processes/find-redis.ts'
import type { SetupError } from '../../real/setup-error.ts'
import { OPENED_RUN_PATH, VALIDATE_PATH } from '../../live/protocol.ts'
import { checkCaller, checkHost } from './guards.ts'
import { runLive } from './live-run.ts'
import { readJob } from './read-job.ts'
import { Refused } from './refused.ts'
import { pathOf, siteHandler } from './site.ts'
import { Slot } from './slot.ts'

const MOST_UPLOAD_MS = 30_000
/** A run may hold its user's source code, so no other origin may read it. */
const RUN_HEADERS = {
  'Content-Type': 'application/json',
  'Cache-Control': 'no-store',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
}

/** The site in `folder`, and real runs for its page. `findRedis` is first called when a run is asked for. `runJson` is a saved run to show. */
export function createLocalServer(
  folder: string,
  findRedis: () => Promise<RedisBinary>,
  runJson?: Uint8Array,
): Server {
  const token = randomUUID()
  const sendSite = siteHandler(folder, token)
  const slot = new Slot()
  let finding: Promise<RedisBinary> | undefined

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkHost(request)
    if (runJson !== undefined && pathOf(request) === `/${OPENED_RUN_PATH}`)
      return void response.writeHead(200, RUN_HEADERS).end(runJson)
    if (pathOf(request) !== `/${VALIDATE_PATH}`) return sendSite(request, response)
    checkCaller(request, token)
    const closing = new AbortController()
    response.on('close', () => closing.abort())
    // Neither a slow body nor a first download of Redis holds the slot.
    const job = await readJob(request)
    const redis = await (finding ??= findRedis()).catch(({ message, wording }: SetupError) => {
      // The user may install one, and click again.
      finding = undefined
      throw new Refused({ code: 'no-redis', message, wording })
    })
    await slot.hold(closing.signal, () => runLive(job, redis, response, closing.signal))
  }

  return createServer({ requestTimeout: MOST_UPLOAD_MS }, (request, response) => {
    answer(request, response).catch((error: unknown) => {
      request.resume()
      if (error instanceof Refused) return error.sendTo(response)
      if (!request.socket.destroyed) console.error(`faultline: could not answer a request: ${String(error)}`)
      response.destroy()
    })
  })
}
