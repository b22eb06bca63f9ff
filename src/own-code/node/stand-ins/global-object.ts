import type { Members } from './module-copy.ts'

const OWNER = Symbol('owner')

/**
 * Gives a maker of objects that stand in for `globalThis`. Each has the real globals, but for those that `makers` names,
 * which are made when they are first read. What is assigned to one stays there.
 */
export function globalObjects<Owner>(
  makers: Record<string, (owner: Owner) => unknown>,
): (owner: Owner) => Members {
  const shared = { [Symbol.toStringTag]: 'global' }
  for (const name of new Set([...Object.getOwnPropertyNames(globalThis), ...Object.keys(makers)])) {
    const keep = (global: object, value: unknown): unknown => {
      Object.defineProperty(global, name, { value, writable: true, configurable: true })
      return value
    }
    const make = Object.hasOwn(makers, name) ? makers[name]! : (): unknown => Reflect.get(globalThis, name)
    Object.defineProperty(shared, name, {
      get(this: { [OWNER]: Owner }) {
        return keep(this, make(this[OWNER]))
      },
      set(this: object, value: unknown) {
        keep(this, value)
      },
    })
  }
  return (owner) => Object.create(shared, { [OWNER]: { value: owner } }) as Members
}
