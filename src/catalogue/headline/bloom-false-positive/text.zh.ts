import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '布隆过滤器误判',
  summary: '用 {bits} 位的 Redis 位图做布隆过滤器，放入 {items} 个用户 ID，再查询 {probes} 个从未放入的 ID。',
  invariant: '误判率不超过 {targetRate}，并且没有漏判。',
  variants: {
    overfilled: {
      name: '超量写入',
      summary: '放入的元素超过了过滤器的设计容量。',
      caveat: '过滤器不会扩容，也不会报错，只是越来越不准。',
    },
    'delete-bits': {
      name: '清位删除',
      summary: '容量足够，但删除元素时直接把它的位清零。',
      caveat: '不同元素会共用同一个位。需要删除时，应当重建过滤器，或改用计数布隆过滤器、布谷鸟过滤器。',
    },
    sized: {
      name: '按容量设计',
      summary:
        '由 n = {items} 和目标误判率 {targetRate} 算出 m = {bits} 位、k = {hashes}。计算时按目标的四分之一留出余量，因为恰好按目标设计的过滤器有一半概率超标。',
      caveat: '必须事先知道元素数量，而且回答“存在”之后仍要核实。',
    },
  },
  params: {
    items: '元素数（n）',
    bits: '位数（m）',
    hashes: '哈希函数个数（k）',
    probes: '查询不存在的 ID',
    deletes: '删除的元素',
    targetRate: '目标误判率',
  },
  metrics: {
    falsePositiveRate: '实测误判率',
    predictedRate: '理论误判率',
    falsePositives: '误判数',
    falseNegatives: '漏判数',
  },
  phrases: {
    'holds.title': '过滤器达到了目标',
    'holds.detail': '误判率 {falsePositiveRate}，不超过 {targetRate} 的目标，也没有漏判。',
    'false-positives.title': '误判率达到 {falsePositiveRate}',
    'false-positives.detail': '{asked} 个不存在的 ID 中，有 {count} 个被判为存在。目标是 {targetRate}。',
    'false-negative.title': '出现 {count} 次漏判',
    'false-negative.detail': '有 {count} 个确实存在的 ID 被判为不存在，这是布隆过滤器绝不该犯的错。',
    'unknown.unwritten':
      '{planned} 次放入和删除中只有 {written} 次得到确认，测到的并不是原定的过滤器。请去掉导致其余操作失败的故障。',
    'unknown.no-members': '元素全被删除了，无法检验是否漏判。请让“删除的元素”小于“元素数（n）”。',
    'unknown.members-unasked':
      '集合中的 {kept} 个 ID 只有 {asked} 个得到回答，可能有漏判没被发现。请去掉导致其余查询失败的故障。',
    'unknown.no-probes': '对不存在的 ID 的查询都没有得到回答，测不出误判率。请去掉导致查询失败的故障。',
    'unknown.zero-target': '查询再多次也无法证明误判率为零。请调高“目标误判率”。',
    'unknown.few-probes':
      '要证明误判率不超过 {targetRate}，至少要查询 {needed} 个不存在的 ID，本次只查了 {asked} 个。理论值是 {predictedRate}。请调大“查询不存在的 ID”或“目标误判率”。',
    'unknown.within-chance':
      '{asked} 个不存在的 ID 中有 {count} 个被判为存在。误判率恰为 {targetRate} 的过滤器也可能误判 {fewest} 到 {most} 个，所以无法判断是否达标；理论值是 {predictedRate}。请增加“位数（m）”，或调整“哈希函数个数（k）”。查询的 ID 越少，这个范围相对就越宽。',
    stalled: '有些 ID 没有查询完。',

    'first-item': '放入 `{item}`：用 {hashes} 个哈希函数算出位置，把对应的位设为 1。',
    filled: '放入 {count} 个元素后，{fillRate} 的位已是 1。',
    'false-positive': '第一次误判：`{item}` 从未放入，但它的每个位都被别的元素置成了 1。',
    measured:
      '{asked} 个不存在的 ID 中有 {count} 个被判为存在，即 {falsePositiveRate}。理论值是 {predictedRate}。',
    deleted: '删除 {count} 个元素，把它们的位清零，不管别的元素是否也在用。',
    'false-negative': '`{item}` 仍在集合中，但它的一个位被删除操作清掉了，于是过滤器回答“不存在”。',
    wiped: '`{item}` 仍在集合中，但 Redis 重启后丢了它的位，于是过滤器回答“不存在”。',
    denied: '`{item}` 放入过，过滤器却回答“不存在”。',
    'all-found': '集合中的每个 ID 都被判为存在。',
  },
}
