import { isError } from '../../resp/reply.ts'
import { gistOfTalk } from '../../trace/talk.ts'
import { formatAddress, SENTINEL_PORT, serverAt } from '../addresses.ts'
import { HELLO_CHANNEL } from '../pubsub.ts'
import { HELLO_PERIOD_MS } from './config.ts'
import { Peer, type Instance } from './instance.ts'
import type { Watch } from './watch.ts'

/** Sender, its id and epoch; then the master's name, address and configuration epoch. */
const HELLO = /^([^,]+),(\d+),([^,]+),(\d+),([^,]+),([^,]+),(\d+),(\d+)$/

interface Hello {
  readonly sender: string
  readonly id: string
  readonly epoch: number
  readonly masterName: string
  readonly master: string
  readonly configEpoch: number
}

/** Undefined unless it is well formed, and both its addresses are of this network. */
function readHello({ host: { network } }: Watch, text: string): Hello | undefined {
  const [, ip = '', port, id = '', epoch, masterName = '', masterIp = '', masterPort, configEpoch] =
    HELLO.exec(text) ?? []
  const sender = serverAt(network, { host: ip, port: Number(port) }, SENTINEL_PORT)
  const master = serverAt(network, { host: masterIp, port: Number(masterPort) })
  if (sender === undefined || master === undefined) return undefined
  return { sender, id, epoch: Number(epoch), masterName, master, configEpoch: Number(configEpoch) }
}

export function sendHello(watch: Watch, instance: Instance): void {
  const { address, id, epoch, config, announcedMaster, configEpoch } = watch
  const sender = `${formatAddress(address, ',')},${id},${epoch}`
  const hello = `${sender},${config.masterName},${watch.wordsOf(announcedMaster).join(',')},${configEpoch}`
  const gist = gistOfTalk('SENTINEL-HELLO', [announcedMaster, configEpoch])
  instance.commands!.send(['PUBLISH', HELLO_CHANNEL, hello], 'heartbeat', gist, (reply) => {
    if (!isError(reply)) instance.helloAtMs = watch.nowMs
  })
}

/** Makes every hello due at the next tick. */
export function hastenHellos(watch: Watch): void {
  for (const instance of [watch.master, ...watch.replicas, ...watch.peers])
    instance.helloAtMs -= HELLO_PERIOD_MS + 1
}

/** Whether a message has a hello's eight parts, and an address in it that is not of this network. */
export function namesStrangers(watch: Watch, hello: string): boolean {
  return !readHello(watch, hello) && hello.split(',').length === 8
}

/** Learns of the sender, its epoch and any newer master (`sentinelProcessHelloMessage`). */
export function hearHello(watch: Watch, text: string): void {
  const hello = readHello(watch, text)
  if (hello?.masterName !== watch.config.masterName) return
  const { sender, id, epoch, master, configEpoch } = hello
  const peer = watch.peers.find((each) => each.name === sender && each.id === id) ?? meet(watch, sender, id)
  peer.greetedAtMs = watch.nowMs
  watch.adoptEpoch(epoch)
  if (configEpoch <= watch.configEpoch) return
  watch.configEpoch = configEpoch
  if (master === watch.master.name) return
  watch.announce('+config-update-from', peer)
  watch.switchMaster(master)
}

/** The newcomer replaces any peer that had its address or its id, so that nobody is counted twice. */
function meet(watch: Watch, name: string, id: string): Peer {
  const newcomer = new Peer(name, id, watch.nowMs)
  const replaced = watch.peers.filter((peer) => peer.name === name || peer.id === id)
  for (const peer of replaced) peer.disconnect()
  watch.peers = [...watch.peers.filter((peer) => !replaced.includes(peer)), newcomer]
  watch.announce('+sentinel', newcomer)
  watch.save()
  return newcomer
}
