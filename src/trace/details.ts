import * as v from 'valibot'
import { CONDITIONS, type DetailKind, type Details } from './events.ts'

const MOST_SLOT = 16_383
/** Far more than a table of the model's keys reaches. A picture allocates by it. */
const MOST_TABLE_BUCKETS = 2 ** 22

const Text = v.string()
const Texts = v.array(Text)
const Real = v.pipe(v.number(), v.finite())
const upTo = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most))
const Count = upTo(Number.MAX_SAFE_INTEGER)
const Slot = upTo(MOST_SLOT)
const Buckets = upTo(MOST_TABLE_BUCKETS)
const Pairs = v.array(v.tuple([Text, Text]))
const Scored = v.array(v.tuple([Text, Real]))

const Group = v.object({
  name: Text,
  lastDeliveredId: Text,
  pendingCount: Count,
  pending: v.array(v.tuple([Text, Text, Real])),
})

const Value = v.variant('type', [
  v.object({ type: v.literal('string'), size: Count, head: Text, isBitmap: v.optional(v.literal(true)) }),
  v.object({ type: v.literal('list'), size: Count, head: Texts, tail: Texts }),
  v.object({ type: v.literal('set'), size: Count, members: Texts }),
  v.object({ type: v.literal('hash'), size: Count, fields: Pairs }),
  v.object({ type: v.literal('zset'), size: Count, members: Pairs }),
  v.object({
    type: v.literal('stream'),
    size: Count,
    entries: v.array(v.tuple([Text, Texts])),
    groups: v.array(Group),
  }),
])

/** The shape of each kind of event's details, for a trace that comes from a file. */
export const DETAIL_SCHEMAS: { readonly [Kind in DetailKind]: v.GenericSchema<Details[Kind]> } = {
  span: v.object({ name: Text, validMs: v.optional(Real) }),
  line: Text,
  fault: v.variant('kind', [
    v.object({
      kind: v.picklist(['crash', 'power-cut', 'restart', 'pause', 'resume', 'reset', 'disk-full']),
      target: Text,
      isShutdown: v.optional(v.literal(true)),
      isForFullDisk: v.optional(v.literal(true)),
    }),
    v.object({ kind: v.literal('partition'), nodes: Texts }),
    v.object({ kind: v.literal('lag'), from: Text, to: Text, delayMs: Real }),
    v.object({ kind: v.literal('heal') }),
    v.object({ kind: v.literal('skew'), target: Text, offsetMs: Real }),
  ]),
  fact: v.objectWithRest({ name: Text }, v.union([Text, Real, v.boolean(), v.array(Real)])),
  log: v.object({ name: Text, about: v.optional(Text) }),
  condition: v.object({ name: v.picklist(CONDITIONS) }),
  node: v.object({
    role: v.picklist(['master', 'replica']),
    master: v.optional(Text),
    isLinkUp: v.optional(v.boolean()),
    offset: Real,
  }),
  sentinel: v.object({
    master: Text,
    health: v.picklist(['ok', 'sdown', 'odown']),
    epoch: Real,
    votedFor: v.optional(Text),
    isLeader: v.boolean(),
  }),
  member: v.object({
    role: v.picklist(['leader', 'follower', 'candidate']),
    term: Real,
    holder: v.optional(Text),
  }),
  cluster: v.object({
    isOk: v.boolean(),
    epoch: Real,
    owners: v.pipe(
      v.array(v.object({ node: Text, slots: v.tuple([Slot, Slot]) })),
      v.maxLength(MOST_SLOT + 1),
    ),
    suspected: Texts,
    failed: Texts,
    migrating: v.array(v.object({ slot: Slot, to: Text })),
    importing: v.array(v.object({ slot: Slot, from: Text })),
  }),
  disk: v.object({ mode: v.picklist(['rdb', 'aof']), applied: Count, written: Count, synced: Count }),
  key: v.union([
    v.strictObject({ db: Count, key: Text, value: Value, expiresAtUs: v.optional(Real) }),
    v.strictObject({ db: Count, key: Text, removed: v.picklist(['deleted', 'expired', 'evicted']) }),
    v.strictObject({ db: v.optional(Count), flushed: v.literal(true) }),
  ]),
  sweep: v.object({
    cycle: v.picklist(['slow', 'fast']),
    db: Count,
    fromBucket: Buckets,
    buckets: Buckets,
    bucketCount: Buckets,
    hashSeed: Real,
    sampled: Count,
    expired: Count,
    left: Count,
  }),
  eviction: v.object({ policy: Text, db: Count, key: Text, score: Real, sample: Scored, pool: Scored }),
}
