import { modelAddressOf } from '../../model/model-world.ts'
import { isArray, isError, isTyped, itemsOf, type Command, type Reply } from '../../resp/reply.ts'
import { headOf } from '../../scenario/script/script.ts'

const LOOPBACK = '127.0.0.1'
const MODEL_BUS_PORT = '16379'
const IN_TEXT = /127\.0\.0\.1([: ,]|,port=|\r\nmaster_port:)(\d+)(@\d+)?/g
const REDIRECT = /^(MOVED|ASK) /
const GIVES_ADDRESSES = /^(role|info|cluster|sentinel)$/
/** In a list of names and values, the field that holds the port of each host. */
const PORT_FIELDS = new Map([
  ['ip', 'port'],
  ['endpoint', 'port'],
  ['master-host', 'master-port'],
])

/** The server that each port of a real run belongs to. */
export type Names = ReadonlyMap<string, string>

function renameInText(text: string, names: Names): string {
  return text.replace(IN_TEXT, (whole, between: string, port: string, bus: string | undefined) => {
    const name = names.get(port)
    if (name === undefined) return whole
    return modelAddressOf(name).join(between) + (bus ? `@${MODEL_BUS_PORT}` : '')
  })
}

function rename(reply: Reply, names: Names): Reply {
  if (typeof reply === 'string') return renameInText(reply, names)
  if (isTyped(reply) && 'text' in reply) return { ...reply, text: renameInText(reply.text, names) }
  if (isTyped(reply) && 'items' in reply) return { ...reply, items: renameAll(reply.items, names) }
  return isArray(reply) ? renameAll(reply, names) : reply
}

function renameAll(reply: readonly Reply[], names: Names): Reply[] {
  const items = reply.map((item) => rename(item, names))
  reply.forEach((item, at) => {
    if (item !== LOOPBACK) return
    const portField = PORT_FIELDS.get(reply[at - 1] as string)
    const portAt = (portField === undefined ? at : reply.indexOf(portField)) + 1
    const port = reply[portAt]
    const name = typeof port === 'string' || typeof port === 'number' ? names.get(String(port)) : undefined
    if (name === undefined) return
    const [modelIp, modelPort] = modelAddressOf(name)
    items[at] = modelIp
    items[portAt] = typeof port === 'number' ? Number(modelPort) : modelPort
  })
  return items
}

/** Sentinel's channels are its events, which start with a sign, and its hello. */
function isFromSentinel(reply: Reply): boolean {
  const items = itemsOf(reply) ?? []
  if (items[0] !== 'message' && items[0] !== 'pmessage') return false
  const channel = items.at(-2)
  return typeof channel === 'string' && /^([+-]|__sentinel__:hello$)/.test(channel)
}

/** A real reply with each server's address as the model writes it. A user's own data is left as it is. */
export function withModelAddresses(command: Command, reply: Reply, names: Names): Reply {
  if (isError(reply)) return REDIRECT.test(reply.error) ? { error: renameInText(reply.error, names) } : reply
  return GIVES_ADDRESSES.test(headOf(command)) || isFromSentinel(reply) ? rename(reply, names) : reply
}
