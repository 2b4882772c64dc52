import { parentPort } from "node:worker_threads";
import { informerNetwork } from "./informer.js";
import { iTransformerNetwork } from "./itransformer.js";
import { lstmNetwork } from "./lstm.js";
import { buildReplica, runShard } from "./replica.js";
import type { Assignment } from "./replica-threads.js";
import { ShardQueue } from "./shard-queue.js";

const BUILDERS = { lstm: lstmNetwork, informer: informerNetwork, itransformer: iTransformerNetwork };

parentPort?.on("message", ({ spec, batch }: Assignment) => {
  const build = BUILDERS[spec.name];
  const replica = buildReplica((graph, shape) => build(graph, shape, spec.settings as never), spec.shape);
  const queue = new ShardQueue(batch.queue);
  while (queue.awaitOffer()) queue.drain((shard) => runShard(replica, batch, shard));
});
