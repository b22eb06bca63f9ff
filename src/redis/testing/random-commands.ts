import fc from 'fast-check'

const pick = (words) => fc.constantFrom(...words.split(' '))
const usually = (common, rare) => fc.oneof({ weight: 7, arbitrary: common }, { weight: 1, arbitrary: rare })
const some = (part, maxLength) => fc.array(part, { maxLength })
const all = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? pick(part) : part))).map((each) => each.flat(3))

const junk = fc.constantFrom(
  '',
  ' 1',
  '007',
  '+1',
  '-0',
  '1.5',
  'inf',
  'x',
  'a\r\nb',
  '\xff\0\x80',
  'nx\0y',
  '9223372036854775808',
)
const edge = pick(
  '9223372036854775807 -9223372036854775808 9223372036854775806 9007199254740993 -9007199254740992',
)
const small = fc.integer({ min: -20, max: 300 }).map(String)
const number = usually(usually(small, edge), junk)
const key = fc.constantFrom('a', 'b', '', '\xfe\0')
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

// Deadlines are absolute and far off, or already past, so that no reply depends on how fast the test runs.
const farSeconds = pick('4000000000 4000000001 9223372036854775')
const farMs = pick('4000000000000 4000000000499 4000000000500 9223372036854775807')
const badTime = fc.oneof(pick('0 -1 -9223372036854775808 9223372036854775807'), junk)
const setOption = fc.oneof(
  all('NX XX GET get KEEPTTL'),
  all('EXAT', farSeconds),
  all('pxat', farMs),
  all('EX PX EXAT', badTime),
)
const conditions = some(usually(pick('NX XX GT lt'), junk), 2)

const wellFormed = fc.oneof(
  all('GET STRLEN INCR DECR PERSIST EXPIRETIME PEXPIRETIME', key),
  all('SET', key, number),
  all('set', key, number, some(setOption, 3)),
  all('INCRBY DECRBY', key, number),
  all('DEL EXISTS', key, some(key, 2)),
  all('EXPIREAT', key, usually(farSeconds, badTime), conditions),
  all('PEXPIREAT', key, usually(farMs, badTime), conditions),
  all('EXPIRE PEXPIRE', key, badTime, conditions),
  all('SETBIT', key, offset, usually(pick('0 1'), number)),
  all('GETBIT', key, offset),
  all('BITCOUNT', key, fc.oneof(all(), all(number, number, some(usually(pick('BIT byte'), junk), 1)))),
  all('BITFIELD BITFIELD BITFIELD_RO', key, some(field, 4)),
  usually(
    all('MULTI EXEC EXEC DISCARD DBSIZE'),
    fc.oneof(
      all('SELECT', usually(pick('0 1 15 16 -1 2147483648'), junk)),
      all('FLUSHDB FLUSHALL', some(pick('SYNC async x'), 2)),
      all('PING ECHO nonesuch', some(junk, 2)),
      all('PUBLISH', key, junk),
      all('CLIENT', 'SETNAME GETNAME nonesuch', some(junk, 1)),
    ),
  ),
)

/** Commands on a few keys, with awkward arguments, and now and then a word too few or too many. */
export const randomCommand = usually(
  wellFormed,
  fc.oneof(
    wellFormed.map((words) => words.slice(0, Math.max(1, words.length - 1))),
    all(wellFormed, junk),
  ),
)
