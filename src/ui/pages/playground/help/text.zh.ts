import type { en } from './text.en.ts'

export const zh: typeof en = {
  open: '帮助',
  close: '关闭',
  title: '脚本怎么写',
  headings: { commands: '命令', directives: '指令', pasted: '可以直接粘贴的内容' },
  commands: [
    ['`SET k v`', '一条命令，引号规则与 redis-cli 相同。每一行都等上一行收到回复后再执行。'],
    ['`A: BLPOP jobs 0`', '以客户端 A 的身份发送。阻塞或订阅中的客户端不影响其他客户端。'],
    ['`A@redis2: GET k`', '发给指定的节点或哨兵，而不是当前的主节点。'],
    ['`3 INCR n`', '重复发送三次。'],
    ['`A: ^C`', '断开这个客户端的连接，从而退出订阅或中断阻塞的命令。'],
    ['`# 说明`', '注释。'],
  ],
  directives: {
    '@expect': '检查上一条回复，写法与 redis-cli 的输出一致：`@expect (integer) 1`。`*` 匹配任意内容。',
    '@sleep': '让时间流逝：`@sleep 1.5s`。单位可以是 `ms`、`s`、`m` 或 `h`。',
    '@say': '用你自己的话做旁白，显示在时间线下方：`@say 锁已经过期了。`',
    '@config': '启动配置：`@config all appendonly yes`。如果此时节点已宕机，则从它下次启动起生效。',
    '@topology':
      '选择拓扑，须写在第一条命令之前。`redis1` 起初是主节点，从节点从 `redis2` 开始编号。`sentinel` 有两个从节点和哨兵 `sentinel1` 到 `sentinel3`；`cluster` 有主节点 `redis1` 到 `redis3` 和从节点 `redis4` 到 `redis6`。需要更大的规模时，可写 `sentinel 5 quorum 3` 或 `cluster 6`。',
    '@crash': '杀掉进程：`@crash redis1`。',
    '@power-cut': '断电：除了宕机，还会丢失尚未刷盘的数据。只能在模型上运行。',
    '@restart': '重启节点，并加载已持久化的数据。运行中的节点会先被杀掉。',
    '@pause': '冻结一台服务器或一个客户端，发给它的数据会排队等待。',
    '@resume': '让暂停的进程继续运行。',
    '@partition': '把这些服务器或客户端与其余服务器隔开。其他客户端仍能访问两边。',
    '@lag': '延迟一端（服务器或客户端）发往另一端的数据：`@lag redis1 redis2 500ms`。',
    '@reset': '重置一个客户端的所有连接，传输途中的数据丢失。',
    '@skew': '让服务器的时钟跳变到与真实时间相差这么多，例如 `60s` 或 `-5s`。只能在模型上运行。',
    '@disk-full': '该节点写盘一直失败，直到 `@heal`。',
    '@heal': '解除所有分区和延迟。',
    '@await': '等到选出新的主节点，或所有运行中的从节点都已同步。最多等待 60 秒。',
  },
  pasted: [
    [
      '`127.0.0.1:6379[1]> GET k`',
      'redis-cli 会话，按提示符里的数据库执行。只要有一行带提示符，不带提示符的命令就会被当作输出，并标为已跳过。',
    ],
    ['`$ redis-cli -n 1 GET k`', 'shell 里的命令，引号内的参数可以跨行。'],
    ['`MONITOR`', '它的输出会按原来的客户端和时间间隔重放。'],
    ['`redis-cli --pipe`', '为它准备的原始 RESP 文件会按其中的命令执行。'],
    ['`README.md`', 'Markdown 页面只执行其中的代码块。'],
  ],
}
