import { loadLua } from '../../redis/lua/load.ts'
import { NAMED_TOPOLOGIES } from '../../scenario/script/parser/directives.ts'
import { serverLanes } from '../../scenario/topology.ts'
import { readTyped } from '../resp/faults.ts'
import { Service } from '../resp/service.ts'

/** What `faultline resp` serves, on free ports and in this process. `said` has the lines of its terminal. */
export async function serveInProcess(name) {
  const topology = NAMED_TOPOLOGIES[name]()
  const servers = serverLanes(topology).map((lane) => lane.name)
  const said = []
  const say = (line) => said.push(line)
  const lua = await loadLua()
  const service = new Service({
    topology,
    lua,
    schedule: [],
    isRecorded: true,
    say,
    complain: say,
    onOver() {},
  })
  await service.ports.take(servers, '0')
  return {
    said,
    portOf: (server) => service.ports.addresses.get(server).port,
    type: (line) => service.add(readTyped(line)),
    finish: () => service.finish(),
    stop: () => servers.forEach((server) => service.ports.close(server)),
  }
}
