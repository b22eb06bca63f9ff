import type { en } from './text.en.ts'

export const zh: typeof en = {
  titles: {
    single: '外部客户端连接单节点',
    sentinel: '外部客户端连接哨兵',
    cluster: '外部客户端连接集群',
  },
  claim: '文件称，这是外部客户端通过 `faultline resp` 访问模型的记录，开始于 {date}。',
  cannotRerun: 'Faultline 没有这些客户端的程序，因此无法重新运行，也无法与真实 Redis 对比。',
  cutShort: '记录在 {endMs} 时已满。服务器仍在运行，但之后发生的事不在这里。',
  noVerdict: '这次运行没有结论',
  whyNoVerdict: 'Faultline 不知道这些客户端想做什么，所以只展示它们发出的命令和收到的回复。',
  noStory: '记录中没有故障，也没有故障转移。',
  commands: '客户端命令数',
  connections: '客户端连接数',
  ownCode: {
    onModel: '这是你的代码 {file} 在 Faultline 的 Redis 模型上的一次运行记录。',
    onReal: '这是你的代码 {file} 在 {server}（{platform}）上的一次运行记录，运行于 {date}。',
    ofProgram: '这是一个程序在 Faultline 的 Redis 模型上的一次运行记录。',
    toEditor: '在编辑器中打开',
    replayProgram: '程序文件可从“导出”下载。这条命令会在你的机器上执行这些代码：',
    replay: '页面不会执行这些代码。要再运行一次，请在该文件所在的目录执行：',
  },
  origin: '外部客户端访问模型，来自文件',
}
