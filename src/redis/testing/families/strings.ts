import fc from 'fast-check'
import { all, badTime, farMs, farSeconds, junk, key, number, pick, some, usually } from '../words.ts'

const offset = usually(fc.nat(90).map(String), fc.oneof(junk, pick('-1 4294967296 #1')))
const fieldType = usually(
  pick('u1 i1 u4 i5 u8 i8 i16 u30 i30 u31 i32 u53 i54 u63 i64'),
  pick('u64 i0 I8 i65 u08'),
)
const fieldOffset = usually(offset, pick('#0 #3 #-1 # #4294967296'))
const field = fc.oneof(
  all('GET get', fieldType, fieldOffset),
  all('SET INCRBY', fieldType, fieldOffset, number),
  all('OVERFLOW', usually(pick('WRAP SAT fail'), junk)),
)

const setOption = fc.oneof(
  all('NX XX GET get KEEPTTL'),
  all('EXAT', farSeconds),
  all('pxat', farMs),
  all('EX PX EXAT', badTime),
)

export const random = fc.oneof(
  all('GET STRLEN INCR DECR', key),
  all('SET', key, number),
  all('set', key, number, some(setOption, 3)),
  all('INCRBY DECRBY', key, number),
  all('SETBIT', key, offset, usually(pick('0 1'), number)),
  all('GETBIT', key, offset),
  all('BITCOUNT', key, fc.oneof(all(), all(number, number, some(usually(pick('BIT byte'), junk), 1)))),
  all('BITFIELD BITFIELD BITFIELD_RO', key, some(field, 4)),
)
