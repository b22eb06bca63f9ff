/** Binary-safe data: a string in which every character is one byte, 0 to 255. */
export type Bytes = string

const CHUNK_BYTES = 8192

export function bytesFromArray(array: Uint8Array): Bytes {
  let bytes = ''
  for (let start = 0; start < array.length; start += CHUNK_BYTES) {
    bytes += Reflect.apply(String.fromCharCode, null, array.subarray(start, start + CHUNK_BYTES))
  }
  return bytes
}

export function arrayFromBytes(bytes: Bytes): Uint8Array {
  const array = new Uint8Array(bytes.length)
  for (let index = 0; index < bytes.length; index++) array[index] = bytes.charCodeAt(index)
  return array
}

export function bytesFromText(text: string): Bytes {
  return bytesFromArray(new TextEncoder().encode(text))
}

export function textFromBytes(bytes: Bytes): string {
  return new TextDecoder().decode(arrayFromBytes(bytes))
}
