export const causesEn = {
  'stalled-at': 'The machine stalled for {forMs} at {atMs}; this run allows {limitMs}.',
  'stalled-in-all': 'The machine stalled for {forMs} in all by {atMs}; this run allows {limitMs}.',
  'stalled-past-fault':
    'The machine stalled for {forMs} past the fault at {atMs}; this run allows {limitMs}.',
  'stalled-before-fault':
    'The machine stalled for {forMs} before the fault at {atMs}; this run allows {limitMs}.',
  'slow-loading':
    'Loading a client took {forMs} at {atMs}, and past {limitMs} the servers may take that for a failure.',
  'timing-decides': 'Timing decides it.',
  'code-vetoed':
    'The code sends {what}, which real servers are not given, so that nothing reaches outside the run.',
  'model-refuses-code': 'The model refuses a command of {client}, so there is nothing to compare: {reply}',
  'real-split-vote': 'The real Sentinels split their vote.',
  'model-split-vote':
    "The model's Sentinels split their vote on seed {seed}, so both worlds go on with seed {next}.",
  'no-prlimit': 'The disk-full of {node} cannot be staged here: it needs Linux, and prlimit from util-linux.',
  windows: 'Real runs need POSIX signals, which native Windows lacks. Use WSL.',
  'one-loopback-address':
    'Lag and partitions need loopback addresses besides 127.0.0.1, which {system} lacks. Use Linux.',
  'long-double-unmodelled':
    "This server's long double has a mantissa of {bits} bits, which the model cannot follow, so the two are not compared.",
  'long-double-untold':
    'The server did not answer INCRBYFLOAT with a number, so the width of its long double is not known.',
  'unlisted-settings':
    'The model follows {names} from your configuration, which real servers are not given. Take that out to compare the two.',
  'reaches-outside': 'Line {line}: {what} is refused on real Redis, since it could reach outside the run.',
  'names-client-id':
    'Line {line}: REDIRECT is staged only on a single node, since among several real servers a client’s id is a matter of chance.',
  'odd-password': 'On real Redis, {name} may hold only printable ASCII, with no space, quote or backslash.',
  'late-password':
    'Line {line}: on real Redis, @config can give a node its requirepass only from its first start. Use CONFIG SET.',
  'wrong-masterauth':
    'The masterauth of {name} is not the requirepass of {master}, so real servers cannot start in sync.',
  'wrong-auth-pass':
    "On real Redis, every node's requirepass must be the Sentinels' auth-pass for the whole run.",
  'sentinel-requirepass': "A Sentinel's own requirepass cannot be staged on real Redis.",
  'zero-byte': 'a command with a zero byte in its name',
  'dials-stranger': '{name} to anything but a node of the run (written as in "{node} 6379")',
  'lua-with-dial': 'Lua in a script with MIGRATE or CLUSTER MEET (line {line})',
  'changes-protocol': 'Line {line}: {command} is refused on real Redis, since it changes the protocol.',
  'model-refuses': 'Line {line} is refused by the model, so there is nothing to compare: {reply}',
  'script-too-long': 'The script takes {tookMs}, and the limit of a run on real Redis is {limitMs}.',
  'lua-forbidden': 'Line {line}: its Lua calls a command that a script may not use on real Redis.',
  'lua-memory': 'Line {line}: its Lua asks for more memory than a script may use on real Redis.',
  'real-too-long': 'Real Redis was stopped at the limit of {limitMs}.',
  'real-silent': 'Line {line}: real Redis was stopped, since it gave no reply within {limitMs}.',
  'over-allowance': '{server} was stopped: the script asked for more than its {mib} MiB of memory.',
  'wall-limit': 'The run was stopped at the limit of {limitMs}.',
  'rehearsal-limit':
    'The model could not tell within {limitMs} how long this run lasts. Make it smaller, or use `npx faultline validate`.',
  'no-redis':
    '{why}\nTo get Redis {major} or later, do one of these:\n  sudo apt install redis-server     on Debian, Ubuntu or WSL\n  brew install redis                on macOS\n  npm install redis-memory-server   beside Faultline, which then downloads and compiles Redis {version}\nOr give the path of a redis-server, with --redis-server or in FAULTLINE_REDIS_SERVER.',
  'not-on-path': 'There is no redis-server on PATH.',
  'not-fetched': 'There is no redis-server on PATH, and redis-memory-server could not fetch one: {error}',
  'not-a-program': '{settingName} is "{setting}", which is not a program.',
  'not-redis': '{path} does not answer --version as redis-server does.',
  'too-old': '{path} is {name} {version}, which is too old.',
  'no-folder': 'Could not make a temporary folder for the servers: {error}',
  'run-ended': 'The run has ended',
  'port-lost': 'Port {port} could not be kept for {server}: {error}',
  'port-taken': 'Another program took the port chosen for a server, {tries} times in a row. {failure}',
  'slow-start': '{name} ({binary}) did not start within {limitMs}.{log}',
  'ended-at-start': '{name} ({binary}) ended as it started, with {exit}.{log}',
  'ended-in-run': '{name} ({binary}) ended during the run, with {exit}.{log}',
  'validator-ended': 'The process that ran the validation ended early, with {exit}.',
  'exit-code': 'exit code {code}',
  'hung-up': '{server} hung up while the servers were starting.',
  'never-linked': 'Waited {limitMs} in vain for {name} to link to {master}.',
  'never-writable': 'Waited {limitMs} in vain for {name} to take a write.',
  'cluster-never-healthy': 'Waited {limitMs} in vain for {name} to see the cluster as healthy.',
  'servers-never-healthy': 'Waited {limitMs} in vain for {name} to see every server as healthy.',
  'not-in-sync': 'The replicas of {name} are not in sync: WAIT gave {reply}.',
}
