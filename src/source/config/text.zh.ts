import type { en } from './text.en.ts'

export const zh: typeof en = {
  applied: '已生效的配置',
  noneApplied: '你的配置没有改变这次运行。',
  noEffect: '未生效的行',
  why: {
    'needed-by-sentinel': '哨兵要用到这条命令，而这次运行中的哨兵只认它原来的名字，因此无法正常工作。',
    'secret-name': '新名字可能是机密，所以没有保留，这条命令按禁用处理。',
    unknown: 'Redis 7.0 没有这个配置项，带着它无法启动。',
    'not-modelled': '模型没有实现。在真实 Redis 上，这些配置可能改变结果。',
    later: '这些配置项是 Redis {version} 才加入的，而模型对应 7.0。',
    include: '不会去打开其他文件，请把它的内容也一并提供。',
    parameter: '由参数“{label}”（`{param}`）决定。当前值为 {value}，取值范围是 {min} 到 {max}。',
    scenario: '这些正是本场景要演示的配置，由它的方案和参数决定。',
    script: '在脚本的 `@config` 指定的节点上，以脚本为准。',
    password: '密码一律不保留。运行时视为所有客户端、从节点和哨兵都持有正确的密码。',
    'of-sentinel': '写在哨兵的配置文件里时，这些配置作用于哨兵进程本身，模型没有实现。',
    'other-master': '一次运行只有一个主节点 `mymaster`，它采用文件中第一个主节点的配置。',
    replaced: '被后面的行覆盖了。',
    'no-sentinel': '这次运行没有哨兵。',
    'no-cluster': '这次运行没有集群。',
    'no-node': '这次运行没有 Redis 服务器。',
    placement: '地址、文件和角色由这次运行的拓扑决定。',
    'no-bearing': '这些配置不影响运行。',
    default: '与 Redis 的默认值相同。',
  },
  notes: {
    'not-modelled': '模型没有实现配置项 `{name}`，它在这里不起作用。在真实 Redis 上它可能改变结果。',
    later: '配置项 `{name}` 是 Redis {version} 才加入的，而模型对应 7.0。',
  },
  errors: {
    'too-large': '{file} 超过了 {limit} MB 的上限。',
    'bad-line': '{file} 第 {line} 行：Redis 带着这一行无法启动（`{reason}`）。',
    'late-comment': '{file} 第 {line} 行：Redis 带着这一行无法启动（`{reason}`）。注释必须单独占一行。',
    'not-config':
      '{file} 第 {line} 行：Redis 7.0 没有配置项“{name}”。大部分行应当是 `redis.conf` 或 `sentinel.conf` 的配置。',
    'not-normal': '配置“{name}”不会在运行中生效，或者写法不规范。请把它粘贴到“你的配置”中。',
  },
}
