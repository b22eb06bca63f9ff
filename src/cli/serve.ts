import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { LOOPBACK } from '../real/network/loopback.ts'
import { SetupError } from '../real/setup-error.ts'
import { listen } from './listen.ts'
import { createLocalServer } from './local-server/server.ts'
import { print } from './output.ts'
import { findRedisAloud } from './validation/validate-many.ts'

export const DEFAULT_PORT = '7379'
const SITE_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url))

export interface ServeFlags {
  readonly port: string
  readonly redisServer?: string
}

/** Gives the page's address. `runJson` is a saved run for it to show. */
export async function startSite({ port, redisServer }: ServeFlags, runJson?: Uint8Array): Promise<string> {
  if (!existsSync(join(SITE_FOLDER, 'index.html'))) {
    throw new SetupError(`There is no page in ${SITE_FOLDER}. Run \`npm run build\` first.`)
  }
  // The page needs no Redis, but a mistyped path is best heard of now.
  if (redisServer !== undefined) await findRedisAloud(redisServer)
  const server = createLocalServer(SITE_FOLDER, () => findRedisAloud(redisServer), runJson)
  return `http://${LOOPBACK}:${await listen(server, port)}/`
}

export async function serve(flags: ServeFlags): Promise<void> {
  print(`Faultline is at ${await startSite(flags)}`, 'Press Ctrl-C to stop.')
}
