import type { Command } from '../resp/reply.ts'
import { headOf } from '../scenario/script/script.ts'
import type { Topology } from '../scenario/topology.ts'
import type { Addresses } from './config.ts'
import { LOOPBACK } from './loopback.ts'

// A script writes an address as the model has it: the node's name, and Redis's usual ports.
const DATA_PORT = '6379'
const BUS_PORT = '16379'

function isMeet(command: Command): boolean {
  return headOf(command, 2) === 'cluster meet'
}

/** Where the address stands, in a command that makes a server dial one. */
function dialledAt(command: Command): number | undefined {
  const at = isMeet(command) ? 2 : /^(migrate|replicaof|slaveof)$/.test(headOf(command)) ? 1 : Infinity
  return at + 1 >= command.length || /^(replicaof|slaveof) no one$/.test(headOf(command, 3)) ? undefined : at
}

function ownNodeAt(command: Command, at: number, { nodes }: Topology): string | undefined {
  const [host, port, busPort = BUS_PORT] = command.slice(at, at + (isMeet(command) ? 3 : 2))
  return port === DATA_PORT && busPort === BUS_PORT
    ? nodes.find(({ name }) => name === host)?.name
    : undefined
}

export function dialsStranger(command: Command, topology: Topology): boolean {
  const at = dialledAt(command)
  return at !== undefined && ownNodeAt(command, at, topology) === undefined
}

/** A script's command as real Redis must get it, with a node's proxy in place of its name. */
export function withRealAddress(command: Command, topology: Topology, addresses: Addresses): Command {
  if (dialsStranger(command, topology)) throw new Error(`${headOf(command)} names no node of this run`)
  const at = headOf(command, 2) === 'sentinel is-master-down-by-addr' ? 2 : dialledAt(command)
  const node = at && ownNodeAt(command, at, topology)
  if (!node) return command
  const address = [LOOPBACK, String(addresses.proxyPort(node))]
  const busPort = isMeet(command) ? addresses.busPort(node) : undefined
  // Left to itself, Redis would look for the bus 10,000 ports further on.
  if (busPort !== undefined) address.push(String(busPort))
  return [...command.slice(0, at), ...address, ...command.slice(at + address.length)]
}
