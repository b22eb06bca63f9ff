import type { Command } from '../../resp/reply.ts'

/** The client of a connection that gives no name. */
export const UNNAMED = 'client'
const OVERFLOW = 'others'
const MOST_NAMES = 16
const MOST_OF_A_FAMILY = 3
const MOST_LETTERS = 24
/** Numbers, and ids in hexadecimal, by which the members of a pool differ. */
const SERIAL = /(?<![a-z])[a-f]*\d[\da-f]*(?![a-z])(?:[-_.][\da-f]+(?![a-z]))*|\d+/gi
const IOREDIS_PREFIX = /^ioredis-cluster\(\w+\):?/
const GREETING = /^(hello|auth|client (setname|setinfo|maint_notifications))\b/i
export const SERVER_NAME = /^(redis|sentinel)\d+$/i

/** What libraries send as they connect. It may hold a password. */
export function isGreeting([first, second = '']: Command): boolean {
  return GREETING.test(`${first} ${second.slice(0, 20)}`)
}

/** What a greeting says of its connection: the name that the program chose, or only that of its library. */
export function introductionIn(command: Command): { name: string; isOwn: boolean } | undefined {
  if (command[0]!.toLowerCase() === 'auth') return undefined
  const at = command.findIndex((word) => /^(setname|lib-name)$/i.test(word))
  const given = at < 0 ? '' : (command[at + 1] ?? '')
  if (!/^[!-~]+$/.test(given)) return undefined
  const isOwn = command[at]!.toLowerCase() === 'setname'
  // A library may add its version or its framework in brackets.
  const name = isOwn ? given.replace(IOREDIS_PREFIX, '') : given.split('(')[0]!
  return name === '' ? undefined : { name, isOwn }
}

/** Sorts what connections call themselves into a few names, each of which a fault can spell. */
export class ClientNames {
  /** By the name in lower case, which is how a directive has it. */
  private readonly names = new Map<string, string>()

  nameFor(given: string): string {
    const spelled = given.replace(/[^\w.-]+/g, '-')
    const own = SERVER_NAME.test(spelled) ? `${UNNAMED}-${spelled}` : spelled.slice(0, MOST_LETTERS)
    const known = this.names.get(own.toLowerCase())
    if (known !== undefined) return known
    const familyOf = (name: string): string => name.replace(SERIAL, 'N')
    const kin = [...this.names.values()].filter((name) => familyOf(name) === familyOf(own))
    const name = kin.length < MOST_OF_A_FAMILY ? own : familyOf(own)
    const key = name.toLowerCase()
    if (!this.names.has(key) && this.names.size < MOST_NAMES) this.names.set(key, name)
    return this.names.get(key) ?? OVERFLOW
  }
}
