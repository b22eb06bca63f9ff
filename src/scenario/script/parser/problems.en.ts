export const problemsEn = {
  'too-large': 'The script is larger than the limit of {limit} MiB.',
  'too-many-lines': 'The script has more lines than the limit of {limit}.',
  'too-many-clients': 'The script has more clients than the limit of {limit}.',
  'too-long': 'The waits up to here pass the limit of {limit} days of simulated time.',
  'control-character':
    'The line holds the control character {code}. A script is UTF-8 text: write a byte as "\\xNN".',
  'open-quote':
    'The quote {quote} is never closed. An argument can go on in the next line only after redis-cli, as in a shell.',
  'open-shell-quote': 'The quote {quote} is never closed, in this line or a later one.',
  'after-quote': 'A closing quote must be followed by a space, not by {next}.',
  'curly-quote':
    'Redis does not take the curly quote {quote} for a quote. Type a straight one, or put the word in straight quotes to keep it as data.',
  'unclear-comment':
    '{word} may start a comment or be an argument. Start a comment with "# ", or put the argument in quotes.',
  'shell-option': 'The redis-cli option {option} has no meaning in a script. Write the command alone.',
  'shell-syntax':
    'A shell would give {text} a meaning of its own. Write the command alone, as at the prompt of redis-cli.',
  'two-servers':
    'This line was sent to {other}, and an earlier one to {one}. A script cannot tell how those servers are related. Choose a @topology, and name each line’s node, as in A@redis2: GET k.',
  connect: 'connect makes redis-cli change servers. In a script, name the node, as in A@redis2: GET k.',
  'no-database': 'This line was sent to database {db}, but the last database here is {last}.',
  'bad-repeat':
    'redis-cli takes this number for how often to send the command. It must be 1 or more, and a script may send at most {limit} commands.',
  'resp-count': 'This RESP array should have {count} {count|string|strings}, but has {found}.',
  'resp-length':
    'In this RESP array, the string on line {line} does not have the length that {header} gives it. The length counts bytes, and line breaks within the string.',
  'server-config':
    'This is a configuration file, such as {file}, and not a script of commands. Give it with --config, or paste it under “Your configuration” in the page. A script gives a data node one setting with @config all <name> <value>, and gets Sentinels with @topology sentinel.',
  'no-command': 'There is no command after "{prefix}".',
  'client-is-node':
    '{name} is the name of a server. To send it a command, write A@{name}: before the command.',
  'directive-with-client': 'A directive belongs to no client. Remove "{prefix}".',
  'reply-in-transaction':
    'CLIENT REPLY inside MULTI makes Redis send a broken reply to EXEC. Move it outside.',
  'unknown-directive': 'There is no directive {name}. The directives are: {allowed}.',
  usage: 'Write this directive as: {synopsis}',
  'bad-duration': '"{text}" is not a duration. Write a number and one of ms, s, m and h, as in 1.5s.',
  'unknown-node': 'There is no node "{name}". The nodes are: {allowed}.',
  'unknown-target': 'There is no node or client "{name}". This script has: {allowed}.',
  'not-for-client':
    '{name} is a client, and {directive} is for servers. A client can take @reset, @pause, @resume, @partition and @lag.',
  'not-a-client':
    '{node} is a server, and {directive} is for clients. To end a server’s connections, use @crash or CLIENT KILL.',
  'not-a-data-node': '{node} is no data node, and only their disks can fill.',
  'is-full': 'The disk of {node} is already full here. Use @heal first.',
  'client-is-paused': '{name} is paused here, so it cannot send a command. Use @resume first.',
  'too-much-skew': 'A clock may be at most 1h from the true time.',
  'too-many-replicas': 'A script may have at most {limit} replicas.',
  'too-much-lag': 'A lag may be at most 1h. To stop the traffic, use @partition.',
  'cuts-nothing': '@partition cuts these nodes off from the other servers, and there are no others.',
  'same-ends': '@lag delays what one end of a link sends to the other, so it needs two different names.',
  'config-of-sentinel': '@config is for data nodes, and {node} is a Sentinel.',
  'bad-sentinel-count': 'A script takes from 1 to {limit} Sentinels.',
  'bad-quorum': 'The quorum must be from 1 to the number of Sentinels, which is {limit}.',
  'bad-shard-count': 'A cluster takes from 3 to {limit} shards.',
  'late-topology': '@topology must come once, before the first command.',
  'nothing-to-expect': '@expect checks the previous command, and there is none.',
  'nothing-to-say': '@say needs your words after it, as in: @say The lease has run out.',
  'says-too-much':
    '@say takes at most {limit} characters, and this has {length}. Split it into several lines.',
  'bad-config-name': '"{name}" is not the name of a Redis setting.',
  'later-config': 'The setting {name} came with Redis {version}, and the model is of 7.0.',
  'unmodelled-config': 'The directive {name} of redis.conf is not modelled.',
  'bad-config': '{cause}',
  'node-is-up': '{node} is running here, so {directive} makes no sense.',
  'node-is-down': '{node} has crashed here, so {directive} makes no sense. Use @restart first.',
  'node-is-paused': '{node} is paused here, so {directive} makes no sense. Use @resume first.',
}
