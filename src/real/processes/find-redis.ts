import { execFile } from 'node:child_process'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import which from 'which'
import { cause, type CauseKey } from '../../scenario/text/cause.ts'
import type { Values } from '../../scenario/text/phrase.ts'
import { pastBackstop } from '../network/backstop.ts'
import { SetupError } from '../setup-error.ts'

const MODELLED_VERSION = '7.0.15'
const OLDEST_MAJOR = 7
const VERSION_TIMEOUT_MS = 10_000

export interface RedisBinary {
  readonly path: string
  /** `Redis` or `Valkey`, as the program calls itself. */
  readonly name: string
  readonly version: string
}

function refusal(key: CauseKey, values?: Values): SetupError {
  return new SetupError(
    cause('no-redis', { why: cause(key, values), major: OLDEST_MAJOR, version: MODELLED_VERSION }),
  )
}

async function inspect(path: string): Promise<RedisBinary> {
  const output = await promisify(execFile)(path, ['--version'], { timeout: VERSION_TIMEOUT_MS }).then(
    ({ stdout }) => stdout,
    () => '',
  )
  // Valkey 7 alone gives no name.
  const [, name = 'Valkey', version] = /^(?:(\w+) server|Server) v=(\d+\.\d+\.\d+)/m.exec(output) ?? []
  if (!version) throw refusal('not-redis', { path })
  if (parseInt(version) < OLDEST_MAJOR) throw refusal('too-old', { path, name, version })
  return { path: resolve(path), name, version }
}

async function download(onDownload: () => void): Promise<string> {
  const peer = await import('redis-memory-server').catch(() => undefined)
  if (!peer) throw refusal('not-on-path')
  onDownload()
  try {
    return await pastBackstop(() => peer.RedisBinary.getPath({ version: MODELLED_VERSION }))
  } catch (error) {
    throw refusal('not-fetched', { error: String(error) })
  }
}

export interface FindOptions {
  /** What the user gave as `--redis-server`. */
  readonly chosen?: string
  readonly onDownload?: () => void
}

/** Takes the chosen program, or FAULTLINE_REDIS_SERVER's, or the one on PATH, or else asks redis-memory-server. */
export async function findRedis({ chosen, onDownload = () => {} }: FindOptions = {}): Promise<RedisBinary> {
  const setting = chosen ?? (process.env.FAULTLINE_REDIS_SERVER || undefined)
  const settingName = chosen === undefined ? 'FAULTLINE_REDIS_SERVER' : '--redis-server'
  const path = await which(setting ?? 'redis-server', { nothrow: true })
  if (setting !== undefined && !path) throw refusal('not-a-program', { settingName, setting })
  return inspect(path ?? (await download(onDownload)))
}
