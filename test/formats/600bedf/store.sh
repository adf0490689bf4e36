#!/bin/sh
# How the replay, baselines/, stored/ and answers.json were made, in a copy of this folder whose
# node_modules/samesim was a build of commit 600bedf.
samesim="node node_modules/samesim/dist/cli.js"
scripts="duel f32 fixed mm split"
store() {
  name=$1
  shift
  $samesim "$@"
  cp reports/report.json "stored/$name.json"
}

node --input-type=module > scenes/duel.jsonl <<'END'
import { createRecorder } from 'samesim/recorder';
const recorder = createRecorder();
for (const input of [{ push: 1, by: 'Åsa' }, null, { push: -0.25 }, {}, [1]]) recorder.record(input);
process.stdout.write(recorder.text());
END
mkdir -p stored
$samesim rebaseline --reason 'första'
store match verify $scripts
store native verify fall
store diverged verify split --platform chromium
store unverified verify f32 --variation sound
store shard-1 verify $scripts --shard 1/2
store shard-2 verify $scripts --shard 2/2
store merged merge stored/shard-1.json stored/shard-2.json
cp -r . ../spare && (cd ../spare && node program.js) > answers.json
