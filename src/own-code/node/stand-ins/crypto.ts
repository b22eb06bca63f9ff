import crypto from 'node:crypto'
import { membersNamed, type Call, type Members } from '../../process/globals.ts'
import type { ClientProcess } from '../../process/process.ts'
import { randomValuesOf } from '../../process/services.ts'
import { checkType } from '../../process/timers.ts'
import { callingBackInTurn, promisingInTurn } from './background.ts'
import { copyOf, realModule } from './module-copy.ts'

const IN_THREAD_POOL = ['checkPrime', 'hkdf', 'pbkdf2', 'scrypt', 'sign', 'verify']
/** These draw on OpenSSL's generator, which takes no seed. */
const KEY_MAKERS = ['generateKeyPair', 'generateKeyPairSync', 'generatePrime', 'generatePrimeSync']

/** Node's `crypto`. Node's own function checks the arguments and makes the result, whose bytes are then drawn again from the seed. */
export function cryptoOf(client: ClientProcess): Members {
  const { random } = client
  const { redraw, randomUUID } = randomValuesOf(client)
  const orCallingBack =
    (draw: (...args: never[]) => unknown) =>
    (...args: unknown[]): unknown => {
      const callback = typeof args.at(-1) === 'function' ? (args.pop() as Call) : undefined
      const drawn = draw(...(args as never[]))
      return callback ? client.afterBackground(() => callback(null, drawn)) : drawn
    }
  const refusedKey = (name: string) => (): never => client.refuse('random-key', { name: `crypto.${name}` })

  const randomBytes = orCallingBack((size: number) => redraw(crypto.randomBytes(size)))
  const randomFillSync = (data: Uint8Array, offset?: number, count?: number): Uint8Array =>
    redraw(crypto.randomFillSync(data, offset, count), offset, count)
  const randomInt = orCallingBack((...bounds: [number, number]) => {
    crypto.randomInt(...bounds)
    const [least, limit] = bounds[1] === undefined ? [0, bounds[0]] : bounds
    const fraction = (random.uint32() * 2 ** 21 + (random.uint32() >>> 11)) / 2 ** 53
    return least + Math.floor(fraction * (limit - least))
  })
  const getRandomValues = (data: Uint8Array): Uint8Array => redraw(crypto.getRandomValues(data))
  const generateKeySync = (type: 'aes', options: { length: number }): crypto.KeyObject =>
    crypto.createSecretKey(redraw(crypto.generateKeySync(type, options).export()))
  const subtle = promisingInTurn(client, crypto.subtle, { generateKey: refusedKey('subtle.generateKey') })

  return copyOf('crypto', {
    ...membersNamed(IN_THREAD_POOL, (name) => callingBackInTurn(client, realModule('crypto')[name] as Call)),
    ...membersNamed(KEY_MAKERS, refusedKey),
    randomFill(...args: unknown[]) {
      checkType(typeof args.at(-1) === 'function', 'callback', 'function', args.at(-1))
      orCallingBack(randomFillSync)(...args)
    },
    randomBytes,
    pseudoRandomBytes: randomBytes,
    randomFillSync,
    randomInt,
    randomUUID,
    getRandomValues,
    generateKey: orCallingBack(generateKeySync),
    generateKeySync,
    subtle,
    webcrypto: { subtle, getRandomValues, randomUUID },
  })
}
