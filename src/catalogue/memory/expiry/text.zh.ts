import type { en } from './text.en.ts'

export const zh: typeof en = {
  symptoms: '过期策略, 过期删除, 惰性删除, 定期删除, 内存不释放, TTL',
  title: 'key 过期了，内存却没释放',
  summary:
    '{keys} 个 key 在 {ttlMs} 后过期，另有 {longLivedKeys} 个 key 的 TTL 为一天，都没有人读取。Redis 不为每个 key 设定时器，过期的 key 要被碰到才会删除。',
  invariant: '九成的过期 key 在 {withinMs} 内被释放。',
  variants: {
    'few-among-many': {
      name: '少量过期，大量存活',
      summary: '定期删除照常开启，但带 TTL 的 key 大多离过期还很远。',
      caveat:
        '只有样本中过期的超过一成，扫描才会继续。可以调高 `hz` 或 `active-expire-effort`，或把短期 key 分开存放。',
    },
    'lazy-only': {
      name: '只有惰性删除',
      summary: '关闭定期删除，过期的 key 只在被命令访问时才删除。',
      caveat: '客户端不会读到过期的 key，但没人访问的 key 会一直占着内存。',
    },
    'lazy-and-periodic': {
      name: '惰性删除加定期删除',
      summary: '默认行为。Redis 每秒 {hz} 次抽查 20 个 key，过期的超过一成就继续抽查。',
      caveat: '定期删除在主线程上运行，最多占用四分之一的时间。过期 key 占比很小时，清理得很慢。',
    },
  },
  params: {
    keys: '短期 key 数',
    longLivedKeys: '长期 key 数',
    ttlMs: '短期 TTL',
    withinMs: '释放时限',
    hz: '每秒扫描次数 (hz)',
    activeExpiry: '定期删除',
  },
  metrics: {
    freedRate: '按时释放的比例',
    deadKeys: '残留的过期 key',
    deadBytes: '残留占用的字节',
    nineTenthsMs: '释放九成所用时间',
  },
  phrases: {
    'holds.title': '未发现过期 key 大量滞留',
    'holds.detail': '过期后 {withinMs} 内释放的比例：{freedRate}。',
    'dead-keys-linger.title': '{deadKeys} 个过期 key 仍占着内存',
    'dead-keys-linger.detail': '过期 {withinMs} 后只释放了 {freedRate}，其余的至少还占着 {deadBytes} 字节。',
    stalled: '没能写入全部 key 并观察到最后。',

    'not-stored': '没能写入全部 key，无从观察。',
    stored: 'key 写入完毕。定期删除每秒 {hz} 次沿着过期字典的桶往前走，看够 20 个 key 为止。',
    'sweep-off': '`DEBUG SET-ACTIVE-EXPIRE 0` 关闭了定期删除，只剩惰性删除。',
    deadline: '{keys} 个 key 到期，占带 TTL 的 key 的 {deadRate}。到期本身不会删除任何东西。',
    'nine-tenths': '过期 {nineTenthsMs} 后，`DBSIZE` 显示 {keys} 个中已有 {freed} 个不在了。',
    due: '过期 {withinMs} 后，`DBSIZE` 里还有 {deadKeys} 个过期 key。',
    'read-freed': '`GET code:0` 碰到过期的 key，将它删除并返回 nil。惰性删除只释放这一个。',
    'read-gone': '`GET code:0` 没有东西可删，这个 key 早已不在了。',
  },
}
