import { spawnSync } from 'node:child_process'
import { createInterface } from 'node:readline'
import { formatAddress } from '../../redis/addresses.ts'
import { loadLua } from '../../redis/lua/load.ts'
import { saveSession } from '../../saved/saved-session.ts'
import { NAMED_TOPOLOGIES, type TopologyName } from '../../scenario/script/parser/directives.ts'
import { MASTER_NAME, serverLanes, type Topology } from '../../scenario/topology.ts'
import { configuredBy, userSettingOf } from '../../scenario/user-settings.ts'
import type { Address } from '../../sim/network.ts'
import { readUserConfig } from '../../source/config/read-config.ts'
import { reviewOf } from '../../source/config/review.ts'
import { tellReviews, type ConfigFlags } from '../config.ts'
import { print, printable, table } from '../output.ts'
import { placesOf, writeRun } from '../validation/save-run.ts'
import { readTyped, scheduleOf, TYPED_HELP } from './faults.ts'
import { messageOfMistake, Service } from './service.ts'

export const DEFAULT_RESP_PORT = '6380'
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const

export interface RespFlags extends ConfigFlags {
  readonly port: string
  readonly topology: TopologyName
  readonly fault?: readonly string[]
  readonly save?: string
}

function complain(message: string): void {
  console.error(`faultline: ${printable(message)}`)
}

function directionsTo(
  { nodes, sentinels, cluster }: Topology,
  addresses: ReadonlyMap<string, Address>,
): string[] {
  const at = (server: string): string => formatAddress(addresses.get(server)!)
  const first = sentinels?.names[0] ?? nodes[0]!.name
  const cli = `redis-cli ${cluster ? '-c ' : ''}-p ${addresses.get(first)!.port}`
  if (addresses.size === 1) return [`Faultline's Redis is at ${at(first)}. Try: ${cli}`]
  const rows = table([
    ...nodes.map(({ name, replicaOf, slots }) => [
      name,
      at(name),
      replicaOf === undefined
        ? `master${slots ? ` of slots ${slots.join('-')}` : ''}`
        : `replica of ${replicaOf}`,
    ]),
    ...(sentinels?.names ?? []).map((name) => [name, at(name), `Sentinel of "${MASTER_NAME}"`]),
  ])
  const lookup = sentinels ? ` SENTINEL get-master-addr-by-name ${MASTER_NAME}` : ''
  return ["Faultline's servers are at:", ...rows, `Try: ${cli}${lookup}`]
}

/** A job in the background of a shell is stopped as soon as it reads the terminal. */
function mayReadInput(): boolean {
  if (!process.stdin.isTTY) return true
  const { status, stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(process.pid)], { encoding: 'utf8' })
  return status !== 0 || stdout.includes('+')
}

function obey(service: Service, line: string): void {
  if (line === '' || line.startsWith('#')) return
  if (/^(help|\?)$/i.test(line)) return print(...TYPED_HELP)
  if (/^(quit|exit)$/i.test(line)) process.exit()
  try {
    service.add(readTyped(line))
  } catch (error) {
    complain(messageOfMistake(error))
  }
}

/** Every way of ending passes through `exit`, where nothing can be waited for. */
function saveAtExit(service: Service, topology: TopologyName, file: string): void {
  process.once('exit', () => {
    try {
      const { trace, ...totals } = service.finish()
      writeRun(file, saveSession({ topology, startUnixMs: service.startUnixMs, ...totals }, trace))
      print(
        `Saved the run to ${printable(file)}. To see it, run npx faultline and drop the file on the page.`,
      )
    } catch (error) {
      complain((error as Error).message)
      process.exitCode = 1
    }
  })
}

export async function resp(flags: RespFlags): Promise<void> {
  // The user's own clients need the passwords and the commands' new names.
  const config = readUserConfig(flags.configFiles ?? [], () => true)
  const topology = configuredBy(NAMED_TOPOLOGIES[flags.topology](), config.settings.map(userSettingOf))
  const lanes = serverLanes(topology)
  const schedule = scheduleOf(flags.fault ?? [], lanes)
  const [file] = flags.save === undefined ? [] : placesOf(flags.save, [`resp.${flags.topology}.json`])
  const service = new Service({
    topology,
    schedule,
    lua: await loadLua(),
    isRecorded: file !== undefined,
    say: (line) => print(printable(line)),
    complain,
    onOver: () => process.exit(),
  })
  await service.ports.take(
    lanes.map(({ name }) => name),
    flags.port,
  )
  if (file !== undefined) saveAtExit(service, flags.topology, file)
  for (const signal of SIGNALS) process.on(signal, () => process.exit())
  // While every server is down no port is open, and a restart may still be due.
  setInterval(() => {}, 2 ** 30)

  const isReading = mayReadInput()
  print(
    ...tellReviews(flags.configFiles ? [reviewOf(config, topology, 'en')] : [], 'en'),
    ...directionsTo(topology, service.ports.addresses),
    `${isReading ? 'Type a fault, such as crash redis1, or help. ' : ''}Press Ctrl-C to stop.`,
  )
  if (isReading)
    createInterface({ input: process.stdin })
      .on('line', (line) => obey(service, line.trim()))
      // Input that cannot be read is as input that has ended: the servers go on.
      .on('error', () => {})
}
