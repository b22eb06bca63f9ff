const FIELDS = ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']
/** A date alone is in UTC by the standard. */
const HAS_ZONE = /^\d{4}(-\d\d){0,2}$|\dZ|\b(Z|GMT|UTC?|[ECMP][SD]T)\b|:[\d.]+ ?[+-]\d/i

function parse(text: string): number {
  return Date.parse(HAS_ZONE.test(text) ? text : `${text}${/\dT\d/.test(text) ? 'Z' : ' UTC'}`)
}

function timeOf(values: unknown[]): unknown[] {
  if (values.length > 1) return [Date.UTC(...(values as [number]))]
  return typeof values[0] === 'string' ? [parse(values[0])] : values
}

const LOCAL_AS_UTC: Record<string, unknown> = { getTimezoneOffset: () => 0 }
for (const field of FIELDS)
  for (const verb of ['get', 'set'])
    if (verb + field in Date.prototype)
      LOCAL_AS_UTC[verb + field] = Reflect.get(Date.prototype, `${verb}UTC${field}`)

/** A process's `Date`, whose local time is UTC as on the command line. A page cannot set its time zone. */
export function inUtc(Given: DateConstructor): DateConstructor {
  function Date(...values: unknown[]): unknown {
    return new.target ? Reflect.construct(Given, timeOf(values), new.target) : Given()
  }
  Object.setPrototypeOf(Date.prototype, Given.prototype)
  for (const [name, value] of Object.entries(LOCAL_AS_UTC))
    Object.defineProperty(Date.prototype, name, { value, writable: true, configurable: true })
  Object.defineProperty(Date, Symbol.hasInstance, {
    value(this: object, value: object) {
      return Function.prototype[Symbol.hasInstance].call(this === Date ? Given : this, value)
    },
  })
  return Object.assign(Date, { now: Given.now, UTC: Given.UTC, parse }) as unknown as DateConstructor
}
