import { execFile } from 'node:child_process'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import which from 'which'
import { SetupError } from './setup-error.ts'

const MODELLED_VERSION = '7.0.15'
const OLDEST_MAJOR = 7
const VERSION_TIMEOUT_MS = 10_000

const HOW_TO_GET_ONE = `To get Redis ${OLDEST_MAJOR} or later, do one of these:
  sudo apt install redis-server     on Debian, Ubuntu or WSL
  brew install redis                on macOS
  npm install redis-memory-server   beside Faultline, which then downloads and compiles Redis ${MODELLED_VERSION}
Or give the path of a redis-server, with --redis-server or in FAULTLINE_REDIS_SERVER.`

export interface RedisBinary {
  readonly path: string
  /** `Redis` or `Valkey`, as the program calls itself. */
  readonly name: string
  readonly version: string
}

function refusal(cause: string): SetupError {
  return new SetupError(`${cause}\n${HOW_TO_GET_ONE}`)
}

async function inspect(path: string): Promise<RedisBinary> {
  const output = await promisify(execFile)(path, ['--version'], { timeout: VERSION_TIMEOUT_MS }).then(
    ({ stdout }) => stdout,
    () => '',
  )
  // Valkey 7 alone gives no name.
  const [, name = 'Valkey', version] = /^(?:(\w+) server|Server) v=(\d+\.\d+\.\d+)/m.exec(output) ?? []
  if (!version) throw refusal(`${path} does not answer --version as redis-server does.`)
  if (parseInt(version) < OLDEST_MAJOR) throw refusal(`${path} is ${name} ${version}, which is too old.`)
  return { path: resolve(path), name, version }
}

async function download(onDownload: () => void): Promise<string> {
  const peer = await import('redis-memory-server').catch(() => undefined)
  if (!peer) throw refusal('There is no redis-server on PATH.')
  onDownload()
  try {
    return await peer.RedisBinary.getPath({ version: MODELLED_VERSION })
  } catch (error) {
    throw refusal(
      `There is no redis-server on PATH, and redis-memory-server could not fetch one: ${String(error)}`,
    )
  }
}

export interface Finding {
  /** What the user gave as `--redis-server`. */
  readonly chosen?: string
  readonly onDownload?: () => void
}

/** Takes the chosen program, or FAULTLINE_REDIS_SERVER's, or the one on PATH, or else asks redis-memory-server. */
export async function findRedis({ chosen, onDownload = () => {} }: Finding = {}): Promise<RedisBinary> {
  const setting = chosen ?? (process.env.FAULTLINE_REDIS_SERVER || undefined)
  const settingName = chosen === undefined ? 'FAULTLINE_REDIS_SERVER' : '--redis-server'
  const path = await which(setting ?? 'redis-server', { nothrow: true })
  if (setting !== undefined && !path) throw refusal(`${settingName} is "${setting}", which is not a program.`)
  return inspect(path ?? (await download(onDownload)))
}
