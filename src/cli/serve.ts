import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'
import { LOOPBACK } from '../real/loopback.ts'
import { SetupError } from '../real/setup-error.ts'
import type { ParamSpec } from '../scenario/scenario.ts'
import { parseNumber } from '../scenario/setup.ts'
import { print } from './output.ts'

const PORT: ParamSpec = { default: 7379, min: 0, max: 65_535, unit: 'count' }
export const DEFAULT_PORT = String(PORT.default)

export async function serve(folder: string, typedPort: string): Promise<void> {
  const port = parseNumber('--port', typedPort, PORT)
  if (!existsSync(join(folder, 'index.html'))) {
    throw new SetupError(`There is no page in ${folder}. Run \`npm run build\` first.`)
  }
  // With `dev`, files are looked up for each request, so a rebuild needs no restart.
  const server = createServer(sirv(folder, { dev: true, etag: true }))
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${error.message})`
    throw new SetupError(
      `Port ${port} ${cause}. Choose another with --port, or let --port 0 pick a free one.`,
    )
  })
  print(
    `Faultline is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    'Press Ctrl-C to stop.',
  )
}
