import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import sirv from 'sirv'
import { LOOPBACK } from '../real/loopback.ts'
import { SetupError } from '../real/setup-error.ts'
import { listen } from './listen.ts'
import { print } from './output.ts'

export const DEFAULT_PORT = '7379'

export async function serve(folder: string, typedPort: string): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new SetupError(`There is no page in ${folder}. Run \`npm run build\` first.`)
  }
  // With `dev`, files are looked up for each request, so a rebuild needs no restart.
  const port = await listen(createServer(sirv(folder, { dev: true, etag: true })), typedPort)
  print(`Faultline is at http://${LOOPBACK}:${port}/`, 'Press Ctrl-C to stop.')
}
