import type { Bytes } from '../../../resp/bytes.ts'

export class Product {
  readonly price: number

  constructor(price: number) {
    this.price = price
  }
}

/** How a service turns keys and values into bytes, and values back. */
export interface Serializer {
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
export const productJson: Serializer = {
  key: (text) => text,
  write: ({ price }) => JSON.stringify({ price }),
  read: (bytes) => new Product((JSON.parse(bytes) as Product).price),
}

/** JSON that names its class. Without a name, all that can be read back is a map. */
export const typedJson: Serializer = {
  key: (text) => text,
  write: ({ price }) => JSON.stringify({ '@class': CLASS_NAME, price }),
  read: (bytes) => {
    const fields = new Map(Object.entries(JSON.parse(bytes) as object))
    return fields.get('@class') === CLASS_NAME ? productJson.read(bytes) : fields
  },
}
