export const en = {
  open: 'Help',
  close: 'Close',
  title: 'How to write a script',
  headings: { commands: 'Commands', directives: 'Directives', pasted: 'What you can paste' },
  commands: [
    ['`SET k v`', 'A command, with redis-cli’s quoting. Each line waits for the reply to the one before.'],
    [
      '`A: BLPOP jobs 0`',
      'Sends it as client A. A blocked or subscribed client does not hold up the others.',
    ],
    ['`A@redis2: GET k`', 'Sends it to one node or Sentinel, and not to the current master.'],
    ['`3 INCR n`', 'Sends it three times.'],
    ['`A: ^C`', 'Closes the client’s connection, which ends its subscription or its blocked command.'],
    ['`# a note`', 'A comment.'],
  ],
  directives: {
    '@expect': 'Checks the last reply, as redis-cli prints it: `@expect (integer) 1`. `*` matches anything.',
    '@sleep': 'Lets time pass: `@sleep 1.5s`. The units are `ms`, `s`, `m` and `h`.',
    '@say': 'Tells the story in your own words, under the timeline: `@say The lease has run out.`',
    '@config':
      'A start-up setting: `@config all appendonly yes`. While the node is down, it applies from its next start.',
    '@topology':
      'Chooses the servers, before the first command. `redis1` starts as master, and replicas are `redis2` onward. `sentinel` has two replicas and `sentinel1` to `sentinel3`. `cluster` has the masters `redis1` to `redis3`, and the replicas `redis4` to `redis6`. For more: `sentinel 5 quorum 3`, or `cluster 6`.',
    '@crash': 'Kills the process: `@crash redis1`.',
    '@power-cut': 'A crash that also loses what the disk had not synced. It runs on the model only.',
    '@restart': 'Starts the node again with what it had persisted. A running one is killed first.',
    '@pause': 'Freezes a server or a client. Its input queues up.',
    '@resume': 'Lets a paused process go on.',
    '@partition':
      'Cuts these servers or clients off from the other servers. Any other client still reaches both sides.',
    '@lag': 'Delays what one server or client sends to another: `@lag redis1 redis2 500ms`.',
    '@reset': 'Resets every connection of a client. What is on its way is lost.',
    '@skew':
      'Steps a server’s clock to this far from the true time, such as `60s` or `-5s`. It runs on the model only.',
    '@disk-full': 'The node’s writes to disk fail, until `@heal`.',
    '@heal': 'Ends every partition and lag.',
    '@await':
      'Waits until a new master is known, or until every running replica has caught up. It gives up after 60 s.',
  },
  pasted: [
    [
      '`127.0.0.1:6379[1]> GET k`',
      'A session, with its databases. Once a line has a prompt, commands without one are taken for output and marked as skipped.',
    ],
    ['`$ redis-cli -n 1 GET k`', 'A line from a shell. A quoted argument may span lines.'],
    ['`MONITOR`', 'Its output runs as the clients sent it, with the same gaps in time.'],
    ['`redis-cli --pipe`', 'A file of raw RESP for it runs as its commands.'],
    ['`README.md`', 'Of a Markdown page, the code blocks run.'],
  ],
}
