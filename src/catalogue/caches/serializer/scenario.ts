import type { Bytes } from '../../../resp/bytes.ts'
import { quote } from '../../../resp/format.ts'
import { isArray, isError, isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { GOT, STORED } from '../../../scenario/checkers/true-reads.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import { trueReadsJudging } from '../../parts/true-reads/judging.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export class Product {
  readonly price: number

  constructor(price: number) {
    this.price = price
  }
}

/** How a service turns keys and values into bytes, and values back. */
interface Serializer {
  key(text: string): Bytes
  write(product: Product): Bytes
  read(bytes: Bytes): object
}

const CLASS_NAME = 'shop.Product'
const JAVA_STREAM = '\xac\xed\x00\x05'

function bigEndian(value: number, byteCount: number): Bytes {
  const digits = value.toString(16).padStart(2 * byteCount, '0')
  return digits.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)))
}

/** As DataOutput.writeUTF writes ASCII. */
function javaUtf(text: string): Bytes {
  return bigEndian(text.length, 2) + text
}

// A new object (s) of a new class (r): serialVersionUID 1, Serializable, one int field, no annotation (x), no parent (p).
const JAVA_PRODUCT = `${JAVA_STREAM}sr${javaUtf(CLASS_NAME)}${bigEndian(1, 8)}\x02${bigEndian(1, 2)}I${javaUtf('price')}xp`

/** Java's object streams, which RedisTemplate uses unless told otherwise. A string's tag is 0x74. */
export const jdk: Serializer = {
  key: (text) => `${JAVA_STREAM}\x74${javaUtf(text)}`,
  write: ({ price }) => JAVA_PRODUCT + bigEndian(price, 4),
  read: (bytes) =>
    new Product(Array.from(bytes.slice(-4)).reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0)),
}

/** JSON that does not name its class, for a reader that knows which to expect. */
const productJson: Serializer = {
  key: (text) => text,
  write: ({ price }) => JSON.stringify({ price }),
  read: (bytes) => new Product((JSON.parse(bytes) as Product).price),
}

/** JSON that names its class. Without a name, all that can be read back is a map. */
const typedJson: Serializer = {
  key: (text) => text,
  write: ({ price }) => JSON.stringify({ '@class': CLASS_NAME, price }),
  read: (bytes) => {
    const fields = new Map(Object.entries(JSON.parse(bytes) as object))
    return fields.get('@class') === CLASS_NAME ? productJson.read(bytes) : fields
  },
}

const KEY = 'product:7'
const STEP_MS = 200
const INSPECTED = factType<{ key: string; bytes: string }>('inspected')

function show(value: object): string {
  return value instanceof Product
    ? `Product(${value.price})`
    : `Map${JSON.stringify(Object.fromEntries(value as Map<string, unknown>))}`
}

function* store({ redis, note }: Actor, serializer: Serializer): Program {
  const product = new Product(100)
  const key = serializer.key(KEY)
  const reply = yield* redis.call('SET', key, serializer.write(product))
  if (isOk(reply)) note(STORED, { subject: KEY, key: quote(key), value: show(product) })
}

function* load({ redis, note }: Actor, serializer: Serializer): Program {
  yield* sleep(STEP_MS)
  const bytes = yield* redis.call('GET', serializer.key(KEY))
  if (isError(bytes)) return
  note(GOT, {
    subject: KEY,
    value: typeof bytes === 'string' ? show(serializer.read(bytes)) : 'null',
  })
}

// What an engineer does next: look at what is really there.
function* inspect({ redis, note }: Actor): Program {
  yield* sleep(2 * STEP_MS)
  const page = yield* redis.call('SCAN', 0, 'MATCH', `*${KEY}`)
  const key = isArray(page) && isArray(page[1]) ? page[1][0] : undefined
  if (typeof key !== 'string') return
  const bytes = yield* redis.call('GET', key)
  if (typeof bytes === 'string') note(INSPECTED, { key: quote(key), bytes: quote(bytes) })
}

const params = { readerMatches: { default: 0, min: 0, max: 1, unit: 'switch' } } as const
type Name = keyof typeof params

function plan({ readerMatches }: Params<Name>, writing: Serializer): Plan {
  return {
    topology: singleNode(),
    clients: {
      writer: (actor) => store(actor, writing),
      reader: (actor) => load(actor, readerMatches ? writing : typedJson),
      cli: inspect,
    },
    limitMs: 15_000,
  }
}

export const scenario: Scenario<Name> = {
  id: 'serializer',
  related: ['key-collision', 'spring-cache', 'hash-or-json'],
  params,
  variants: {
    jdk: { plan: (given) => plan(given, jdk) },
    'untyped-json': { plan: (given) => plan(given, productJson) },
    'typed-json': { ignores: ['readerMatches'], plan: (given) => plan(given, typedJson) },
  },
  ...trueReadsJudging(1),
  unfair: ['restart:servers'],
  text: { en, zh },
}
