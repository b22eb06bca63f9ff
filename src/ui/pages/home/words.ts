import { stemmer } from 'stemmer'

/** Each line is one word to the search. So "master挂了" finds what is written as "the primary crashed". */
const SAME = `
  master primary 主节点 主库 主服务器 主实例
  replica slave secondary standby 从节点 从库 从机 从服务器 副本 备库
  database db mysql postgres postgresql sql 数据库
  server machine host instance node pod box vm 服务器 机器 实例 节点
  application app service microservice project 应用 服务 项目
  crash die died dies dead dying killed 宕机 挂了 挂掉 挂 崩了 崩溃 死机 宕
  restart reboot bounce 重启
  lost lose loses losing loss gone vanish disappear 丢失 丢了 丢掉 丢 没了 消失 不见
  delete remove purge 删除 删掉 删 清除 清掉 清理
  expire expiry expiration 过期 到期
  stale old outdated previous 旧 老
  duplicate twice repeated 重复 两次 两遍 多次 多遍
  hang freeze froze frozen stuck stall 卡住 卡死 卡顿
  acquire obtain grab 获取 拿到
  release unlock 释放 解锁
  slow sluggish 很慢 太慢 变慢 缓慢 慢 耗时
  same identical 相同 一样 同一个 同一
  wrong incorrect inaccurate 不对 不准 不正确
  concurrent simultaneous parallel 并发 同时
  empty blank 清空 为空
  null nil
  latest newest recent 最新 最近
  nearby nearest closest 附近 周边
  user customer 用户
  login signin logon 登录 登陆
  write wrote written 写入 写
  add adding
  sell sold
  stock inventory 库存
  update edit modify 更新 修改
  error exception 报错 异常 错误 出错
  fail failure 失败
  job task 任务
  many lots hundreds thousands millions 大量 很多 海量
  big large huge
  strange weird odd junk gibberish garbled
  inconsistent inconsistency mismatch disagree 不一致 不一样 对不上
  not no never cannot cant dont doesnt didnt wont isnt arent wasnt without 没有 不能 无法 不会 没 未 不
  lock mutex 锁
  cache 缓存
  key 键
  memory ram 内存
  timeout 超时
  cluster 集群
  sentinel 哨兵
  slot 槽位 槽
  hash 哈希
  data 数据
  connection connect 连接
  message 消息
  queue 队列
  kubernetes k8s`

/** Words that tell no scenario from another. Every scenario is about Redis. */
const FILLER = `
  redis a an the and or but if so as of to in on at by for from with into is are was were be been am do does did has
  have had it its i im my me we our us you your they them their this that these those there what why how when where
  which who can could should would will just very also too some any about than then vs versus please help problem issue
  all over got make makes happen happens goes go went while still even though since here use using java lang org com
  怎么办 怎么样 怎么 怎样 如何 为什么 为啥 什么 是不是 是否 有没有 请问 解决 方案 问题 原因 导致 出现 实现 使用 可以 应该 还是
  我们 我 有人 总是 老是 突然 结果 之后 以后 一下 一个 时候 的 了 吗 呢 啊 吧 和 与 或 是 在 被 把 就 也 都 却`

export const HAN = /\p{sc=Han}/u

function listed(text: string): string[] {
  return text.trim().split(/\s+/)
}

const FILLERS = new Set(listed(FILLER))
const MEANINGS = new Map(
  SAME.trim()
    .split('\n')
    .map(listed)
    .flatMap((words) => words.map((word) => [stemmer(word), stemmer(words[0]!)] as const)),
)

// Not `Intl.Segmenter`: its dictionary differs between engines, and lacks the words of this trade.
const CHINESE_WORDS = [...MEANINGS.keys(), ...FILLERS]
  .filter((word) => HAN.test(word))
  .sort((one, other) => other.length - one.length)
const WORD = new RegExp(`${CHINESE_WORDS.join('|')}|\\p{sc=Han}|(?:(?!\\p{sc=Han})[\\p{L}\\p{N}])+`, 'gu')

/** Chinese is cut into the longest words listed above, and what is left into single characters. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]s\b|(?<=\w)['’](?=\w)/g, '')
    .replace(/\btim(?:e|es|ed|ing)[ -]out/g, 'timeout')
    .replace(/\b(?:log|logged|logging|sign|signed)[ -]in\b/g, 'login')
    .replace(/\bmore than once|\b(?:multiple|several|two|three) times/g, 'twice')
    .replace(/\bfail(?:s|ed|ing)?[ -]over/g, 'failover')
  return plain.match(WORD) ?? []
}

/** As "RedisTimeoutException" holds "timeout". */
export function withNamesParted(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
}

export function isFiller(word: string): boolean {
  return FILLERS.has(word) || /^(?:[a-z]|\d\d?)$/.test(word)
}

/** The words that tell, each in the form that it shares with its inflections and synonyms. */
export function stemsOf(words: readonly string[]): string[] {
  return words
    .filter((word) => !isFiller(word))
    .map((word) => stemmer(word))
    .map((stem) => MEANINGS.get(stem) ?? stem)
}

/** A Chinese character means little until it is paired with its neighbour. */
export function isCharacter(stem: string): boolean {
  return stem.length === 1 && HAN.test(stem)
}

/** Neighbours make up the Chinese words that are not listed, and the phrases of either language. */
export function pairsOf(stems: readonly string[]): string[] {
  return stems.slice(1).map((stem, place) => `${stems[place]} ${stem}`)
}

export function lengthInWords(stems: readonly string[]): number {
  return stems.reduce((sum, stem) => sum + (isCharacter(stem) ? 0.5 : 1), 0)
}

/** Those of the stems that are among the terms. A character counts only in a pair, unless it is all there is. */
export function stemsAmong(stems: readonly string[], terms: readonly string[]): string[] {
  const pairs = pairsOf(stems)
  return stems.filter((stem, place) =>
    isCharacter(stem) && stems.length > 1
      ? [pairs[place - 1], pairs[place]].some((pair) => pair && terms.includes(pair))
      : terms.includes(stem),
  )
}
