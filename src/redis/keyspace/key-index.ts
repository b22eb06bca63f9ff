import type { Bytes } from '../../resp/bytes.ts'
import type { Database } from './database.ts'

const NOBODY: ReadonlySet<never> = new Set()

/** Who has an interest in which key, in the order that they declared it. */
export class KeyIndex<Party> {
  private readonly byDatabase = new Map<Database, Map<Bytes, Set<Party>>>()

  /** False from the first interest on. It spares most nodes a lookup at each write. */
  get isUnused(): boolean {
    return this.byDatabase.size === 0
  }

  get keyCount(): number {
    return [...this.byDatabase.values()].reduce((count, keys) => count + keys.size, 0)
  }

  at(db: Database, key: Bytes): ReadonlySet<Party> {
    return this.byDatabase.get(db)?.get(key) ?? NOBODY
  }

  keysIn(db: Database): Bytes[] {
    return [...(this.byDatabase.get(db)?.keys() ?? [])]
  }

  add(db: Database, key: Bytes, party: Party): void {
    const keys = this.byDatabase.get(db) ?? new Map<Bytes, Set<Party>>()
    this.byDatabase.set(db, keys.set(key, (keys.get(key) ?? new Set<Party>()).add(party)))
  }

  remove(db: Database, key: Bytes, party: Party): void {
    const keys = this.byDatabase.get(db)
    const parties = keys?.get(key)
    if (parties?.delete(party) && parties.size === 0) keys!.delete(key)
  }
}
