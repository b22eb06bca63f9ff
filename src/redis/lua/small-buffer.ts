type Encoding = 'utf8' | 'latin1'

/** An engine limits how many arguments a call may have. */
const CHARACTERS_PER_CALL = 8192

/** In a browser, this stands for Node's `Buffer`. It has only what the Lua engine uses. */
class SmallBuffer extends Uint8Array {
  private get view(): DataView {
    return new DataView(this.buffer, this.byteOffset, this.length)
  }

  override toString(encoding: Encoding = 'utf8'): string {
    if (encoding === 'utf8') return new TextDecoder('utf-8', { ignoreBOM: true }).decode(this)
    let text = ''
    for (let at = 0; at < this.length; at += CHARACTERS_PER_CALL)
      text += Reflect.apply(String.fromCharCode, null, this.subarray(at, at + CHARACTERS_PER_CALL))
    return text
  }

  copy(target: Uint8Array, at: number): void {
    target.set(this, at)
  }

  readUInt8(at: number): number {
    return this.view.getUint8(at)
  }

  readUInt32LE(at: number): number {
    return this.view.getUint32(at, true)
  }

  readBigInt64LE(at: number): bigint {
    return this.view.getBigInt64(at, true)
  }

  readDoubleLE(at: number): number {
    return this.view.getFloat64(at, true)
  }

  writeUInt32LE(value: number, at: number): void {
    this.view.setUint32(at, value, true)
  }

  writeBigInt64LE(value: bigint, at: number): void {
    this.view.setBigInt64(at, value, true)
  }

  writeDoubleLE(value: number, at: number): void {
    this.view.setFloat64(at, value, true)
  }
}

function fromText(text: string, encoding: Encoding): SmallBuffer {
  if (encoding === 'utf8') return new SmallBuffer(new TextEncoder().encode(text))
  const bytes = new SmallBuffer(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

export const SMALL_BUFFER = {
  alloc: (length: number): SmallBuffer => new SmallBuffer(length),
  isBuffer: (value: unknown): boolean => value instanceof SmallBuffer,

  from(
    source: string | ArrayBuffer | ArrayLike<number>,
    how?: Encoding | number,
    length?: number,
  ): SmallBuffer {
    if (typeof source === 'string') return fromText(source, (how ?? 'utf8') as Encoding)
    return source instanceof ArrayBuffer
      ? new SmallBuffer(source, how as number, length)
      : new SmallBuffer(source)
  },

  concat(parts: readonly Uint8Array[]): SmallBuffer {
    const whole = new SmallBuffer(parts.reduce((sum, part) => sum + part.length, 0))
    let at = 0
    for (const part of parts) {
      whole.set(part, at)
      at += part.length
    }
    return whole
  },
}
