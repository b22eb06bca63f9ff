import type { errorsEn } from './errors.en.ts'

export const errorsZh: typeof errorsEn = {
  'unknown-scenario': '没有名为“{name}”的场景。可用的场景：{allowed}。',
  'unknown-variant': '{scenario} 没有名为“{name}”的方案。可用的方案：{allowed}。',
  'unknown-param': '{scenario} 没有名为“{name}”的参数。可用的参数：{allowed}。',
  'unknown-route': '没有“{name}”这个页面。地址应以下列之一开头：{allowed}。',
  'unknown-language': '不支持语言“{name}”。可用的语言：{allowed}。',
  'bad-whole-number': '{name} 不能是“{value}”，应为 {min} 到 {max} 之间的整数。',
  'bad-number': '{name} 不能是“{value}”，应为 {min} 到 {max} 之间的数。',
  'bad-script': '脚本第 {line} 行无法运行：{cause}',
  'bad-fault': '“{fault}”不是有效的故障。可用的写法：{allowed}。时间以毫秒计，最大 {max}。',
  'too-many-faults': '一次运行最多添加 {limit} 个故障。',
  'fault-unknown-target': '{fault}：没有名为“{name}”的节点或客户端。本次运行有：{allowed}。',
  'fault-not-a-server': '{fault}：{name} 是客户端，这种故障只能用于服务器。',
  'fault-not-a-client': '{fault}：{name} 是服务器，只有客户端的时钟可以偏移。',
  'fault-on-script-client': '{fault}：{name} 是脚本中的客户端，只会按脚本行事。',
  'fault-is-down': '{fault}：{name} 此刻已经宕机。',
  'fault-is-not-down': '{fault}：{name} 此刻没有宕机，请先让它宕机。',
  'fault-is-paused': '{fault}：{name} 此刻已经暂停。',
  'fault-is-not-paused': '{fault}：{name} 此刻没有暂停。',
  'fault-cuts-nothing': '{fault}：分区的另一侧没有任何服务器。',
  'fault-same-ends': '{fault}：链路的两端不能相同。',
  'fault-nothing-to-heal': '{fault}：此刻没有需要恢复的分区或延迟。',
  'too-many-steps': '脚本需要的模拟事件超过了 {limit} 个的上限。请缩短等待时间，或调低 hz。',
  'too-many-requests':
    'requestsPerSecond 和 durationMs 合计 {requests} 个请求，超过单次运行的上限 {limit}。请调低其中一个。',
  'too-many-refreshes':
    'keys、ttlMs 和 durationMs 合计 {refreshes} 次刷新，超过单次运行的上限 {limit}。请调低 keys 或 durationMs，或调高 ttlMs。',
}
