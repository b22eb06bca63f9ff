import type { en } from './text.en.ts'

export const zh: typeof en = {
  chart: '命中率',
  exact: '精确 LRU',
  scan: '扫描',
  refusing: '写入被拒绝',
  note: '每个点统计 {sliceMs}，不含扫描自身的读取。精确 LRU 处理同样的请求，容量为 {keysHeld} 个键。',
  exactNote: '精确 LRU 是一个同样大小的缓存，每次都淘汰最久没有被访问的键。',
  eviction: '第 {count} 次淘汰，发生在 {at}',
  sample: '采样',
  sampleBy: {
    idle: '随机选出的键及其空闲时间，精度为一秒。',
    count: '随机选出的键及其 LFU 计数，新键从 5 开始。',
    ttl: '随机选出的键及其剩余存活时间。',
  },
  pool: '淘汰池',
  poolBy: {
    idle: '迄今最合适的候选，按采样时的空闲时间从长到短排列。带边框的在本次采样中；同一个键可能重复入池。',
    count: '迄今最合适的候选，按采样时的计数从小到大排列。带边框的在本次采样中；同一个键可能重复入池。',
    ttl: '迄今最合适的候选，最先过期的排在最前。带边框的在本次采样中；同一个键可能重复入池。',
  },
  victim: '被淘汰的键',
  head: '池中排第一的被淘汰。',
  random: '随机选出，不采样，也不用淘汰池。',
  none: '到目前为止还没有淘汰任何键。',
  refused: '内存已满，又没有可淘汰的键。到目前为止已有 {refused} 次写入被拒绝。',
}
