import { createServer, type Server } from 'node:net'
import { LOOPBACK } from '../real/network/loopback.ts'
import { loadLua } from '../redis/lua/load.ts'
import { listen } from './listen.ts'
import { print } from './output.ts'
import { WallClockNode } from './resp-node.ts'
import { bridge } from './resp/bridge.ts'

export const DEFAULT_RESP_PORT = '6380'

/** The model as a Redis server. It does not listen yet. */
export async function createRespServer(): Promise<Server> {
  const node = new WallClockNode(await loadLua(), () => server.close())
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (tcp) =>
    node.act(() =>
      bridge(
        tcp,
        (listener) => node.connect(listener),
        (action) => node.act(action),
      ),
    ),
  )
  return server
}

export async function resp(typedPort: string): Promise<void> {
  const port = await listen(await createRespServer(), typedPort)
  print(`Faultline's Redis is at ${LOOPBACK}:${port}. Try: redis-cli -p ${port}`, 'Press Ctrl-C to stop.')
}
